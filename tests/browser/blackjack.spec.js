// Both blackjack tables, played on real shuffles.

import { CASINO, CLASSIC, playUntil, playUntilSafeToHit, press, settled } from "./blackjack.js";
import { PASSWORD, PHONE, SHORT_PHONE, audit, expect, test } from "./support.js";

/** Splits pairs until one leaves the first of its hands to play. */
async function split(page, address) {
  do {
    await playUntil(page, /id="move-split"/);
    await page.goto(address);
    await expectInReach(page);
    await press(page, "split");
  } while (!(await page.locator(".halved:first-child[aria-current]").count()));
}

async function expectInReach(page) {
  // A page can be measured before its styles have arrived.
  await page.waitForLoadState();
  const [controls, menu] = await Promise.all(["#controls", ".menu"].map((part) => page.locator(part).boundingBox()));
  expect(await page.evaluate(() => scrollY)).toBe(0);
  expect(controls.y + controls.height).toBeLessThanOrEqual(menu.y);
}

for (const locale of ["ko-KR", "en-US"]) {
  test(`a phone plays a split with the coach (${locale})`, async ({ player }) => {
    test.slow();
    const page = await player("mina", { locale, viewport: PHONE });
    await audit(page, "blackjack-lobby");
    await page.click(`a[href="${CASINO}"]`);
    await expectInReach(page);
    await audit(page, "casino-empty");
    await page.click("#open-rules");
    await audit(page, "casino-rules");

    await split(page, `${CASINO}?coach=on`);
    await expect(page.locator(".best")).toHaveCount(1);
    await expectInReach(page);
    await audit(page, "casino-split");
    while (await page.locator("#move-stand").count()) await press(page, "stand");
    await expect(page.locator("[data-outcome]")).toHaveCount(2);
    await expectInReach(page);
    await audit(page, "casino-over");
  });

  test(`a classic run is saved to the top 10 (${locale})`, async ({ player }) => {
    const page = await player("W".repeat(20), { locale, viewport: PHONE });
    await page.goto(`${CLASSIC}?coach=on`);
    await press(page, "deal");
    await page.fill("#bet", "1,001");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("alert")).toContainText("1,000");
    await expect(page.locator("#bet")).toBeFocused();
    await expect(page.locator("[aria-busy]")).toHaveCount(0);
    await audit(page, "classic-bet");
    await page.click(".chip[data-amount='100']");
    await press(page, "bet");
    if (await page.locator("#move-stand").count()) await press(page, "stand");
    const balance = await page.getAttribute("[data-balance]", "data-balance");
    expect(["900", "1100"]).toContain(balance);

    await page.click("#quit summary");
    await audit(page, "classic-over");
    await page.click("#move-save");
    await expect(page.locator("[data-record]")).toHaveAttribute("data-record", balance);
    await expect(page.locator(".notice")).toContainText("10");
    await audit(page, "classic-records");
  });
}

test("a short phone shows the way out of a table", async ({ player }) => {
  const page = await player("mina", { latency: 0 });
  await page.goto(CASINO);
  await expect(page.locator("#leave")).toBeInViewport({ ratio: 1 });
  await page.click("#leave");
  await page.waitForURL("/");
});

test("a move deals only the new card, in place, and is announced", async ({ player }) => {
  const page = await player("mina");
  await playUntilSafeToHit(page);
  await page.goto(CASINO);
  await page.evaluate(() => (window.stayed = true));
  await settled(page, () => page.dblclick("#move-hit", { delay: 60 }));
  await expect(page.locator(".hand [data-card]")).toHaveCount(3);
  await expect(page.locator(".dealt, .turned")).toHaveCount(1);
  await expect(page.locator("#announcer")).toContainText(/Dealer .* a face-down card.* Your move/);

  await page.focus("#move-stand");
  await settled(page, () => page.keyboard.press("Enter"));
  await expect(page.locator(".turned")).toHaveCount(1);
  await expect(page.locator("#controls")).toBeFocused();
  expect(await page.evaluate(() => window.stayed)).toBe(true);
});

