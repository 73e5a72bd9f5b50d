// What brings a member back: the lobby's first screen, the daily puzzles and a live match.

import { attack, audit, expect, expectAbove, test } from "./support.js";
import { PATIENTLY, keepPlaying, tap } from "./tournament.js";

for (const locale of ["ko-KR", "en-US"]) {
  test(`the first screen has all there is to do, and the puzzles explain themselves (${locale})`, async ({ site, player }) => {
    const mina = await player("mina", { locale, latency: 0, viewport: { width: 360, height: 640 } });
    const jun = await player("jun", { latency: 0 });
    const expectFirstScreen = async (name) => {
      await mina.goto("/");
      await expectAbove(mina, "#daily");
      await audit(mina, name);
    };
    await expectFirstScreen("lobby-new");
    for (let count = 0; count < 5; count++) await attack(jun, 1);
    await expectFirstScreen("lobby-waiting");
    site.manage("admin", "grant", "mina");
    await mina.request.post("/admin/site", { form: { notice: "금요일 7시에 동아리방에서 대회가 열려요. 우승 상품은 치킨!" } });
    await expectFirstScreen("lobby-notice");

    await tap(mina, "#daily");
    for (const puzzle of [1, 2, 3]) {
      await expectAbove(mina, "#puzzle button");
      if (puzzle === 3) await audit(mina, "puzzle");
      await tap(mina, "[name=card] >> nth=0");
      await mina.dblclick("#puzzle button");
      await expect(mina.locator("[data-right] .best")).toBeVisible();
      await expect(mina.locator(".notice")).toHaveCount(0);
      if (puzzle < 3) await tap(mina, ".dock a");
    }
    await expect(mina.locator("#day-done")).toHaveAttribute("data-streak", "1");
    await audit(mina, "puzzle-answered");
  });
}

test("two browsers find each other and finish a live match", async ({ player }) => {
  const [mina, jun] = [await player("mina", { locale: "ko-KR" }), await player("jun")];
  await tap(mina, ".play-now button");
  await expect(jun.locator("[data-seeker]")).toContainText("mina");
  await audit(mina, "seek");
  // Leaving the page ends the seek at once.
  await mina.goto("/");
  await expect(jun.locator("[data-seeker]")).toHaveCount(0, { timeout: 4000 });
  await tap(mina, ".play-now button");
  await expect(jun.locator("[data-seeker]")).toBeVisible();
  await tap(jun, ".play-now .primary");
  for (const page of [mina, jun]) await expect(page.locator(".move-clock")).toHaveText(/^1\d$/);
  await audit(mina, "live-match");
  let isOver = false;
  const playing = [mina, jun].map((page) => keepPlaying(page, () => isOver));
  for (const page of [mina, jun]) await expect(page.locator("[data-rating-change]")).toBeVisible(PATIENTLY);
  isOver = true;
  await Promise.all(playing);
  await expect(mina.locator(".menu")).toBeVisible();
  await audit(mina, "live-result");
});
