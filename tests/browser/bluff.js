// The moves of a bluff match, made on its page.

import { expect } from "./support.js";

export const version = (page) => page.locator("#bluff").getAttribute("data-version");

/** `opponent` is a player's id, `link`, `random` or `bot`. */
export async function challenge(page, opponent) {
  await page.goto("/bluff/new");
  await page.check(`[name=opponent][value="${opponent}"]`);
  await page.click("#challenge [type=submit]");
  await expect(page.locator("#bluff")).toBeVisible();
  await page.waitForLoadState();
  return new URL(page.url()).pathname;
}

/** Playwright scrolls the page when a shield against double taps is in its way, which no player does. */
export async function shieldsAreDown(page) {
  const isUp = () => document.getAnimations().some(({ animationName }) => animationName === "shield");
  await expect.poll(() => page.evaluate(isUp), { intervals: [50] }).toBe(false);
  await expect(page.locator("[data-shield=up], [aria-busy]")).toHaveCount(0);
}

/** Picks the lowest card, and LOW if it is an attack. */
export async function choose(page) {
  await shieldsAreDown(page);
  await page.locator("[name=card]").first().check();
  if (await page.locator("[name=rule]").count()) await page.check("[name=rule][value=LOW]");
}

export async function move(page) {
  await choose(page);
  await shieldsAreDown(page);
  const before = await version(page);
  await page.click("#move [type=submit]");
  await expect(page.locator("#bluff")).not.toHaveAttribute("data-version", before);
}

export const isPlaying = async (page) => (await page.locator("[data-status=PLAYING]").count()) > 0;
