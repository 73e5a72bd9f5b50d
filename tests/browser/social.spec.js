import { withProviders } from "./providers.js";
import { PHONE, attack, audit, expect, test } from "./support.js";

for (const provider of ["google", "kakao", "naver"]) {
  test(`a player comes in through ${provider}'s consent page, twice`, async ({ site, visitor }) => {
    await withProviders(site);
    for (const first of [true, false]) {
      const page = await visitor({ viewport: PHONE });
      await page.goto("/games?status=waiting");
      await page.click(`.provider.${provider}`);
      await expect(page).toHaveURL(/^http:\/\/127\.0\.0\.1/);
      await page.getByRole("button", { name: "Allow" }).click();
      if (first) {
        await expect(page.getByLabel("Name")).toHaveValue(/Mina|민아/);
        await page.getByRole("button", { name: "Start playing" }).click();
      }
      await expect(page).toHaveURL("/games?status=waiting");
      await expect(page.locator("[data-me='1']")).toBeVisible();
    }
  });
}

test("a provider is linked from the settings, also with JavaScript off", async ({ site, player }) => {
  await withProviders(site);
  const mina = await player("mina", { javaScriptEnabled: false });
  await mina.getByRole("link", { name: "Settings" }).click();
  await mina.click("form[action='/auth/kakao/link'] button");
  await mina.getByRole("button", { name: "Allow" }).click();
  await expect(mina.getByRole("button", { name: "Unlink" })).toBeVisible();
});

for (const locale of ["ko-KR", "en-US"]) {
  test(`the account screens are accessible and fit (${locale})`, async ({ site, player, visitor }) => {
    await withProviders(site);
    const rival = await player("W".repeat(20));
    await attack(rival, "link");
    const inApp = await visitor({ locale, userAgent: "Mozilla/5.0 (iPhone) KAKAOTALK 10.8.5" });
    await inApp.goto(await rival.inputValue(".share input"));
    await audit(inApp, "link-in-kakaotalk");

    const page = await visitor({ locale });
    await page.goto("/accounts/login");
    await audit(page, "login-social");
    await page.click(".provider.naver");
    await page.getByText("Deny").click();
    await page.waitForURL("**/callback?*");
    await audit(page, "social-cancelled");
    await page.click("main .primary");
    await page.click(".provider.naver");
    await page.getByText("Allow").click();
    await page.waitForURL("**/name");
    await audit(page, "social-name");
    await page.click("main .primary");

    await page.waitForURL("/");
    await page.request.post("/players/1/block");
    await page.goto("/accounts/settings");
    await audit(page, "settings");
    await page.goto("/accounts/delete");
    await audit(page, "delete");
    await page.fill("[name=confirm]", await page.textContent("form bdi.name"));
    await page.click("button.danger");
    await expect(page.locator("[data-me]")).toHaveCount(0);
  });
}
