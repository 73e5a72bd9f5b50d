//! Making and unmaking admins, and locking a name.

use crate::support::{Client, Cluster, PASSWORD, Page, Site, Tournament};

async fn act(admin: &Client, verb: &str, player: &Client) -> Page {
    admin.post(&format!("/admin/players/{}/{verb}", player.id), &[]).await
}

#[tokio::test]
async fn an_admin_hands_over_and_the_last_one_cannot_leave() {
    let site = Site::start().await;
    let (boss, [mina, jun]) = (site.admin().await, site.players(["mina", "jun"]).await);
    act(&boss, "revoke-admin", &boss).await.is(422).says("last admin");
    boss.post("/accounts/delete", &[]).await.is(422).says("last admin");

    // A suspended admin cannot log in, so the site would be left with none.
    act(&boss, "grant-admin", &jun).await.is(303);
    act(&boss, "suspend", &jun).await.is(303);
    act(&boss, "revoke-admin", &boss).await.is(422).says("last admin");
    act(&boss, "revoke-admin", &jun).await.is(303);
    act(&boss, "grant-admin", &jun).await.is(422).says("Lift the suspension");

    for _ in 0..2 {
        act(&boss, "grant-admin", &mina).await.redirects_to("/admin/players/2");
    }
    act(&boss, "revoke-admin", &boss).await.redirects_to("/");
    boss.get("/admin").await.is(403);
    let log = mina.get("/admin/log").await.texts(".records li p");
    let latest = ["No longer an admin: boss", "Made an admin: mina", "No longer an admin: jun"];
    assert_eq!(log[..3], latest);
    boss.post("/accounts/delete", &[]).await.is(303);
    act(&mina, "grant-admin", &boss).await.is(404);
}

#[tokio::test]
async fn a_guest_can_be_made_an_admin_only_after_setting_a_password() {
    let site = Site::start().await;
    let boss = site.admin().await;
    let guest = Tournament::create(&boss, &[]).await.guest(&site, "mina").await;
    act(&boss, "grant-admin", &guest).await.is(422).says("A guest has no password");
    assert!(site.refusal(&["admin", "grant", "mina"]).contains("is a guest"));
    assert_eq!(site.db.texts("SELECT name FROM players WHERE is_admin").await, ["boss"]);

    let link = site.manage(&["admin", "reset-link", "mina"]);
    let link = url::Url::parse(link.trim()).unwrap();
    guest
        .post(link.path(), &[("password", PASSWORD), ("password_confirm", PASSWORD)])
        .await
        .is(303);
    act(&boss, "grant-admin", &guest).await.is(303);
    guest.get("/admin").await.is(200);
}

#[tokio::test]
async fn of_two_admins_who_go_at_once_one_remains() {
    let site = Cluster::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let races =
        [(&jun, "revoke-admin", &mina), (&mina, "revoke-admin", &jun), (&jun, "suspend", &mina)];
    for (minas_target, juns_verb, juns_target) in races {
        site.manage(&["admin", "grant", "mina"]);
        site.manage(&["admin", "grant", "jun"]);
        tokio::join!(act(&mina, "revoke-admin", minas_target), act(&jun, juns_verb, juns_target));
        let sql = "SELECT count(*) FROM players WHERE is_admin AND status = 'ACTIVE'";
        assert_eq!(site.db.number(sql).await, 1, "{juns_verb}");
    }
}

#[tokio::test]
async fn only_an_admin_changes_a_locked_name() {
    let site = Site::start().await;
    let (admin, [mina]) = (site.admin().await, site.players(["mina"]).await);
    let rename = async || mina.post("/accounts/name", &[("username", "rude")]).await;
    act(&admin, "lock-name", &mina).await.is(303);
    admin.post("/admin/players/2", &[("username", "김민아")]).await.is(303);
    rename().await.is(422).says("has locked your name");
    let settings = mina.get("/accounts/settings").await;
    assert!(!settings.says("김민아").says("has locked your name").has("[name=username]"));
    assert_eq!(mina.get("/accounts/export").await.json()["account"]["name_locked"], true);

    act(&admin, "unlock-name", &mina).await.is(303);
    rename().await.is(303);
    admin.get("/admin/log").await.says("Name locked: rude").says("Name unlocked: rude");
    act(&admin, "lock-name", &mina).await.is(303);
    mina.post("/accounts/delete", &[]).await.is(303);
    assert_eq!(site.db.number("SELECT count(*) FROM players WHERE name_locked").await, 0);
}