test("shortcuts work on a Korean layout, but not while typing or once turned off", async ({ player }) => {
  const page = await player("mina");
  await page.goto(CLASSIC);
  await settled(page, () => page.dispatchEvent("body", "keydown", { key: "ㅜ", code: "KeyN" }));
  await page.keyboard.press("2");
  await page.press("#bet", "End");
  await page.keyboard.press("x");
  await expect(page.locator("#bet")).toHaveValue("50x");
  await page.locator("#bet").blur();
  await settled(page, () => page.keyboard.press("x"));
  await expect(page.locator("[data-outcome=pass]")).toBeVisible();

  await page.click("#open-rules");
  await page.uncheck("#shortcuts");
  await page.reload();
  await page.keyboard.press("n");
  expect(await page.locator("[aria-busy], #move-bet").count()).toBe(0);
});

test("an old tab catches up, and a lost connection is explained", async ({ player }) => {
  const page = await player("mina");
  await page.goto(CLASSIC);
  await page.request.post(CLASSIC, { form: { version: "0", action: "deal" } });
  await press(page, "deal");
  await expect(page.locator(".notice")).toContainText("already moved on");

  await page.context().setOffline(true);
  await page.click("#move-pass");
  await expect(page.getByRole("alert")).toContainText("did not answer");
  await page.context().setOffline(false);
  await press(page, "pass");
  await expect(page.locator(".notice, .alert")).toHaveCount(0);
});

test("the tables work as plain forms", async ({ player }) => {
  const page = await player("mina", { javaScriptEnabled: false });
  await page.goto(CLASSIC);
  await page.click("#coach");
  await press(page, "deal");
  await expect(page.locator(".value")).toHaveCount(2);
  await expect(page.locator(".presets")).toHaveCSS("display", "none");
  await press(page, "pass");
  await page.click("#quit summary");
  await page.click("[value=quit]");
  await expect(page.locator("[data-card]")).toHaveCount(0);
});

test("a first visit to a table takes under 60 KB, and a later one under 10 KB", async ({ site, visitor }) => {
  site.manage("demo", "--players", "2", "--games", "0", "--password", PASSWORD);
  const page = await visitor({ locale: "ko-KR" });
  await page.request.post("/accounts/login", { form: { username: "player1", password: PASSWORD } });
  await playUntil(page, /id="move-split"/);
  for (const limit of [60_000, 10_000]) {
    await page.goto(`${CASINO}?coach=on`);
    const sizes = await page.evaluate(() => performance.getEntries().map((entry) => entry.transferSize ?? 0));
    const bytes = sizes.reduce((sum, size) => sum + size);
    console.log(`${CASINO}: ${bytes} bytes`);
    expect(bytes).toBeGreaterThan(1000);
    expect(bytes).toBeLessThan(limit);
  }
});

for (const viewport of [SHORT_PHONE, { width: 360, height: 680 }]) {
  test(`a notice or a warning leaves the moves in reach at ${viewport.height} px`, async ({ player }) => {
    const page = await player("mina", { viewport });
    async function expectMovesUncovered() {
      const [moves, menu] = await Promise.all(["#controls", ".menu"].map((part) => page.locator(part).boundingBox()));
      expect(await page.evaluate(() => scrollY)).toBe(0);
      expect(moves.y + moves.height).toBeLessThanOrEqual(Math.min(menu.y, viewport.height));
    }
    await page.goto(CASINO);
    await expectMovesUncovered();
    await playUntil(page, /id="move-split"/);
    await press(page, "bet");
    await expect(page.locator(".notice")).toBeInViewport();
    await expectMovesUncovered();

    await page.reload();
    await page.context().setOffline(true);
    await page.keyboard.press("s");
    await expect(page.getByRole("alert")).toBeInViewport();
    await expectMovesUncovered();
  });
}

test("the coach stays on in another language, and the caret stays after a refusal", async ({ player }) => {
  const page = await player("mina");
  await page.goto(CASINO);
  await page.click("#coach");
  await expect(page.locator("#coach.on")).toBeVisible();
  await page.getByRole("link", { name: "한국어" }).click();
  await expect(page.locator("html[lang=ko] #coach.on")).toBeVisible();

  await page.fill("#bet", "155");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toBeVisible();
  await page.keyboard.type("0");
  await expect(page.locator("#bet")).toHaveValue("1505");
});

test("an old tab cannot bet the chips of the account that logged in since", async ({ player }) => {
  await player("jun");
  const page = await player("mina");
  await page.goto(CASINO);
  await page.request.post("/accounts/login", { form: { username: "jun", password: PASSWORD } });
  await page.click("#move-bet");
  await expect(page.getByRole("alert")).toContainText("Another account has logged in");
  expect(await (await page.request.get(CASINO)).text()).toContain('name="version" value="0"');
});
