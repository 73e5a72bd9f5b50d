// Steps at the blackjack tables that several specs share.

import { expect } from "./support.js";

export const CASINO = "/blackjack/casino";
export const CLASSIC = "/blackjack/classic";

/** Does something that changes the table, and waits until it takes the next move. */
export async function settled(page, act) {
  const version = await page.inputValue("[name=version]");
  await act();
  await expect(page.locator("[name=version]")).not.toHaveValue(version);
  await expect(page.locator("[aria-busy]")).toHaveCount(0);
}

export const press = (page, move) => settled(page, () => page.click(`#move-${move}`));

/** Plays the casino table through its forms, as cheaply as it can, until `wanted` is in the page. */
export async function playUntil(page, wanted) {
  let html = await (await page.request.get(CASINO)).text();
  while (!wanted.test(html)) {
    const action = ["bet", "decline", "stand", "restart"].find((move) => html.includes(`id="move-${move}"`));
    const [, version] = /name="version" value="(\d+)"/.exec(html);
    html = await (await page.request.post(CASINO, { form: { version, action, bet: "10" } })).text();
  }
}

/** Deals until the player holds a hard 9 or less, which no one card can end. */
export const playUntilSafeToHit = (page) => playUntil(page, /class="total">[4-9]<[^]*id="move-hit"/);
