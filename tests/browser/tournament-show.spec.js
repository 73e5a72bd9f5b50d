// A night in teams, from the warm-up to the awards, as a guest who only watches the final.

import { choose } from "./bluff.js";
import { audit, devTools, expect, test } from "./support.js";
import { PATH, PATIENTLY, auditScreen, countLoads, joinAsGuest, keepPlaying, openLobby, tap } from "./tournament.js";

test("a night in teams runs through the audience's guesses to the awards", async ({ site, player, visitor }) => {
  test.setTimeout(400_000);
  const { host, code } = await openLobby({ site, player }, "bluff", 2);
  await host.goto(`${PATH}/edit`);
  await host.selectOption("[name=teams]", "2");
  await tap(host, "main button.primary");
  const laptop = { storageState: await host.context().storageState(), latency: 0, reducedMotion: "reduce" };
  const screen = await visitor({ ...laptop, viewport: { width: 1280, height: 720 } });
  await screen.goto(`${PATH}/screen`);
  await screen.click("#sound");
  const [red, blue, fan] = [await visitor({ latency: 0 }), await visitor({ latency: 0 }), await visitor({ locale: "ko-KR" })];
  let bytes = 0;
  (await devTools(red)).on("Network.loadingFinished", ({ encodedDataLength }) => (bytes += encodedDataLength));
  await joinAsGuest(red, code, "red");
  await joinAsGuest(blue, code, "blue");
  await joinAsGuest(fan, code, "구경꾼");
  await fan.request.post(`${PATH}/pause`);
  const loads = countLoads([screen, red, blue, fan]);

  await tap(host, "#team-2 summary");
  await host.fill("#team-2 [name=name]", "W".repeat(20));
  await tap(host, "#team-2 button");
  await expect(blue.locator("#my-team")).toHaveText("W".repeat(20));
  await audit(host, "tournament-host-teams");
  await audit(blue, "tournament-lobby-teams");
  await auditScreen(screen, "LOBBY");

  await tap(red, "#warm-up");
  await expect(red.locator(".warm-up")).toBeVisible();
  await choose(red);
  await audit(red, "tournament-warm-up");
  await tap(host, "#start");
  for (const phone of [red, blue]) await expect(phone.locator(".move-clock")).toBeVisible(PATIENTLY);
  console.log(`From the QR code to the first game: ${bytes} bytes`);
  expect(bytes).toBeGreaterThan(10_000);
  expect(bytes).toBeLessThan(100_000);
  await auditScreen(screen, "RUNNING");
  await host.request.post(`${PATH}/end`);
  let stop = false;
  const play = async (until) => {
    stop = false;
    const playing = Promise.all([red, blue].map((phone) => keepPlaying(phone, () => stop)));
    await until.finally(() => (stop = true));
    await playing;
  };
  await play(expect(screen.locator("main")).toHaveAttribute("data-phase", "FINAL", PATIENTLY));

  // The game, the guess and the reactions are on a short phone's first screen together.
  await expect(fan.locator("#guess-HIGH")).toBeVisible(PATIENTLY);
  for (const part of [".final-game", ".guessing", ".reactions"]) await expect(fan.locator(part)).toBeInViewport({ ratio: 1 });
  await tap(fan, "#guess-HIGH");
  await tap(fan, "#guess-LOW");
  await expect(fan.locator("[name=rule][aria-pressed=true]")).toHaveId("guess-LOW");
  await tap(fan, "[value=clap]");
  await expect(screen.locator(".floating i")).toHaveCount(1);
  await expect(screen.locator(".splits span")).toHaveCount(0);
  const attacker = (await red.locator("[name=rule]").count()) ? red : blue;
  for (const phone of [attacker, attacker === red ? blue : red]) {
    await choose(phone);
    await tap(phone, "#move [type=submit]");
  }
  await expect(fan.locator("#my-guesses")).toContainText("1번 중 1번");
  await expect(screen.locator(".splits span")).toHaveText("▲0 ▼1");
  await audit(fan, "tournament-audience");
  await auditScreen(screen, "FINAL");

  await play(expect(screen.locator(".winners li")).toHaveCount(2, { timeout: 300_000 }));
  await expect(screen.locator(".awards li", { hasText: "Best guesser" })).toContainText("구경꾼");
  await expect(screen.locator(".best-team").first()).toBeVisible();
  await auditScreen(screen, "FINISHED");
  await expect(fan.locator(".my-award").first()).toContainText("예측왕");
  await tap(red, "#my-games summary");
  await audit(red, "tournament-my-night");
  expect(loads).toEqual([]);
  await tap(red, "#my-games li:last-child a");
  await expect(red.locator("#review")).toBeInViewport();
  site.manage("check");
});
