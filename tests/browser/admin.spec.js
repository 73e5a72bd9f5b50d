import { PASSWORD, attack, audit, expect, signUp, test } from "./support.js";

for (const locale of ["ko-KR", "en-US"]) {
  test(`an admin invites, resets and suspends, on accessible screens (${locale})`, async ({ site, player, visitor }) => {
    test.slow();
    site.manage("demo", "--players", "12", "--games", "300", "--password", PASSWORD);
    const admin = await player("W".repeat(20), { locale });
    site.manage("admin", "grant", "W".repeat(20));
    await attack(admin, "link");
    await admin.click(".foot a[href='/admin']");
    await admin.waitForURL("/admin");
    await audit(admin, "admin");

    await admin.click(".tabs a[href$=invitations]");
    await admin.check("[value=invitation]");
    await admin.click("form[action$=signup] button");
    await expect(admin.locator(".notice")).toBeVisible();
    await admin.click("form[action$=invitations] button");
    const invitation = await admin.inputValue(".share input");
    await audit(admin, "admin-invitations");
    const guest = await visitor({ locale });
    await guest.goto("/accounts/signup");
    await audit(guest, "signup-closed");
    await guest.goto(invitation);
    await signUp(guest, "가나다라마바사아자차카타파하거너더러머버");

    await admin.goto("/admin/players/14");
    await admin.click("#reset button");
    await guest.goto(await admin.inputValue(".share input"));
    await audit(guest, "reset");
    await audit(admin, "admin-player");
    await admin.click(".confirm summary");
    await admin.click(".confirm button");
    await expect(admin.locator(".tag.loss")).toBeVisible();
    await guest.goto("/games");
    await expect(guest).toHaveURL(/login/);

    for (const name of ["players", "games", "log"]) {
      await admin.goto(`/admin/${name}`);
      await audit(admin, `admin-${name}`);
    }
  });
}
