// Pages stay whole and readable on a 360 px phone whose default font is 150% or 200% of the usual.

import { join } from "node:path";
import { CASINO, CLASSIC, playUntil, press } from "./blackjack.js";
import { PASSWORD, SHORT_PHONE, attack, counter, devTools, expect, test } from "./support.js";

/** Runs in the page. Lists what lies off screen, and the words that are split, cut off or too small. */
function findFaults(smallestFont) {
  const faults = new Set();
  const isShown = (element) => element.checkVisibility() && !element.closest(".unseen-text, .aside-only, .skip, .shapes");
  const sticksOut = (inner, outer) => inner.left < outer.left - 1 || inner.right > outer.right + 1;
  const screen = { left: 0, right: document.documentElement.clientWidth };

  for (const element of [...document.body.querySelectorAll("*")].filter(isShown)) {
    if (sticksOut(element.getBoundingClientRect(), screen)) faults.add(`off screen: ${element.cloneNode().outerHTML}`);
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { currentNode: text } = texts;
    const parent = text.parentElement;
    if (!isShown(parent) || parent.closest("code")) continue;
    // Pictures, and the menu's five labels, have a fixed width to fit into.
    const grows = !parent.closest(".card, .rule, .versus, .chip, .menu, svg");
    const box = parent.closest(".button, .panel, .table, .game, li, label, body").getBoundingClientRect();
    for (const { 0: word, index } of text.data.matchAll(/[\p{L}\p{N}]+/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const lines = [...range.getClientRects()];
      if (lines.length > 1) faults.add(`split: ${word}`);
      if (lines.some((line) => sticksOut(line, box))) faults.add(`outside its box: ${word}`);
      if (grows && parseFloat(getComputedStyle(parent).fontSize) < smallestFont) faults.add(`too small: ${word}`);
    }
  }
  return [...faults];
}

/** Makes the screen as tall as the page, since a `fullPage` screenshot would reset the font size. */
async function saveScreenshot(page, name) {
  await page.setViewportSize({ ...SHORT_PHONE, height: await page.evaluate(() => document.body.scrollHeight) });
  await page.screenshot({ path: join(process.env.SCREENSHOTS, name) });
  await page.setViewportSize(SHORT_PHONE);
}

for (const locale of ["ko-KR", "en-US"]) {
  test(`the main screens are whole with a default font of 24 and 32 px (${locale})`, async ({ site, player, visitor }) => {
    site.manage("demo", "--players", "24", "--games", "200", "--password", PASSWORD);
    const options = { locale, latency: 0, reducedMotion: "reduce" };
    const [me, rival] = [await player("김민수", options), await player("Jonathan", options)];
    site.manage("admin", "grant", "김민수");

    async function check(page, name) {
      const session = await devTools(page);
      for (const size of [24, 32]) {
        await session.send("Page.setFontSizes", { fontSizes: { standard: size } });
        await expect(page.locator("html")).toHaveCSS("font-size", `${size}px`);
        expect.soft(await page.evaluate(findFaults, size * (2 / 3)), `${name} at ${size} px`).toEqual([]);
        if (process.env.SCREENSHOTS) await saveScreenshot(page, `${name}-${locale}-font-${size}.png`);
      }
    }
    async function tour(page, screens) {
      for (const [name, path] of Object.entries(screens)) {
        await page.goto(path);
        await check(page, name);
      }
    }

    const outcome = await attack(me, 26);
    await rival.goto(outcome);
    await counter(rival);
    const [waiting, myTurn, link] = [await attack(me, 26), await attack(rival, 25), await attack(me, "link")];
    await playUntil(me, /data-outcome/);
    await tour(me, {
      lobby: "/",
      attack: "/games/attack?opponent=26",
      waiting,
      counter: myTurn,
      link,
      outcome,
      list: "/games",
      board: "/rankings",
      profile: "/players/3",
      settings: "/accounts/settings",
      delete: "/accounts/delete",
      admin: "/admin",
      "admin-players": "/admin/players",
      "admin-invitations": "/admin/invitations",
      "casino-over": CASINO,
      "casino-records": `${CASINO}/records`,
    });
    await playUntil(me, /id="move-split"/);
    await tour(me, { "casino-coach": `${CASINO}?coach=on`, classic: CLASSIC });
    await press(me, "deal");
    await check(me, "classic-bet");
    await me.click("#open-rules");
    await check(me, "classic-rules");

    const stranger = await visitor(options);
    await tour(stranger, { landing: "/", signup: "/accounts/signup", "how-to-play": "/how-to-play", "not-found": "/nowhere" });
  });
}
