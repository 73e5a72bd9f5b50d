// This year's organiser downloads the site, and next year's moves it to an empty one.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PASSWORD, attack, audit, counter, devTools, expect, test } from "./support.js";

async function logIn(page, name) {
  await page.fill("[name=username]", name);
  await page.fill("[name=password]", PASSWORD);
  await page.press("[name=password]", "Enter");
  await expect(page.locator("[data-me]")).toBeVisible();
}

for (const locale of ["ko-KR", "en-US"]) {
  test(`a site is downloaded and moved, and its players find their games (${locale})`, async ({ site, player, visitor }, info) => {
    test.slow();
    const [boss, mina] = [await player("boss", { locale, latency: 0 }), await player("민아", { latency: 0 })];
    site.manage("admin", "grant", "boss");
    const game = await attack(boss, 2);
    await mina.goto(game);
    await counter(mina);
    await boss.goto("/admin");
    await boss.click("#check-backup a");
    await audit(boss, "download");
    const [download] = await Promise.all([boss.waitForEvent("download"), boss.click("main form button")]);
    const file = info.outputPath(download.suggestedFilename());
    await download.saveAs(file);

    await site.start({ DATABASE_URL: "sqlite://next year/site.db" });
    await expect.poll(() => site.printed).toMatch(/\/setup\/\w{32}/);
    const next = await visitor({ locale, baseURL: `http://game.test:${site.port}` });
    await next.goto(site.printed.match(/\/setup\/\w{32}/)[0]);
    await next.click("[href='#upload']");
    writeFileSync(join(site.folder, "photo.jpg"), "not a backup");
    await next.setInputFiles("[type=file]", join(site.folder, "photo.jpg"));
    await next.click("#upload button");
    await expect(next.locator("#upload .alert")).toContainText(".db");
    await expect(next.locator("#upload .alert")).toBeInViewport();
    await audit(next, "upload-refused");

    await next.setInputFiles("[type=file]", file);
    await next.fill("#upload [name=admin]", "민아");
    await next.context().setOffline(true);
    await next.click("#upload button");
    await expect(next.locator("#upload .alert")).toContainText(/connection|연결/);
    await next.context().setOffline(false);
    const slow = { offline: false, latency: 100, downloadThroughput: -1, uploadThroughput: 100_000 };
    await (await devTools(next)).send("Network.emulateNetworkConditions", slow);
    await next.dblclick("#upload button");
    await expect(next.locator("progress")).toHaveAttribute("value", /^0\.\d/);
    await expect(next.locator("progress")).toBeInViewport();
    await expect(next.locator("#uploaded")).toBeVisible({ timeout: 60_000 });
    await audit(next, "uploaded");

    await next.click("#uploaded a");
    await logIn(next, "민아");
    await expect(next.locator("#check-phones")).toHaveAttribute("data-state", "to-do");
    await audit(next, "checklist");
    const phone = await visitor({ baseURL: `http://game.test:${site.port}`, userAgent: "Mozilla/5.0 (Linux; Android 14) Mobile" });
    await phone.goto(game);
    await logIn(phone, "boss");
    await expect(phone.locator("[data-status=FINISHED]")).toBeVisible();
    await next.click("#check-phones a");
    await expect(next.locator("#check-phones")).toHaveAttribute("data-state", "good");
    site.manage("check");
  });
}
