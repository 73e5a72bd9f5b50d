// The people in the lobby, avatars, and sharing.

import { PASSWORD, attack, audit, counter, expect, expectAbove, test } from "./support.js";

const LONG_KOREAN = "가나다라마바사아자차카타파하거너더러머버";
const LONG_LATIN = "W".repeat(20);

/** Looks again, as a player does who comes back to the tab, until the lobby shows this many people. */
async function untilHere(page, count) {
  await expect(async () => {
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await expect(page.locator("[data-here]")).toHaveCount(count, { timeout: 2000 });
  }).toPass();
}

for (const locale of ["ko-KR", "en-US"]) {
  test(`a busy lobby and its shared pages fit, with one obvious start (${locale})`, async ({ site, player, visitor }) => {
    test.slow();
    site.manage("demo", "--players", "24", "--games", "400", "--password", PASSWORD);
    const me = await player(LONG_KOREAN, { locale });
    const start = me.locator("main .primary");
    const before = await start.boundingBox();
    const rival = await player(LONG_LATIN, { locale });
    await untilHere(me, 1);
    expect(await start.boundingBox()).toEqual(before);
    expect(before.y + before.height).toBeLessThan((await me.locator(".menu").boundingBox()).y);

    await rival.goto(await attack(me, 26));
    await counter(rival);
    await rival.click("#sharing summary");
    await audit(rival, "result-sharing");
    const link = await rival.getAttribute("[data-share-address]", "data-share-address");
    await rival.goto("/");
    await expect(rival.locator("[data-result]").first()).toContainText(LONG_KOREAN);
    await untilHere(rival, 1);
    await audit(rival, "lobby-busy");
    await rival.goto("/accounts/settings");
    await audit(rival, "avatars");

    const stranger = await visitor({ locale });
    await stranger.goto(link);
    await audit(stranger, "shared-result");
  });

  test(`coming tournaments leave the lobby's main button in view (${locale})`, async ({ site, player }) => {
    const me = await player(LONG_LATIN, { locale, latency: 0 });
    site.manage("admin", "grant", LONG_LATIN);
    const tomorrow = new Date(Date.now() + 86_400_000).toISOString().slice(0, 16);
    for (const name of ["Friday", "Saturday"]) {
      const form = { name, game: "bluff", minutes: "20", move_seconds: "20", final: "4", starts_at: tomorrow };
      await me.request.post("/tournaments", { form });
      await me.goto("/");
      await expect(me.locator("[data-tournament]", { hasText: name })).toBeVisible();
      await expectAbove(me, "main .primary");
    }
  });
}

test("a double tap chooses an avatar, and a hidden player leaves the lobby", async ({ player }) => {
  const [mina, jun] = [await player("mina"), await player("jun")];
  await jun.goto("/accounts/settings");
  await jun.getByRole("button", { name: "Owl" }).dblclick();
  await expect(jun.getByRole("button", { name: "Owl", pressed: true })).toBeVisible();
  await untilHere(mina, 1);
  await expect(mina.locator("[data-here] img")).toHaveAttribute("src", /owl\.svg$/);

  await jun.getByRole("button", { name: "Hide that I am here" }).click();
  await expect(jun.getByText("no longer shows")).toBeVisible();
  await untilHere(mina, 0);
});

test("a board's message is copied whole, with its link", async ({ site, player }) => {
  const mina = await player("mina", { permissions: ["clipboard-read", "clipboard-write"] });
  await mina.goto("/rankings");
  await mina.click("#sharing summary");
  await mina.getByRole("button", { name: "Copy" }).click();
  await expect(mina.getByRole("button", { name: "Copied" })).toBeVisible();
  expect(await mina.evaluate(() => navigator.clipboard.readText())).toBe(
    `I am #1 in the Card Duel rankings (All time). Can you pass me?\n${site.url}/rankings`,
  );
});

test("a bluff result that arrives without a page load goes to the phone's share sheet", async ({ player }) => {
  const mina = await player("mina");
  await mina.addInitScript(() => (navigator.share = async (data) => (window.shared = data)));
  await mina.goto("/");
  await mina.click("#learn button");
  await mina.click("[id^=resign] summary");
  await mina.click("[id^=resign] button");
  await mina.click("#sharing summary");
  await mina.getByRole("button", { name: "Send to a chat" }).click();
  await expect.poll(() => mina.evaluate(() => window.shared)).toEqual({
    text: "Bluff match: Practice bot beat mina. Who is next?",
    url: expect.stringMatching(/\/results\/1\/[0-9a-f]{32}$/),
  });
});
