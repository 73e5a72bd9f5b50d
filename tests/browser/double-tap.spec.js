// The second tap of a double tap presses nothing that the first one has brought under the finger.

import { CASINO, CLASSIC, playUntilSafeToHit, press } from "./blackjack.js";
import { centreOf, doubleTapInEachCase, pressAt } from "./double-tap.js";
import { attack, expect, test } from "./support.js";

/**
 * Stretches the controls that match over the whole screen. Whether a control lies under the finger
 * depends on the language and the screen, and this makes every case the unlucky one.
 */
async function putUnderEveryFinger(page, selector) {
  const rule = `${selector}::before { content: ""; position: fixed; inset: 0; z-index: 6; }
    ${selector} { position: static !important; filter: none !important; translate: none !important; }`;
  let stylesheet;
  await page.route("**/css/site.css", async (route) => {
    stylesheet ??= await (await route.fetch()).text();
    await route.fulfill({ contentType: "text/css", body: stylesheet + rule });
  });
}

/** Double-taps a link, with a link of the next page under the finger. */
async function expectOneLinkFollowed(page, { from, link, trap, to }) {
  await putUnderEveryFinger(page, trap);
  await doubleTapInEachCase(page, {
    async prepare() {
      await page.goto(from);
      return centreOf(page.locator(link));
    },
    check: () => expect(page).toHaveURL(to),
  });
}

/** Taps the button that deletes an account, at once and long after the shield, and then types the name. */
async function expectDeletionToTakeTheName(page) {
  await putUnderEveryFinger(page, "[action='/accounts/delete'] button");
  await page.goto("/accounts/settings");
  const point = await centreOf(page.locator("a[href='/accounts/delete']"));
  await pressAt(page, point);
  // A tap that is sent while one page replaces another is never acknowledged.
  await expect(page).toHaveURL(/accounts\/delete/);
  await page.waitForLoadState();
  await pressAt(page, point);
  // These wait for the shield to drop: the script's over one spot, or the stylesheet's over the page.
  await expect(page.locator("html")).not.toHaveAttribute("data-shield", "up");
  await page.hover("[action='/accounts/delete'] button");
  await pressAt(page, point);
  const field = page.locator("[name=confirm]");
  // The browser puts the focus there when it refuses to send the form.
  await expect(field).toBeFocused();
  expect((await page.request.get("/games/news")).status()).toBe(200);
  await field.fill("Mina");
  await field.press("Enter");
  await expect(page.locator(".notice")).toContainText("Your account is deleted");
}

