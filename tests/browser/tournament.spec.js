// A whole game night, with a big screen and four phones.

import { audit, expect, test } from "./support.js";
import { PATH, PATIENTLY, auditScreen, countLoads, joinAsGuest, keepPlaying, openLobby, tap } from "./tournament.js";

test("a night runs from the QR code to the podium, through a crash", async ({ site, player, visitor }) => {
  test.setTimeout(600_000);
  const { host, code } = await openLobby({ site, player }, "bluff", 2);
  const laptop = { storageState: await host.context().storageState(), latency: 0, reducedMotion: "reduce" };
  const screen = await visitor({ ...laptop, viewport: { width: 1280, height: 720 } });
  await screen.goto(`${PATH}/screen`);
  expect((await screen.locator(".qr").boundingBox()).height).toBeGreaterThan(720 / 2);
  await screen.click("#sound");

  await tap(host, "form[action^='/join'] button");
  const member = await player("member", { latency: 0 });
  await member.goto("/join");
  await audit(member, "join-code");
  await member.fill("[name=code]", `${code.slice(0, 3)} ${code.slice(3)}`);
  await member.press("[name=code]", "Enter");
  await member.waitForURL(`/join/${code}`);
  await tap(member, "main button");
  const [korean, english] = [await visitor({ locale: "ko-KR" }), await visitor()];
  await korean.goto(`/join/${code}`);
  await audit(korean, "join");
  await joinAsGuest(korean, code, "스무글자짜리아주아주긴닉네임을가진참가자");
  await joinAsGuest(english, code, "W".repeat(20));
  await expect(screen.locator(".arrivals li")).toHaveCount(4);
  await auditScreen(screen, "LOBBY");
  await audit(korean, "tournament-lobby");

  const phones = [host, member, korean, english];
  const loads = countLoads([screen, ...phones]);
  await tap(host, "#start");
  for (const phone of phones) await expect(phone.locator(".move-clock")).toBeVisible(PATIENTLY);
  await audit(korean, "tournament-game");
  await auditScreen(screen, "RUNNING");
  await site.stop();
  for (const page of [screen, english]) await expect(page.locator(".offline")).toBeVisible();
  await site.start();
  for (const page of [screen, english]) await expect(page.locator(".offline")).toBeHidden();

  const controls = await visitor(laptop);
  await controls.goto(`${PATH}/host`);
  await audit(controls, "tournament-host");
  await tap(controls, "#end-1 summary");
  await tap(controls, "#end-1 button");
  await expect(controls.locator(".notice")).toBeVisible();
  let over = false;
  const playing = Promise.all(phones.map((phone) => keepPlaying(phone, () => over)));
  try {
    await expect(screen.locator(".rule.turned").first()).toBeVisible(PATIENTLY);
    await auditScreen(screen, "FINAL");
    await expect(screen.locator(".winners li")).toHaveCount(3, { timeout: 400_000 });
  } finally {
    over = true;
    await playing;
  }
  // Chance picks the champion, and the podium must hold the widest name in any place.
  await screen.locator(".winners .name").evaluateAll((names) => names.forEach((name) => name.replaceChildren("W".repeat(20))));
  await auditScreen(screen, "FINISHED");
  for (const phone of phones) await expect(phone.locator(".winners")).toBeVisible(PATIENTLY);
  expect(loads).toEqual([]);
  await audit(english, "tournament-results");
  await tap(english, "[data-part=keep]");
  await expect(english.locator("[name=password]")).toBeVisible();
  await audit(english, "guest-account");
  site.manage("check");
});

test("a phone that loses its connection in a duel comes back to the right place", async ({ site, player, visitor }) => {
  test.setTimeout(240_000);
  const { host, code } = await openLobby({ site, player }, "duel", 0);
  const [attacker, defender] = [await visitor(), await visitor({ locale: "ko-KR" })];
  await joinAsGuest(attacker, code, "attacker");
  await joinAsGuest(defender, code, "defender");
  await tap(host, "#start");
  await expect(defender.locator("#game")).toBeVisible(PATIENTLY);
  await expect(attacker.locator("[name=card]")).toHaveCount(5, PATIENTLY);
  await audit(attacker, "tournament-duel");
  await host.request.post(`${PATH}/end`);

  await defender.context().setOffline(true);
  await attacker.locator("[name=card]").first().check();
  await tap(attacker, "[type=submit]");
  await expect(attacker.locator("#game")).toHaveAttribute("data-version", "2");
  await defender.context().setOffline(false);
  await defender.locator("[name=card]").last().check();
  const loads = countLoads([attacker, defender]);
  await tap(defender, "[type=submit]");

  // The site goes down while the result shows, which is when a phone goes back to the tournament.
  for (const phone of [attacker, defender]) await expect(phone.locator(".verdict")).toBeVisible();
  await site.stop();
  await expect(attacker.locator(".offline")).toHaveText("Reconnecting…");
  await expect(attacker.locator(".offline")).toBeVisible();
  await site.start();
  for (const phone of [attacker, defender]) await expect(phone.locator(".winners")).toBeVisible(PATIENTLY);
  await expect(attacker.locator(".winners .place-1 .name")).toBeInViewport({ ratio: 1 });
  expect(loads).toEqual([]);
});

test("a player pauses in the lobby's document, and is led into a game after resuming", async ({ site, player, visitor }) => {
  const { host, code } = await openLobby({ site, player }, "duel", 0);
  const phone = await visitor({ latency: 0 });
  await joinAsGuest(phone, code, "guest");
  await tap(host, "form[action^='/join'] button");
  await phone.request.post(`${PATH}/pause`);
  const loads = countLoads([host, phone]);
  await tap(host, "#start");
  await tap(phone, "#resume");
  await expect(phone.locator(".move-clock")).toBeVisible();
  await expect(phone).toHaveURL(/\/games\/\d+$/);
  await expect(phone.locator("[data-standing]")).not.toBeEmpty();
  expect(loads).toEqual([]);
});
