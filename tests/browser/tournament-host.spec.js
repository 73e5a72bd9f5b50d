// A host with a phone, who makes mistakes and mends them.

import { audit, expect, test } from "./support.js";
import { PATH, PATIENTLY, auditScreen, keepPlaying, openLobby, tap } from "./tournament.js";

test("a host edits, hides, removes, readmits, moves a seat, holds, voids and goes again", async ({ site, player, visitor }) => {
  test.setTimeout(300_000);
  const { host, code } = await openLobby({ site, player }, "bluff", 2);
  const screen = await visitor({ storageState: await host.context().storageState(), latency: 0, viewport: { width: 1280, height: 720 } });
  await screen.goto(`${PATH}/screen`);
  await tap(host, "form[action^='/join'] button");
  const [tablet, phone] = [await visitor({ latency: 0, locale: "ko-KR" }), await visitor({ latency: 0 })];
  await tablet.goto(`/join/${code}`);
  await tablet.fill("[name=username]", "시1발");
  await tablet.press("[name=username]", "Enter");
  await tap(tablet, "#avatars summary");
  await audit(tablet, "join-refused");
  await tap(tablet, "[name=offer] >> nth=0");
  await tap(tablet, "#leave-1 summary");
  await tap(tablet, "#leave-1 button");
  await tablet.waitForURL("/join");
  await tablet.goto(`/join/${code}`);
  await audit(tablet, "join-still");
  await tap(tablet, "a[href*=new]");
  await tablet.fill("[name=username]", "준이는 외톨이");
  await tablet.press("[name=username]", "Enter");
  await expect(screen.locator(".arrivals")).toContainText("외톨이");

  await host.goto(`${PATH}/host`);
  await tap(host, "a[href$=edit]");
  await host.check("[name=game][value=duel]");
  await audit(host, "tournament-edit");
  await host.press("[name=minutes]", "Enter");
  await tap(host, ".hide-name button >> nth=0");
  await expect(screen.locator(".arrivals")).not.toContainText("외톨이");
  const guest = host.locator(".roster details[id^=player]").first();
  await tap(host, ".roster summary >> nth=0");
  await guest.locator("[name=username]").fill("hana");
  await guest.locator("[name=username]").press("Enter");
  await expect(guest.getByRole("alert")).toContainText("taken");
  await tap(host, "[id^=remove] summary >> nth=0");
  await tap(host, "[id^=remove] button >> nth=0");
  await expect(host.locator(".removed li")).toHaveCount(1);
  await audit(host, "tournament-host-lobby");
  await tap(host, ".removed button");
  await tap(host, ".roster summary >> nth=0");
  await tap(host, "form[action$=seat-link] button");
  const link = await host.inputValue(".share input");
  await audit(host, "seat-link");
  await phone.goto(link);
  await audit(phone, "seat");
  await tap(phone, "main button");
  await expect(phone.locator("#situation")).toBeVisible();

  // The host's own game opens from the controls, and they can go back to those.
  await host.goto(`${PATH}/host`);
  await host.request.post(`${PATH}/start`);
  await expect(host.locator(".move-clock")).toBeVisible(PATIENTLY);
  await tap(host, "#game-bar a");
  await tap(host, "#hold");
  await expect(phone.locator("#game-bar")).toContainText("On hold");
  await expect(screen.locator("[data-part=held]")).toBeVisible();
  await auditScreen(screen, "RUNNING");
  await audit(host, "tournament-host-held");
  await tap(host, "#end-1 summary");
  await tap(host, "#end-1 button");
  await expect(host.locator("#end-1")).toHaveCount(0);
  await phone.request.post(`${PATH}/pause`);
  await tap(host, "#continue");
  let over = false;
  const playing = Promise.all([host, phone].map((page) => keepPlaying(page, () => over)));
  try {
    await expect(phone.locator("#call")).toBeVisible(PATIENTLY);
    await expect(screen.locator(".missing")).toContainText("forfeit");
    await auditScreen(screen, "FINAL");
    await audit(phone, "tournament-call");
    await tap(phone, "#resume");
    await expect(phone.locator("#call")).toHaveCount(0);
    await expect(screen.locator(".winners li")).toHaveCount(2, PATIENTLY);
  } finally {
    over = true;
    await playing;
  }

  await host.goto(`${PATH}/host`);
  await tap(host, "#void-1 summary");
  await tap(host, "#void-1 button");
  await expect(screen.locator("header")).toContainText("Voided");
  await audit(host, "tournament-host-over");
  await tap(host, "#unvoid");
  await tap(host, "#again");
  await auditScreen(screen, "LOBBY");
  await tap(phone, "#join-next");
  await expect(screen.locator(".arrivals li")).toHaveCount(1);
  await expect(phone).toHaveURL("/tournaments/2");
  site.manage("check");
});
