// The main ways through the site in WebKit, which every iPhone browser uses, and in Firefox.

import { CLASSIC } from "./blackjack.js";
import { stepsIn, withEngine } from "./engines.js";
import { PASSWORD, counter, expect, test } from "./support.js";

for (const engine of ["WebKit", "Firefox"]) {
  test(`${engine} signs up, sees a duel's result arrive, and plays a blackjack round`, async ({ site, player }) => {
    test.slow();
    const rival = await player("jun", { latency: 0 });
    await withEngine(engine, site, async (browser) => {
      const { click, goto, textOf } = stepsIn(browser);
      const overflow = () => browser.evaluate(() => document.documentElement.scrollWidth - innerWidth);

      await goto(`${site.url}/accounts/signup`);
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

      await goto(site.url + CLASSIC);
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
