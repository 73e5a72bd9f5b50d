//! Every form of the site, sent twice. It acts once, and the player ends where one tap would lead.

mod forms;

use std::{path::Path, sync::Arc};

use forms::open_form;
use regex::Regex;

use crate::{
    roles, social,
    support::{BrowserKeys, CASINO, Database, Form, MINUTE, PASSWORD, Page, Site, read_each},
};

/// The status, the page that comes next, and the notice on it.
fn outcome(page: &Page) -> (u16, &str, Option<&str>) {
    let mut cookies = page.headers.get_all("set-cookie").iter().map(|line| line.to_str().unwrap());
    let notice = cookies.find(|cookie| cookie.starts_with("notice") && !cookie.contains("=;"));
    (page.status, page.header("location"), notice)
}

/// A number that rises with the work of any form.
async fn rows_written(site: &Site) -> i64 {
    let tables = ["players", "matches", "events", "invitations", "admin_actions", "tournaments"];
    let counts = tables.map(|table| format!("(SELECT count(*) FROM {table})"));
    site.db.number(format!("SELECT {}", counts.join(" + "))).await
}

#[test]
fn every_post_form_in_the_templates_has_a_form_id() {
    let form = Regex::new(r#"(?s)<form [^>]*method="post".*?</form>"#).unwrap();
    let mut forms = 0;
    for (path, text) in read_each(Path::new("templates")) {
        // An upload is not read in advance, and a second one finds the site no longer empty.
        for found in form.find_iter(&text).filter(|found| !found.as_str().contains("multipart")) {
            assert!(found.as_str().contains("form_id()"), "{path:?}: {}", found.as_str());
            forms += 1;
        }
    }
    assert!(forms > 20);
}

#[tokio::test]
async fn every_form_that_is_sent_twice_acts_once_and_answers_alike() {
    let (site, _fakes) = social::start(&[]).await;
    let admin = site.admin().await;
    for (take, route) in (1..).zip(roles::post_routes()) {
        let Some(form) = open_form(&site, &admin, route, take).await else { continue };
        // Each copy is the browser as it was before any answer, which is what a second tap sends.
        let [first, second, late] = [(); 3].map(|()| form.browser.copied());
        let taps = tokio::join!(form.send_from(&first), form.send_from(&second));
        let expected = outcome(&taps.0);
        assert!([200, 303].contains(&expected.0), "{route}: {}", expected.0);
        assert!(!expected.1.starts_with("/accounts/login"), "{route}");
        let notice = expected.2.unwrap_or_default();
        assert!(!notice.contains("already") && !notice.contains("moved-on"), "{route}");
        assert_eq!(outcome(&taps.1), expected, "{route}, at once");

        let rows = rows_written(&site).await;
        assert_eq!(outcome(&form.send_from(&late).await), expected, "{route}, later");
        assert_eq!(
            outcome(&form.send_from(&first).await),
            expected,
            "{route}, with the new cookies"
        );
        assert_eq!(rows_written(&site).await, rows, "{route}");
        let ends_logged_out = route.starts_with("/accounts/logout") || route == "/accounts/delete";
        for tap in [first, second, late] {
            assert_eq!(!tap.get("/how-to-play").await.has("[data-me]"), ends_logged_out, "{route}");
        }
    }
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_double_tap_takes_an_invitations_last_seat_once() {
    let site = Site::start().await;
    let admin = site.admin().await;
    admin.post("/admin/signup", &[("signup", "invitation")]).await.is(303);
    let made = admin.post("/admin/invitations", &[("uses", "1")]).await;
    let link = admin.follow(&made).await.shared_link();
    let typed = [("username", "mina"), ("password", PASSWORD), ("password_confirm", PASSWORD)];
    let form = Form::on(&site.visitor(), &link, "/accounts/signup", &typed).await;
    let (first, second) = (site.visitor(), site.visitor());
    tokio::join!(form.send_from(&first), form.send_from(&second));
    assert_eq!((first.me().await, second.me().await), (Some(2), Some(2)));
}

#[tokio::test]
async fn alerts_stay_on_when_a_change_of_password_is_sent_twice() {
    let site = Site::start().await;
    let form = open_form(&site, &site.admin().await, "/accounts/password", 1).await.unwrap();
    let (devices, [p256dh, auth]) = ("/accounts/alerts/devices", BrowserKeys::random().encoded());
    let keys = [("endpoint", "https://fcm.googleapis.com/1"), ("p256dh", &p256dh), ("auth", &auth)];
    form.browser.post(devices, &keys).await.is(303);
    form.send_from(&form.browser.copied()).await.is(303);
    form.send().await.is(303);
    assert_eq!(form.browser.get(devices).await.json()["this_device"], true);
}

#[tokio::test]
async fn a_reload_shows_the_same_reset_link_but_only_to_the_same_login() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let admin = site.admin().await;
    let form = open_form(&site, &admin, "/admin/players/{id}/reset-link", 1).await.unwrap();
    let link = form.send_from(&admin).await.shared_link();
    clock.advance(60 * MINUTE);
    assert_eq!(form.send_from(&admin).await.shared_link(), link);
    site.visitor().get(&link).await.is(200);

    admin.post(&form.action.replace("reset-link", "revoke-reset-link"), &[]).await.is(303);
    assert_ne!(form.send_from(&admin).await.shared_link(), link);
    site.visitor().get(&link).await.is(404);

    site.manage(&["admin", "revoke", "boss"]);
    form.send_from(&admin).await.is(403);
    site.manage(&["admin", "grant", "boss"]);
    admin.copied().post("/accounts/logout-everywhere", &[]).await.is(303);
    assert!(form.send_from(&admin).await.location().starts_with("/accounts/login"));
}

#[tokio::test]
async fn an_old_tab_can_do_again_what_another_tab_has_undone() {
    let site = Site::start().await;
    let [mina, _] = site.players(["mina", "jun"]).await;
    let block = Form::on(&mina, "/players/2", "/players/2/block", &[]).await;
    block.send_from(&mina).await.is(303);
    Form::on(&mina, "/players/2", "/players/2/unblock", &[]).await.send_from(&mina).await.is(303);
    block.send_from(&mina).await.is(303);
    mina.get("/players/2").await.says("You have blocked");
}

#[tokio::test]
async fn repeating_a_form_lets_nobody_in() {
    let (site, _fakes) = social::start(&[]).await;
    let admin = site.admin().await;
    for (take, route) in
        (1..).zip(["/accounts/login", "/accounts/reset/{token}", "/accounts/password"])
    {
        let form = open_form(&site, &admin, route, take).await.unwrap();
        let (owner, thief) = (form.browser.copied(), form.browser.copied());
        form.send_from(&owner).await.is(303);
        form.send_from(&thief.with("sec-fetch-site", "cross-site")).await.is(403);
        owner.post("/accounts/logout-everywhere", &[]).await.is(303);
        form.send_from(&thief).await;
        assert_eq!(thief.me().await, None, "{route}");
    }
    let form = open_form(&site, &admin, "/auth/{provider}/name", 9).await.unwrap();
    form.send_from(&form.browser).await.is(303);
    let stranger = site.visitor();
    form.send_from(&stranger).await.is(400);
    assert_eq!(stranger.me().await, None);
}

#[tokio::test]
async fn the_same_values_from_a_later_page_are_a_new_form() {
    let site = Site::start().await;
    let admin = site.admin().await;
    for count in 1..=3 {
        let form = Form::on(&admin, "/admin/invitations", "/admin/invitations", &[]).await;
        form.send_from(&admin).await.is(303);
        assert_eq!(site.db.number("SELECT count(*) FROM invitations").await, count);
    }
}

#[tokio::test]
async fn an_old_tab_does_not_act_for_the_account_that_has_logged_in_since() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let table = jun.get(CASINO).await.position();
    for (page, typed) in [(CASINO, [("bet", "500")]), ("/accounts/delete", [("password", "")])] {
        let old_tab = Form::on(&mina, page, page, &typed).await;
        old_tab.send_from(&jun).await.is(409).says("Another account has logged in");
    }
    assert_eq!(jun.get(CASINO).await.position(), table);
}

#[tokio::test]
async fn a_refused_form_is_tried_again() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let form =
        Form::on(&mina, "/accounts/settings", "/accounts/name", &[("username", "jun")]).await;
    form.send_from(&mina).await.is(422);
    jun.post("/accounts/name", &[("username", "sora")]).await.is(303);
    form.send_from(&mina).await.is(303);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_second_tap_may_reach_another_node() {
    let db = Arc::new(Database::postgres().await.expect("TEST_DATABASE_URL"));
    let [mut one, mut two] = [(); 2].map(|()| Site::on(Some(Arc::clone(&db)), &[]));
    tokio::join!(one.run(), two.run());
    let form = open_form(&one, &one.admin().await, "/accounts/password", 1).await.unwrap();
    let (here, there) = (form.browser.copied(), form.browser.copied().at(&two));
    let taps = tokio::join!(form.send_from(&here), form.send_from(&there));
    assert_eq!(outcome(taps.0.is(303)), outcome(&taps.1));
    assert!(there.me().await.is_some());
}
