// The main ways through the site in WebKit, which every iPhone browser uses, and in Firefox.

import { CLASSIC } from "./blackjack.js";
import { withEngine } from "./engines.js";
import { PASSWORD, counter, expect, test } from "./support.js";

/** Runs in the page. The centre of an element, or null while a click there would not reach it. */
function reachableCentre(selector) {
  const element = document.querySelector(selector);
  if (!element || document.readyState !== "complete") return null;
  element.scrollIntoView({ block: "center" });
  const box = element.getBoundingClientRect();
  const [x, y] = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
  const moving = document.getAnimations().some(({ playState }) => playState === "running");
  return !moving && element.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}

/** Steps that wait as Playwright's do. A script fails while the page is changing, so it is tried again. */
function stepsIn(browser) {
  async function until(message, script, ...args) {
    let result;
    const attempt = async () => expect((result = await browser.evaluate(script, ...args)), message).toBeTruthy();
    await expect(attempt).toPass({ intervals: [100], timeout: 20_000 });
    return result;
  }
  return {
    click: async (selector) => browser.clickAt(await until(`${selector} takes a click`, reachableCentre, selector)),
    textOf: (selector) => until(`${selector} has text`, (css) => document.querySelector(css)?.textContent.trim(), selector),
  };
}

for (const engine of ["WebKit", "Firefox"]) {
  test(`${engine} signs up, sees a duel's result arrive, and plays a blackjack round`, async ({ site, player }) => {
    test.slow();
    const rival = await player("jun", { latency: 0 });
    await withEngine(engine, async (browser) => {
      const { click, textOf } = stepsIn(browser);
      const overflow = () => browser.evaluate(() => document.documentElement.scrollWidth - innerWidth);

      await browser.goto(`${site.url}/accounts/signup`);
      for (const [name, text] of Object.entries({ username: "mina", password: PASSWORD, password_confirm: PASSWORD })) {
        await click(`[name=${name}]`);
        await browser.type(text);
      }
      await click("form .primary");
      expect(await textOf("#my-score")).toBe("0");

      await click(".menu [href='/games/attack']");
      await click(".fan label:last-child input");
      await click("[name=opponent][value='1']");
      expect(await overflow()).toBeLessThanOrEqual(0);
      await click("#attack [type=submit]");
      expect(await textOf("[data-status=WAITING] h1")).toBe("Waiting for jun");
      await rival.goto("/games/1");
      await counter(rival);
      const rivalsPoints = await rival.textContent(".mine .gain b");
      expect(await textOf(".theirs .gain b")).toBe(rivalsPoints);
      await click("#receipt summary");
      await click("#receipt button");
      expect(await textOf("#receipt output")).toContain("Everything matches");

      await browser.goto(site.url + CLASSIC);
      await click("#open-rules");
      await textOf("#rules:popover-open");
      await click("#rules button");
      await click("#move-deal");
      await click(".chip[data-amount='100']");
      await click("#move-bet");
      // A hand of 21 stands by itself.
      await textOf("#move-stand, [data-outcome]");
      if (await browser.evaluate(() => Boolean(document.getElementById("move-stand")))) await click("#move-stand");
      await textOf("[data-outcome]");
      expect(["900", "1,100"]).toContain(await textOf("[data-balance]"));
      expect(await overflow()).toBeLessThanOrEqual(0);
    });
  });
}
