import { attack, audit, counter, expect, expectAbove, test } from "./support.js";

async function proposeSeason(admin, name) {
  await admin.goto("/admin/seasons");
  await admin.fill("[name=name]", name);
  await admin.press("[name=name]", "Enter");
  await expect(admin.locator("#starts")).toContainText(name);
}

async function confirmSeason(admin) {
  await admin.fill("[name=confirm]", await admin.textContent("#starts .name"));
  await admin.click("main form[method=post] button");
  await expect(admin.locator(".notice, .alert")).toBeVisible();
}

for (const locale of ["ko-KR", "en-US"]) {
  test(`a season is started after a question, played, and remembered (${locale})`, async ({ site, player }) => {
    test.slow();
    const [adminName, seasonName] = ["W".repeat(20), locale === "ko-KR" ? "2027년 1학기" : "W".repeat(40)];
    const admin = await player(adminName, { locale });
    const rival = await player("가나다라마바사아자차카타파하거너더러머버", { locale });
    site.manage("admin", "grant", adminName);

    await proposeSeason(admin, seasonName);
    await audit(admin, "season-question");
    await confirmSeason(admin);
    await expect(admin.locator("#running")).toContainText(seasonName);
    await audit(admin, "admin-seasons");

    await rival.goto(await attack(admin, 2));
    await counter(rival);
    await rival.goto("/");
    await rival.click(".menu a[href='/rankings/season']");
    await expect(rival.locator("[data-rank]")).toHaveCount(2);
    await audit(rival, "season-board");

    // A second tab still asks whether to end the season that the first tab then ends.
    const otherTab = await admin.context().newPage();
    await proposeSeason(otherTab, "Winter");
    await admin.bringToFront();
    await proposeSeason(admin, "Autumn");
    await confirmSeason(admin);
    await otherTab.bringToFront();
    await confirmSeason(otherTab);
    await expect(otherTab.locator(".alert")).toBeVisible();
    await expect(otherTab.locator("[name=name]")).toHaveValue("Winter");

    await rival.reload();
    await rival.click("#season a");
    await expect(rival.locator("[data-season]")).toHaveCount(2);
    await audit(rival, "seasons");
    await rival.click("[data-season='1'] a");
    await expect(rival.locator("#weekly-winners")).toBeVisible();
    await audit(rival, "season-past");
    await rival.goto("/players/2");
    await expect(rival.locator("#season-trophies li")).toHaveCount(1);
    await audit(rival, "season-trophy");

    await otherTab.goto("/seasons/1");
    const [download] = await Promise.all([otherTab.waitForEvent("download"), otherTab.click("a[download]")]);
    expect(download.suggestedFilename()).toBe("season-1.csv");
  });
}

test("the question's answers are in view on a short phone", async ({ site, player }) => {
  const admin = await player("mina", { latency: 0 });
  site.manage("admin", "grant", "mina");
  await admin.request.post("/admin/seasons", { form: { name: "Spring" } });
  await proposeSeason(admin, "Autumn");
  await expectAbove(admin, "main .primary");
});
