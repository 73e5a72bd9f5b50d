// Steps of a game night that several specs share.

import { shieldsAreDown } from "./bluff.js";
import { audit, expect, violations } from "./support.js";

export const PATH = "/tournaments/1";
export const PATIENTLY = { timeout: 120_000 };

/** The big screen must fit both sizes of projector, with nothing to scroll to. */
export async function auditScreen(screen, phase) {
  await expect(screen.locator("main")).toHaveAttribute("data-phase", phase, PATIENTLY);
  for (const [width, height] of [[1920, 1080], [1280, 720]]) {
    await screen.setViewportSize({ width, height });
    const size = await screen.locator("main").evaluate((main) => [main.scrollWidth, main.scrollHeight]);
    expect(size, phase).toEqual([width, height]);
  }
  if (process.env.SCREENSHOTS) await screen.screenshot({ path: `${process.env.SCREENSHOTS}/screen-${phase}-${Date.now()}.png` });
  expect(await violations(screen), phase).toEqual([]);
}

export async function tap(page, target) {
  await shieldsAreDown(page);
  await page.locator(target).click();
}

/** Makes whatever move the page offers, and never goes to another page by itself. */
export async function keepPlaying(page, isOver) {
  const move = () => {
    const form = document.querySelector("article:not([aria-busy]) form:has([name=card])");
    if (!form) return;
    for (const name of ["card", "rule"]) {
      const choices = form.querySelectorAll(`[name=${name}]`);
      choices[Math.floor(Math.random() * choices.length)]?.click();
    }
    form.requestSubmit();
  };
  while (!isOver()) {
    await page.evaluate(move);
    await new Promise((done) => setTimeout(done, 300));
  }
}

/** Gives a list that gains the address of each new document. */
export function countLoads(pages) {
  const loads = [];
  for (const page of pages) page.on("domcontentloaded", () => loads.push(page.url()));
  return loads;
}

export async function joinAsGuest(page, code, nickname) {
  await page.goto(`/join/${code}`);
  await page.fill("[name=username]", nickname);
  await page.press("[name=username]", "Enter");
  await expect(page.locator("#situation")).toBeVisible();
  await page.waitForLoadState();
}

export async function openLobby({ site, player }, game, finalists, moveSeconds = "120") {
  const host = await player("hana", { latency: 0 });
  site.manage("admin", "grant", "hana");
  await host.goto("/tournaments");
  await audit(host, "tournament-new");
  await host.check(`[name=game][value=${game}]`);
  await host.check(`[name=final][value="${finalists}"]`);
  await host.fill("[name=move_seconds]", moveSeconds);
  await host.press("[name=move_seconds]", "Enter");
  await host.waitForURL(PATH);
  return { host, code: (await (await host.request.get(`${PATH}/status`)).json()).code };
}
