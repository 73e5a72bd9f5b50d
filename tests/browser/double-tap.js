// Double taps with real input, which lands on whatever lies under the finger at that moment.

import { setTimeout as sleep } from "node:timers/promises";
import { SHORT_PHONE, devTools, expect, setLatency, test } from "./support.js";

const SCREENS = [SHORT_PHONE, { width: 360, height: 640 }, { width: 390, height: 664 }, { width: 390, height: 844 }];
const [GAPS_MS, LATENCIES_MS, INPUTS] = [[100, 250, 400], [0, 300], ["touch", "mouse"]];
/** Two taps that a busy machine has spread further apart than this are no double tap. */
const LONGEST_GAP_MS = 480;
const ATTEMPTS = 12;

const EVERY_CASE = SCREENS.flatMap((viewport) =>
  GAPS_MS.flatMap((gap) => LATENCIES_MS.flatMap((latency) => INPUTS.map((input) => ({ viewport, gap, latency, input })))),
);

/** Each screen, gap, latency and input occurs at least once. */
const SAMPLE = [
  { viewport: SCREENS[0], gap: 400, latency: 0, input: "touch" },
  { viewport: SCREENS[1], gap: 250, latency: 0, input: "mouse" },
  { viewport: SCREENS[2], gap: 400, latency: 300, input: "touch" },
  { viewport: SCREENS[3], gap: 100, latency: 0, input: "touch" },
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
 * `prepare` brings the page to its start and returns the point to tap. It must work whatever came
 * before, since a case is tried again when its second tap came too late, and that tap may have acted.
 * `check` asserts what the page shows afterwards.
 */
export async function doubleTapInEachCase(page, { prepare, check }) {
  if (process.env.EVERY_DOUBLE_TAP) test.setTimeout(600_000);
  for (const { viewport, gap, latency, input } of process.env.EVERY_DOUBLE_TAP ? EVERY_CASE : SAMPLE) {
    const name = `${input} ${gap} ms apart, ${viewport.width}×${viewport.height}, ${latency} ms of latency`;
    await page.setViewportSize(viewport);
    await test.step(name, async () => {
      for (let attempt = 1, actualGap = Infinity; actualGap > LONGEST_GAP_MS; attempt++) {
        expect(attempt, "the machine is quick enough to double-tap").toBeLessThanOrEqual(ATTEMPTS);
        await setLatency(page, 0);
        const point = await prepare();
        await setLatency(page, latency);
        // A machine that stretched the last gap is given a shorter one to aim for.
        actualGap = await doubleTap(page, point, gap * 0.8 ** (attempt - 1), input);
        // Whatever the second tap has started needs this long to show.
        await sleep(latency + 300);
      }
      await check();
    });
  }
}

/**
 * Returns the most milliseconds that can have passed between the two taps. A page is not drawn until
 * its stylesheet has arrived, yet a tap from DevTools would press its unstyled links. Such a tap
 * does not count, and the result is then infinite.
 */
async function doubleTap(page, point, gap, input) {
  const [session, loading] = [await devTools(page), new Set()];
  const listeners = Object.entries({
    "Network.requestWillBeSent": ({ type, requestId }) => type === "Stylesheet" && loading.add(requestId),
    "Network.loadingFinished": ({ requestId }) => loading.delete(requestId),
  });
  for (const [event, listener] of listeners) session.on(event, listener);
  const start = performance.now();
  await Promise.all([pressAt(page, point, input), sleep(gap)]);
  while (loading.size > 0 && performance.now() - start < LONGEST_GAP_MS) await sleep(5);
  // From here on, a stylesheet that starts to load stays in the set.
  session.off(...listeners[1]);
  await pressAt(page, point, input);
  session.off(...listeners[0]);
  return loading.size > 0 ? Infinity : performance.now() - start;
}
