// What an open page tells the player, also after it was hidden or offline.

import { PASSWORD, attack, counter, expect, test } from "./support.js";

const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

const AWAY = {
  hidden: setHidden,
  offline: (page, offline) => page.context().setOffline(offline),
};

for (const [state, setAway] of Object.entries(AWAY)) {
  test(`a result that other news follows is announced after the tab was ${state}`, async ({ player }) => {
    const [mina, jun] = [await player("mina"), await player("jun", { latency: 0 })];
    const game = await attack(mina, 2);
    await mina.goto("/how-to-play");
    await setAway(mina, true);
    await jun.goto(game);
    await counter(jun);
    await attack(jun, 1);
    if (state === "hidden") await expect(mina).toHaveTitle(/^\(2\) /);

    await setAway(mina, false);
    await expect(mina.locator(".toast a")).toHaveText([/challenges you/, /has countered/]);
    await expect(mina.locator("#waiting b")).toHaveText("2");
    const { score } = await (await mina.request.get("/games/news")).json();
    await expect(mina.locator("body")).toHaveAttribute("data-my-score", String(score));
    await expect(mina.locator("#my-score")).toHaveText("0");
  });
}

test("hidden tabs hold no connection, and keep a result unseen until they are looked at", async ({ player }) => {
  const [mina, jun] = [await player("mina", { latency: 0 }), await player("jun", { latency: 0 })];
  const game = await attack(mina, 2);
  const tabs = [];
  for (let count = 0; count < 7; count++) {
    const tab = await mina.context().newPage();
    await tab.goto(game);
    await setHidden(tab, true);
    tabs.push(tab);
  }
  await setHidden(mina, true);
  await jun.goto(game);
  await counter(jun);
  for (const tab of [mina, ...tabs]) await expect(tab).toHaveTitle(/^\(1\) /);
  await expect(mina.locator("[data-status=WAITING]")).toBeVisible();

  await setHidden(mina, false);
  await expect(mina.locator(".reveal")).toBeVisible();
  await expect(tabs[0]).toHaveTitle(/^Duel/);
});

test("the toast of a challenge goes when it is cancelled, though another still waits", async ({ player }) => {
  const [mina, jun] = [await player("mina"), await player("jun", { latency: 0 })];
  await attack(jun, 1);
  const game = await attack(jun, 1);
  await expect(mina.locator(`.toast a[href="${game}"]`)).toBeVisible();
  await jun.request.post(`${game}/cancel`);
  await expect(mina.locator("#waiting b")).toHaveText("1");
  expect(await mina.locator(".toast").count()).toBe(0);
});

test("a waiting page says when its login has ended, and goes on when it is back", async ({ player }) => {
  const [mina] = [await player("mina"), await player("jun")];
  await attack(mina, 2);
  const promise = mina.getByText("The result appears here by itself");
  async function inAnotherTab(address, form) {
    await setHidden(mina, true);
    await mina.request.post(address, { form });
    await setHidden(mina, false);
  }
  async function expectLoggedOut() {
    await expect(mina.locator(".toast")).toContainText("Your login has ended");
    await expect(promise).toBeHidden();
  }
  await inAnotherTab("/accounts/logout", {});
  await expectLoggedOut();
  await inAnotherTab("/accounts/login", { username: "mina", password: PASSWORD });
  await expect(promise).toBeVisible();
  await expect(mina.locator(".toast")).toHaveCount(0);
  await inAnotherTab("/accounts/login", { username: "jun", password: PASSWORD });
  await expectLoggedOut();
});