for (const javaScriptEnabled of [true, false]) {
  test.describe(`a double tap with JavaScript ${javaScriptEnabled ? "on" : "off"}`, () => {
    // The shield is an animation, which must outlast the rule that turns animations off.
    const options = { javaScriptEnabled, latency: 0, reducedMotion: "reduce" };

    test("on 'delete account' deletes nothing, however late it comes", async ({ player }) => {
      await expectDeletionToTakeTheName(await player("mina", options));
    });

    test("on a logged-out page follows one link", async ({ visitor }) => {
      const trap = ".aside a[href^='/accounts/signup']";
      await expectOneLinkFollowed(await visitor(options), { from: "/how-to-play", link: ".top .button", trap, to: /accounts\/login/ });
    });

    test("on 'Quit' only asks", async ({ player }) => {
      const page = await player("mina", options);
      const question = page.locator("#quit");
      await doubleTapInEachCase(page, {
        async prepare() {
          await page.goto(CLASSIC);
          if (!(await question.count())) for (const move of ["deal", "pass"]) await press(page, move);
          return centreOf(question.locator("summary"));
        },
        check: () => expect(question).toHaveAttribute("open"),
      });
    });

    test("on a question's 'No' only closes it", async ({ player }) => {
      const page = await player("mina", options);
      await attack(page, "link");
      await putUnderEveryFinger(page, "main:has(.confirm:not([open])) ~ .foot [href='/how-to-play']");
      await doubleTapInEachCase(page, {
        async prepare() {
          await page.goto("/games");
          await page.press(".confirm summary", "Enter");
          return centreOf(page.locator(".confirm summary"));
        },
        async check() {
          await expect(page).toHaveURL("/games");
          await expect(page.locator(".confirm")).not.toHaveAttribute("open");
        },
      });
    });

    test("on 'Hit' deals one card", async ({ player }) => {
      const page = await player("mina", options);
      const cards = page.locator(".hand [data-card]");
      let before;
      await doubleTapInEachCase(page, {
        async prepare() {
          await playUntilSafeToHit(page);
          await page.goto(CASINO);
          before = await cards.count();
          return centreOf(page.locator("#move-hit"));
        },
        async check() {
          await expect(cards).toHaveCount(before + 1);
          await expect(page.locator("#move-stand")).toBeVisible();
        },
      });
    });

    test("on 'Rules' leaves them open", async ({ player }) => {
      const page = await player("mina", options);
      await putUnderEveryFinger(page, "#rules button");
      await doubleTapInEachCase(page, {
        async prepare() {
          await page.goto(CASINO);
          return centreOf(page.locator("#open-rules"));
        },
        check: () => expect(page.locator("#rules")).toBeVisible(),
      });
    });

    for (const place of ["on 'Close'", "beside the rules"]) {
      test(`${place} only closes the rules`, async ({ player }) => {
        const page = await player("mina", options);
        await putUnderEveryFinger(page, "#records");
        await doubleTapInEachCase(page, {
          async prepare() {
            await page.goto(CASINO);
            await page.press("#open-rules", "Enter");
            const close = await centreOf(page.locator("#rules button"));
            return place === "on 'Close'" ? close : { x: 3, y: 3 };
          },
          async check() {
            await expect(page).toHaveURL(CASINO);
            await expect(page.locator("#rules")).toBeHidden();
          },
        });
      });
    }
  });
}

test("a double tap on a toast's close button leaves the link under it alone", async ({ player }) => {
  const [mina, jun] = [await player("mina", { latency: 0 }), await player("jun", { latency: 0 })];
  await doubleTapInEachCase(jun, {
    async prepare() {
      await jun.goto("/rankings");
      await attack(mina, 2);
      return centreOf(jun.locator(".toast button"));
    },
    async check() {
      await expect(jun).toHaveURL("/rankings");
      await expect(jun.locator(".toast")).toHaveCount(0);
    },
  });
});

test("while one spot is shielded, a tap elsewhere and the keyboard work at once", async ({ player }) => {
  const page = await player("mina");
  // With the clock stopped, the shield stays up for as long as the test needs.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.goto("/games/attack");
  const fairness = page.locator("details.fine");
  const point = await centreOf(fairness.locator("summary"));
  await pressAt(page, point);
  await expect(fairness).toHaveAttribute("open");
  await expect(page.locator("html")).toHaveAttribute("data-shield", "up");

  await fairness.locator("summary").press("Enter");
  await expect(fairness).not.toHaveAttribute("open");
  await pressAt(page, { x: point.x + 40, y: point.y });
  await expect(fairness).toHaveAttribute("open");
});

test("a browser that blocks storage is shielded too, and still gets news", async ({ player }) => {
  const [mina, jun] = [await player("mina", { latency: 0 }), await player("jun", { latency: 0 })];
  await jun.addInitScript(() => {
    Object.defineProperty(window, "sessionStorage", {
      get() {
        throw new DOMException("Access is denied.", "SecurityError");
      },
    });
  });
  await expectOneLinkFollowed(jun, { from: "/accounts/settings", link: "a[href='/accounts/delete']", trap: "main a[href='/accounts/settings']", to: /accounts\/delete/ });
  await attack(mina, 2);
  await expect(jun.locator(".toast")).toBeVisible();
});
