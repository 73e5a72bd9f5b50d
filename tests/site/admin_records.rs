//! What the admin pages say about invitations, names and older records.

use serde_json::json;

use crate::{
    admin::invite,
    support::{DAY, PASSWORD, Site},
};

#[tokio::test]
async fn a_new_invitation_says_when_sign_up_is_not_by_invitation() {
    let site = Site::start().await;
    let admin = site.admin().await;
    for (signup, words) in
        [("open", "sign-up is still open"), ("closed", "sign-up is still closed")]
    {
        admin.post("/admin/signup", &[("signup", signup)]).await.is(303);
        let page = admin.follow(&admin.post("/admin/invitations", &[]).await).await;
        assert!(page.texts(".notice")[0].contains(words));
        let switch = page.attribute("[type=hidden][name=signup]", "value");
        admin.post("/admin/signup", &[("signup", &switch)]).await.is(303);
        site.visitor().sign_up("mina").await.is(403).says("takes an invitation");
        site.visitor().get(&page.shared_link()).await.is(200);
    }
    let page = admin.follow(&admin.post("/admin/invitations", &[]).await).await;
    assert_eq!(page.texts(".notice"), ["The invitation is ready below."]);
    assert!(!page.has("[type=hidden][name=signup]"));
}

#[tokio::test]
async fn an_invitation_that_has_ended_says_how() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let admin = site.admin().await;
    let expired = invite(&admin, "5").await;
    clock.advance(4 * DAY);
    let (revoked, used) = (invite(&admin, "5").await, invite(&admin, "1").await);
    admin.post("/admin/invitations/2/revoke", &[]).await.is(303);
    let token = used.rsplit('=').next().unwrap();
    let form = [
        ("username", "mina"),
        ("password", PASSWORD),
        ("password_confirm", PASSWORD),
        ("invitation", token),
    ];
    site.visitor().post("/accounts/signup", &form).await.is(303);

    for (link, words) in [(expired, "has expired"), (revoked, "has revoked"), (used, "used up")] {
        site.visitor().get(&link).await.is(403).says(words);
    }
    let page = admin.get("/admin/invitations").await;
    let rows = page.texts(".records li");
    assert!(!page.has(".share") && rows.len() == 3, "{rows:?}");
    for (row, start) in rows.iter().zip(["Used up Used by 1 of 1", "Revoked on", "Expired on"]) {
        assert!(row.starts_with(start), "{row}");
    }
}

#[tokio::test]
async fn the_log_keeps_old_and_new_names_until_the_account_is_deleted() {
    let site = Site::start().await;
    let [player] = site.players(["rude"]).await;
    let admin = site.admin().await;
    admin.get("/admin/players/1").await.says("changes the name that the player logs in with");
    player.get("/accounts/settings").await.says("changes the name that you log in with");
    admin.post("/admin/players/1", &[("username", "polite")]).await.is(303);
    admin.post("/admin/players/1/reset-link", &[]).await.is(200);
    for _ in 0..2 {
        player.post("/accounts/name", &[("username", "rude")]).await.is(303);
    }

    let log = admin.get("/admin/log").await;
    assert_eq!(log.texts(".names"), ["polite → rude", "Name at the time: polite", "rude → polite"]);
    assert!(log.texts(".records small")[0].starts_with("By the player"));
    assert_eq!(log.texts(".name:not([translate=no])"), [""; 0]);
    let export = player.get("/accounts/export").await.json();
    let lines = export["account"]["admin_log"].as_array().unwrap().iter();
    let names: Vec<_> = lines.map(|line| [&line["old_name"], &line["new_name"]]).collect();
    assert_eq!(json!(names), json!([["rude", "polite"], ["polite", null], ["polite", "rude"]]));

    player.post("/accounts/delete", &[]).await.is(303);
    let log = admin.get("/admin/log").await;
    assert!(!log.body.contains("rude") && !log.body.contains("polite"));
    site.manage(&["check"]);
    site.db.execute("UPDATE admin_actions SET new_name = 'rude' WHERE player_id = 1").await;
    assert!(site.refusal(&["check"]).contains("name a deleted player"));
}

#[tokio::test]
async fn a_full_last_page_offers_no_older_one() {
    let mut site = Site::prepare_migrated(&[]).await;
    // With its 3 bluff matches, this makes 40.
    site.manage(&["demo", "--players", "5", "--games", "37", "--password", PASSWORD]);
    site.run().await;
    let admin = site.admin().await;
    for signup in ["closed", "open"].into_iter().cycle().take(59) {
        admin.post("/admin/signup", &[("signup", signup)]).await.is(303);
    }
    for (path, size) in [("/admin/games", 20), ("/admin/log", 30)] {
        let first = admin.get(path).await;
        let last = admin.get(&first.attribute("[rel=next]", "href")).await;
        assert_eq!([&first, &last].map(|page| page.texts(".records li").len()), [size; 2]);
        assert!(!last.has("[rel=next]"), "{path}");
    }
}
