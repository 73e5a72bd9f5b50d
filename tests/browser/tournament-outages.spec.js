// The site goes down, and then the phones' network, at every stage of a night.

import { expect, test } from "./support.js";
import { PATH, PATIENTLY, countLoads, joinAsGuest, keepPlaying, openLobby, tap } from "./tournament.js";

test("every phone comes back by itself, and nobody loses a move", async ({ site, player, visitor }) => {
  test.setTimeout(400_000);
  const { host, code } = await openLobby({ site, player }, "duel", 2, "20");
  const phones = [await visitor({ latency: 0 }), await visitor({ latency: 0, locale: "ko-KR" })];
  const [first, second] = phones;
  await joinAsGuest(first, code, "first");
  await joinAsGuest(second, code, "second");
  const loads = countLoads(phones);
  const status = async () => (await host.request.get(`${PATH}/status`)).json();
  const expectOffline = (isOffline) =>
    Promise.all(phones.map((phone) => expect(phone.locator(".offline")).toBeVisible({ visible: isOffline })));

  /** `whileCutOff` runs while only the phones are without a network. */
  async function sufferOutages(whileCutOff = async () => {}) {
    await site.stop();
    await expectOffline(true);
    for (const phone of phones) await phone.context().setOffline(true);
    await site.start();
    await whileCutOff();
    await expectOffline(true);
    for (const phone of phones) await phone.context().setOffline(false);
    await expectOffline(false);
  }

  /** The room stays cut off for longer than a move may take. */
  async function outlastTheClock() {
    await expect.poll(async () => (await status()).held, PATIENTLY).toBe(true);
    await host.waitForTimeout(15_000);
  }

  async function move(phone) {
    await phone.locator("[name=card]").first().check();
    await tap(phone, "article [type=submit]");
  }

  await sufferOutages();
  await host.request.post(`${PATH}/start`);
  await expect(first.locator("[name=card]")).toHaveCount(5, PATIENTLY);
  await host.request.post(`${PATH}/hold`);
  await expect(first.locator("#game-bar")).toContainText("On hold");
  await sufferOutages();
  await host.request.post(`${PATH}/continue`);
  await expect(first.locator("#game-bar")).toContainText("Your move");

  // A move that is sent into the outage keeps its choice, and takes one more tap.
  await sufferOutages(async () => {
    await move(first);
    await expect(first.getByRole("alert")).toBeVisible();
  });
  await tap(first, "article [type=submit]");
  await host.request.post(`${PATH}/end`);
  await move(second);
  for (const phone of phones) await expect(phone.locator(".verdict")).toBeVisible();
  await sufferOutages();

  await expect(first.locator(".bracket")).toBeVisible(PATIENTLY);
  await sufferOutages();
  await expect(first.locator(".move-clock")).toBeVisible(PATIENTLY);
  const version = await first.getAttribute("#game", "data-version");
  await sufferOutages(outlastTheClock);
  await expect.poll(async () => (await status()).held).toBe(false);
  await expect(first.locator("#game")).toHaveAttribute("data-version", version);

  let over = false;
  const playing = Promise.all(phones.map((phone) => keepPlaying(phone, () => over)));
  await expect(first.locator(".winners li")).toHaveCount(2, PATIENTLY).finally(() => (over = true));
  await playing;
  await expect(second.locator(".winners")).toBeVisible();
  await sufferOutages();
  expect(loads).toEqual([]);
  site.manage("check");
});
