// What makes a table a game: the stakes, the lesson's steps, and the sounds.

import { challenge, isPlaying, move, shieldsAreDown } from "./bluff.js";
import { expect, test } from "./support.js";

test("a picked card shows its stakes, and the lesson goes a line at a time", async ({ player }) => {
  const page = await player("mina", { latency: 0 });
  await page.goto("/games/attack");
  const card = await page.locator("[name=card]").first().getAttribute("value");
  await page.locator("[name=card]").first().check();
  await expect(page.locator("[data-stakes]")).toHaveText(`Your ${card}: +${card} if it wins, −${card} if it loses.`);

  await challenge(page, "bot");
  await expect(page.locator(".introduction")).toContainText("You attack first");
  const line = page.locator("#prompt p:not([role]):visible");
  await expect(line).toContainText("You attack by showing a card");
  await shieldsAreDown(page);
  await page.check(".advised [name=card]");
  await expect(line).toContainText("Secretly pick");
  await page.check(".advised [name=rule]");
  await expect(line).toContainText("cannot see your rule");
  await move(page);
  await expect(page.locator(".introduction")).toHaveCount(0);
  await shieldsAreDown(page);
  const [shown, highest] = [await page.getAttribute("[data-against]", "data-against"), page.locator("[name=card]").last()];
  await highest.check();
  const mine = Number(await highest.getAttribute("value"));
  await expect(page.locator("[data-stakes]")).toContainText(`High wins: ${mine > Number(shown) ? "+" : "−"}${mine}.`);
});

test("nothing sounds until the switch is on, nor before a tap, nor for picking a rule", async ({ player }) => {
  const page = await player("mina", { latency: 0 });
  await page.addInitScript(() => {
    globalThis.cues = 0;
    Object.assign(navigator, { vibrate: () => ++globalThis.cues });
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (at) {
      globalThis.cues++;
      start.call(this, at);
    };
  });
  const cues = () => page.evaluate(() => globalThis.cues);
  const afterTheReveal = () => expect(page.locator(".current, .ending")).toHaveCSS("opacity", "1");
  await challenge(page, "bot");
  await move(page);
  await afterTheReveal();
  expect(await cues()).toBe(0);

  await page.click("[data-sound-switch]");
  await expect.poll(cues).toBeGreaterThan(0);
  await page.reload();
  await expect(page.locator("[data-sound-switch]")).toHaveAttribute("aria-pressed", "true");
  await challenge(page, "bot");
  await shieldsAreDown(page);
  for (const rule of ["HIGH", "LOW"]) await page.check(`[name=rule][value=${rule}]`);
  expect(await cues()).toBe(0);
  while (await isPlaying(page)) await move(page);
  await expect.poll(cues).toBeGreaterThan(0);
});
