// Double taps with real input, which lands on whatever lies under the finger at that moment.
//
// The page's clocks stand still between the two taps, and are then moved on by the gap. So a busy
// machine cannot spread a double tap into two single ones.

import { setTimeout as sleep } from "node:timers/promises";
import { SHORT_PHONE, devTools, test } from "./support.js";

const SCREENS = [SHORT_PHONE, { width: 360, height: 640 }, { width: 390, height: 664 }, { width: 390, height: 844 }];
/** With no gap, the second tap comes before the server has answered the first. */
const [GAPS_MS, INPUTS] = [[0, 100, 250, 450], ["touch", "mouse"]];
/** Whatever the second tap has started needs this long to show. */
const SETTLE_MS = 250;

const EVERY_CASE = SCREENS.flatMap((viewport) => GAPS_MS.flatMap((gap) => INPUTS.map((input) => ({ viewport, gap, input }))));

/** Each screen, gap and input occurs at least once. */
const SAMPLE = [
  { viewport: SCREENS[0], gap: 450, input: "touch" },
  { viewport: SCREENS[1], gap: 250, input: "mouse" },
  { viewport: SCREENS[2], gap: 0, input: "touch" },
  { viewport: SCREENS[3], gap: 100, input: "touch" },
];

/** Presses a point of the screen without any of Playwright's waiting. */
export async function pressAt(page, { x, y }, input = "touch") {
  const session = await devTools(page);
  const mouse = { x, y, button: "left", clickCount: 1 };
  const [method, down, up] =
    input === "touch"
      ? ["Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] }, { type: "touchEnd", touchPoints: [] }]
      : ["Input.dispatchMouseEvent", { type: "mousePressed", ...mouse }, { type: "mouseReleased", ...mouse }];
  await Promise.all([session.send(method, down), session.send(method, up)]);
}

/** Scrolls an element into view, waits until it would take a tap, and returns its centre. */
export async function centreOf(locator) {
  await locator.hover();
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * Double-taps in a sample of conditions, or in all of them when EVERY_DOUBLE_TAP is set.
 * `prepare` loads a page and returns the point to tap. `check` asserts what one tap leads to.
 */
export async function doubleTapInEachCase(page, { prepare, check }) {
  if (process.env.EVERY_DOUBLE_TAP) test.setTimeout(600_000);
  await page.clock.install();
  // The fake clock has one origin for all pages, where a real one has the start of each page's load.
  await page.addInitScript(() => {
    let origin;
    Object.defineProperty(performance, "timeOrigin", { get: () => (origin ??= Date.now()) });
  });
  for (const { viewport, gap, input } of process.env.EVERY_DOUBLE_TAP ? EVERY_CASE : SAMPLE) {
    await page.setViewportSize(viewport);
    await test.step(`${input} ${gap} ms apart, ${viewport.width}×${viewport.height}`, async () => {
      const point = await prepare();
      const tap = () => pressAt(page, point, input);
      await withClocksStopped(page, () => (gap === 0 ? tapTwiceUnanswered(page, tap) : tapTwice(page, tap, gap, check)));
      await sleep(SETTLE_MS);
      await check();
    });
  }
}

async function withClocksStopped(page, act) {
  const session = await devTools(page);
  await session.send("Animation.enable");
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
  await session.send("Animation.setPlaybackRate", { playbackRate: 0 });
  await act();
  await session.send("Animation.setPlaybackRate", { playbackRate: 1 });
  await page.clock.resume();
}

async function tapTwice(page, tap, gap, check) {
  await tap();
  await check();
  await page.waitForLoadState();
  await page.clock.runFor(gap);
  await page.evaluate((passed) => document.getAnimations().forEach((animation) => (animation.currentTime += passed)), gap);
  await tap();
  await sleep(SETTLE_MS);
}

async function tapTwiceUnanswered(page, tap) {
  let answer;
  const mayAnswer = new Promise((done) => (answer = done));
  const holdBack = (route) => mayAnswer.then(() => route.fallback());
  await page.route("**", holdBack);
  await tap();
  await tap();
  answer();
  await sleep(SETTLE_MS);
  await page.waitForLoadState();
  await page.unroute("**", holdBack);
}
