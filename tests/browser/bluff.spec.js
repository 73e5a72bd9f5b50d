// The bluff match, played live, as plain forms and by keyboard.

import { challenge, choose, isPlaying, move, shieldsAreDown, version } from "./bluff.js";
import { audit, expect, test } from "./support.js";

async function expectWholeTableInView(page) {
  const [table, menu] = await Promise.all(["#move", ".menu"].map((part) => page.locator(part).boundingBox()));
  expect(await page.evaluate(() => scrollY)).toBe(0);
  expect(table.y + table.height).toBeLessThanOrEqual(menu.y);
}

test("two phones play a whole match with no page load, check the receipt and meet in one rematch", async ({ player }) => {
  test.slow();
  const [mina, jun] = [await player("가".repeat(20), { locale: "ko-KR" }), await player("W".repeat(20))];
  const game = await challenge(mina, 2);
  await jun.click(`.toast a[href="${game}"]`);
  await jun.waitForURL(game);
  let loads = 0;
  for (const page of [mina, jun]) page.on("domcontentloaded", () => loads++);
  await jun.click("#accept button");
  await expect(jun.locator("#move")).toBeVisible();
  const methods = [];
  for (const page of [mina, jun]) page.on("request", (request) => request.resourceType() === "fetch" && methods.push(request.method()));

  do {
    for (const page of [mina, jun]) await expect(page.locator("#move")).toBeVisible();
    const [mover, other] = (await jun.locator("[name=card]").count()) ? [jun, mina] : [mina, jun];
    await move(mover);
    await expect(other.locator("#bluff")).toHaveAttribute("data-version", await version(mover));
    if (!(await isPlaying(mover))) break;
    for (const page of [mina, jun]) await expectWholeTableInView(page);
    await expect(mover.locator(":checked")).toHaveCount(0);
  } while (await isPlaying(jun));
  expect(loads).toBe(0);
  expect(methods.length / methods.filter((method) => method === "POST").length).toBeLessThanOrEqual(3);
  for (const page of [mina, jun]) await expect(page.locator("#waiting")).toBeHidden();

  await expect(jun.locator("#review li")).not.toHaveCount(0);
  await jun.click("#receipt summary");
  await jun.click("#receipt button");
  await expect(jun.locator("#receipt output")).toContainText("Everything matches");
  await jun.locator("[data-receipt=rule-1]").evaluate((rule) => rule.replaceChildren("HIGH"));
  await jun.locator("#receipt button").press("Enter");
  await expect(jun.locator("#receipt output")).toContainText("does not match");

  await Promise.all([mina, jun].map((page) => page.click("form[action='/bluff/new'] button")));
  for (const page of [mina, jun]) await expect(page.locator("[data-status=PLAYING][data-id='2']")).toBeVisible();
});

for (const locale of ["ko-KR", "en-US"]) {
  test(`a newcomer learns from the easiest bot, on accessible screens (${locale})`, async ({ player }) => {
    test.slow();
    const page = await player("mina", { locale, latency: 0 });
    await page.click("#learn button");
    await page.waitForURL("/bluff/1");
    for (let turn = 1; await isPlaying(page); turn++) {
      await expectWholeTableInView(page);
      if (turn <= 2) await audit(page, `bluff-turn-${turn}`);
      await move(page);
    }
    await audit(page, "bluff-result");
    await page.goto("/bluff/new?opponent=bot");
    await audit(page, "bluff-challenge");
  });
}

test("a challenge, the rating board and a rated profile are accessible", async ({ player }) => {
  const [mina, jun] = [await player("mina", { latency: 0 }), await player("W".repeat(20), { latency: 0 })];
  const game = await challenge(jun, 1);
  await mina.goto(game);
  await audit(mina, "bluff-invited");
  for (const verb of ["accept", "resign"]) await mina.request.post(`${game}/${verb}`);
  for (const [path, name] of [["/rankings/bluff", "bluff-board"], ["/players/2", "bluff-profile"]]) {
    await mina.goto(path);
    await audit(mina, name);
  }
});

test("a match is played as plain forms", async ({ player }) => {
  const page = await player("mina", { javaScriptEnabled: false, latency: 0 });
  await challenge(page, "bot");
  while (await isPlaying(page)) {
    await move(page);
    await page.waitForLoadState();
  }
  await expect(page.locator("#review")).toBeVisible();
});

test("a match is played by keyboard, and each round is announced", async ({ player }) => {
  const page = await player("mina", { hasTouch: false });
  await challenge(page, "bot");
  await page.focus("#prompt");
  while (await isPlaying(page)) {
    const before = await version(page);
    const keys = (await page.locator("[name=rule]").count()) ? "Tab Space Tab Space Tab Enter" : "Tab Space Tab Enter";
    for (const key of keys.split(" ")) await page.keyboard.press(key);
    await expect(page.locator("#bluff:not([aria-busy])")).not.toHaveAttribute("data-version", before);
    await expect(page.locator("#announcer")).toContainText("against their");
  }
  await expect(page.locator(".verdict")).toBeVisible();
});

test("double taps confirm nothing, and other news or a lost connection undoes no choice", async ({ player }) => {
  const [mina, jun] = [await player("mina"), await player("jun", { latency: 0 })];
  const game = await challenge(jun, 1);
  await mina.request.post(`${game}/accept`);
  await mina.goto(game);
  await mina.locator("[name=card]").first().dblclick();
  await mina.locator("[name=rule][value=LOW]").dblclick();
  await challenge(jun, 1);
  await expect(mina.locator(".toast")).toContainText("bluff match");
  await expect(mina.locator("#move :checked")).toHaveCount(2);
  expect(await version(mina)).toBe("1");

  await mina.context().setOffline(true);
  await mina.click("#move [type=submit]");
  await expect(mina.locator("#prompt .alert")).toContainText("Check your connection");
  // The card and the rule stay chosen, so trying again takes only the button.
  await expect(mina.locator("#move :checked")).toHaveCount(2);
  await mina.context().setOffline(false);
  await mina.dblclick("#move [type=submit]");
  await expect(mina.locator("#bluff")).toHaveAttribute("data-version", "2");
  await expect(mina.locator(".alert, .notice")).toHaveCount(0);
});

test("a tab that has missed a move says so, and shows the match as it is", async ({ player }) => {
  const page = await player("mina");
  await page.route("**/games/news*", (route) => route.abort());
  const game = await challenge(page, "bot");
  await choose(page);
  const card = await page.locator("[name=card]").last().getAttribute("value");
  await page.request.post(`${game}/move`, { form: { version: await version(page), card, rule: "LOW" } });
  await shieldsAreDown(page);
  await page.click("#move [type=submit]");
  await expect(page.locator("#prompt .notice")).toContainText("older screen");
  await expect(page.locator("[name=card]")).toHaveCount(4);
  await expectWholeTableInView(page);
});
