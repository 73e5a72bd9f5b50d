//! Access that was taken away after a backup stays away when it is restored.

use crate::{
    social,
    support::{Client, PASSWORD, Site, Tournament},
};

const NEW_PASSWORD: &str = "ivory and gold";

/// Makes `before.db`, and then takes access away from each of five players, and closes sign-up.
async fn take_access_away(site: &Site) -> (Client, [Client; 5]) {
    let boss = site.admin().await;
    let players = site.players(["leaver", "careful", "helper", "cheat", "traveller"]).await;
    site.manage(&["admin", "grant", "helper"]);
    site.manage(&["backup", "before.db"]);
    let old_cookies = players.each_ref().map(Client::copied);

    let [leaver, careful, helper, cheat, traveller] = players;
    leaver.post("/accounts/delete", &[]).await.is(303);
    let form = [
        ("old_password", PASSWORD),
        ("password", NEW_PASSWORD),
        ("password_confirm", NEW_PASSWORD),
    ];
    careful.post("/accounts/password", &form).await.is(303);
    boss.post(&format!("/admin/players/{}/revoke-admin", helper.id), &[]).await.is(303);
    boss.post(&format!("/admin/players/{}/suspend", cheat.id), &[]).await.is(303);
    traveller.post("/accounts/logout-everywhere", &[]).await.is(303);
    boss.post("/admin/signup", &[("signup", "closed")]).await.is(303);
    (boss, old_cookies)
}

#[tokio::test]
async fn a_restore_keeps_access_away_and_lists_it_also_after_another_restore() {
    let mut site = Site::start().await;
    let (boss, [leaver, careful, helper, cheat, traveller]) = take_access_away(&site).await;
    for _ in 0..2 {
        let printed = site.restore(&["before.db"]).await;
        let lines = [
            "stay deleted: 1",
            "passwords kept: careful",
            "an admin: helper",
            "suspended: cheat",
            "Logins ended: 4",
            "Sign-up is: closed",
        ];
        assert!(lines.iter().all(|line| printed.contains(line)), "{printed}");
        for browser in [&leaver, &careful, &cheat, &traveller] {
            assert_eq!(browser.me().await, None);
        }
        helper.get("/admin").await.is(403);
        boss.get("/admin").await.is(200);
        for (name, password, status) in [
            ("leaver", PASSWORD, 422),
            ("careful", PASSWORD, 422),
            ("careful", NEW_PASSWORD, 303),
            ("cheat", PASSWORD, 403),
        ] {
            site.visitor().log_in(name, password).await.is(status);
        }
        site.visitor().sign_up("stranger").await.is(403);
    }
}

#[tokio::test]
async fn an_exact_restore_undoes_all_of_that() {
    let mut site = Site::start().await;
    let (_, old_cookies) = take_access_away(&site).await;
    site.restore(&["before.db", "--exact"]).await;
    for browser in &old_cookies {
        assert_eq!(browser.me().await, Some(browser.id));
    }
    old_cookies[2].get("/admin").await.is(200);
    site.visitor().log_in("careful", PASSWORD).await.is(303);
    site.visitor().sign_up("stranger").await.is(303);
}

#[tokio::test]
async fn unlinked_providers_revoked_invitations_blocks_locks_and_removals_are_carried_over() {
    let (mut site, _fakes) = social::start(&[]).await;
    let (boss, [mina, rude]) = (site.admin().await, site.players(["mina", "rude"]).await);
    mina.link("kakao", "7").await.is(303);
    boss.post("/admin/signup", &[("signup", "invitation")]).await;
    let invitation = boss.follow(&boss.post("/admin/invitations", &[]).await).await.shared_link();
    let night = Tournament::create(&boss, &[("keep", "on")]).await;
    let guest = night.guest(&site, "guest").await;
    site.manage(&["backup", "before.db"]);

    mina.post("/auth/kakao/unlink", &[]).await.is(303);
    mina.link("naver", "8").await.is(303);
    mina.post(&format!("/players/{}/block", rude.id), &[]).await.is(303);
    boss.post("/admin/invitations/1/revoke", &[]).await.is(303);
    boss.post(&format!("/admin/players/{}", rude.id), &[("username", "polite")]).await.is(303);
    boss.post(&format!("/admin/players/{}/lock-name", rude.id), &[]).await.is(303);
    night.press(&format!("players/{}/remove", guest.id)).await;
    night.press("close").await;
    site.restore(&["before.db"]).await;

    site.visitor().log_in_with("kakao", "7").await.is(403);
    site.visitor().log_in_with("naver", "8").await.redirects_to("/");
    site.visitor().get(&invitation).await.is(403);
    rude.try_attack(&mina.id.to_string()).await.is(422);
    rude.post("/accounts/name", &[("username", "rude")]).await.is(422).says("polite");
    guest.get(&night.path).await.is(403);
    guest
        .post("/accounts/password", &[("password", PASSWORD), ("password_confirm", PASSWORD)])
        .await
        .is(403);
    site.visitor().get(&night.door).await.is(403);
}

#[tokio::test]
async fn nothing_is_carried_over_from_another_site_or_from_an_older_copy() {
    let (mut other, mut site) = (Site::start().await, Site::on_sqlite().await);
    take_access_away(&other).await;
    let (_, [mina]) = (site.admin().await, site.players(["mina"]).await);
    site.manage(&["backup", "older.db"]);
    let form = [
        ("old_password", PASSWORD),
        ("password", NEW_PASSWORD),
        ("password_confirm", NEW_PASSWORD),
    ];
    mina.post("/accounts/password", &form).await.is(303);
    site.players(["jun"]).await;
    site.manage(&["backup", "newer.db"]);

    let newer = site.path("newer.db");
    site.lose_database().await;
    site.manage(&["restore", "older.db"]);
    for target in [&mut other, &mut site] {
        assert!(target.restore(&[newer.to_str().unwrap()]).await.contains("in doubt"));
        target.visitor().log_in("mina", NEW_PASSWORD).await.is(303);
        target.visitor().sign_up("sora").await.is(303);
    }
}

#[tokio::test]
async fn a_second_restore_brings_back_no_older_password_and_says_what_it_cannot_know() {
    let mut site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    site.manage(&["backup", "monday.db"]);
    let form = [
        ("old_password", PASSWORD),
        ("password", NEW_PASSWORD),
        ("password_confirm", NEW_PASSWORD),
    ];
    mina.post("/accounts/password", &form).await.is(303);
    site.players(["jun"]).await;
    site.manage(&["backup", "wednesday.db"]);

    site.restore(&["monday.db", "--exact"]).await;
    assert!(site.restore(&["wednesday.db"]).await.contains("first undo that"));
    site.visitor().log_in("mina", NEW_PASSWORD).await.is(303);
}

#[tokio::test]
async fn the_code_of_a_tournament_that_has_ended_since_lets_nobody_in() {
    let mut site = Site::start().await;
    let night = Tournament::create(&site.admin().await, &[("keep", "on")]).await;
    site.manage(&["backup", "before.db"]);
    night.press("cancel").await;
    assert!(site.restore(&["before.db"]).await.contains("door is closed: Club night"));
    site.visitor().post(&night.door, &[("username", "stranger")]).await.is(403);
}
