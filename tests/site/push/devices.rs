//! Turning devices on and off, what ends their alerts, and what is kept about them.

use serde_json::json;

use super::{Club, DEVICES, EVERY_KIND, PAGE, first_device, site_with_service};
use crate::{
    audits::assert_each_is_found,
    support::{
        Client, DAY, MINUTE, PASSWORD, Site, eventually,
        push_service::{PushService, Reply},
    },
};

async fn another_browser(site: &Site, name: &str) -> Client {
    let browser = site.visitor();
    browser.log_in(name, PASSWORD).await.is(303);
    browser
}

#[tokio::test]
async fn the_page_lists_my_devices_and_only_i_can_test_or_remove_them() {
    let club @ Club { mina, jun, phone, .. } = &Club::new().await;
    assert!(mina.get("/accounts/settings").await.has("a[href='/accounts/alerts']"));
    let agent = "Mozilla/5.0 (Linux; Android 14) Chrome/130.0 Mobile Safari/537.36";
    let tablet = another_browser(&club.site, "mina").await.with("user-agent", agent);
    club.service.turn_on(&tablet).await;
    let page = tablet.get(PAGE).await;
    assert_eq!(
        page.texts("[data-device] > p[id]"),
        ["Unknown browser", "Android · Chrome This device"]
    );
    assert!(!page.body.contains(&phone.endpoint));

    let device = first_device(mina).await;
    jun.follow(&jun.end(&device, "test").await).await.says("no longer");
    jun.end(&device, "remove").await.redirects_to(PAGE);
    phone.assert_silent();
    tablet.follow(&tablet.end(&device, "test").await).await.says("on its way");
    assert_eq!(
        phone.take_one().text_and_path(),
        ("This is a test. Alerts reach this device.", PAGE)
    );
    tablet.end(&device, "remove").await.redirects_to(PAGE);
    jun.attack(mina).await;
    club.pass(MINUTE).await;
    phone.assert_silent();
}

#[tokio::test]
async fn the_test_button_says_what_the_service_answered_and_has_a_limit() {
    let club @ Club { mina, .. } = &Club::new().await;
    for (status, words) in [(403, "refused the test"), (503, "Try again later"), (410, "no longer")]
    {
        club.service.turn_on(mina).await.reply_with(Reply::Status(status));
        mina.follow(&mina.end(&first_device(mina).await, "test").await).await.says(words);
    }
    let phone = club.service.turn_on(mina).await;
    let device = first_device(mina).await;
    let mut sent = 0;
    while mina.end(&device, "test").await.status == 303 {
        sent += 1;
        assert!(sent < 20);
    }
    assert!(sent >= 7 && phone.take().len() == sent);
}

#[tokio::test]
async fn a_bad_subscription_or_an_eleventh_device_is_refused() {
    let club @ Club { jun, .. } = &Club::new().await;
    let subscription = club.service.subscribe(jun).await;
    let off_the_curve = format!("BA{}", "A".repeat(85));
    let cases = [
        ("endpoint", "", "does not know"),
        ("p256dh", "AAAA", "keys that cannot be used"),
        ("p256dh", &off_the_curve, "keys that cannot be used"),
        ("auth", "AAAA", "keys that cannot be used"),
        ("auth", "열쇠", "keys that cannot be used"),
    ];
    for (field, value, words) in cases {
        let form = [&subscription.form()[..], &[(field, value)]].concat();
        jun.post(DEVICES, &form).await.is(422).says(words);
    }
    for _ in 0..10 {
        club.service.turn_on(&another_browser(&club.site, "jun").await).await;
    }
    let refused = jun.post(DEVICES, &subscription.form()).await;
    assert_eq!(refused.is(422).says("10 devices at most").texts("[data-device]").len(), 10);
}

#[tokio::test]
async fn a_subscription_belongs_to_the_latest_login_that_sent_it() {
    let club @ Club { mina, jun, phone, .. } = &Club::new().await;
    let form = [&phone.form()[..], &[("next", "/games")]].concat();
    jun.post(DEVICES, &form).await.redirects_to("/games");
    assert!(!mina.get(PAGE).await.has("[data-device]"));
    let game = mina.attack(jun).await;
    jun.attack(mina).await;
    club.pass(MINUTE).await;
    assert_eq!(phone.take_one().text_and_path().1, game);
}

#[tokio::test]
async fn a_renewed_subscription_misses_nothing_and_never_adds_a_device() {
    let club @ Club { mina, jun, phone, .. } = &Club::new().await;
    let renewed = club.service.subscribe(mina).await;
    let game = jun.attack(mina).await;
    let form = [&renewed.form()[..], &[("renewal", "on")]].concat();
    mina.post(DEVICES, &form).await.is(303);
    jun.post(DEVICES, &form).await.is(404);
    club.pass(MINUTE).await;
    assert_eq!(renewed.take_one().text_and_path().1, game);
    phone.assert_silent();
}

#[tokio::test]
async fn whatever_ends_a_login_ends_its_alerts() {
    let club @ Club { jun, site, .. } = &Club::new().await;
    let admin = site.admin().await;
    let new_password = [("password", "ivory and gold"), ("password_confirm", "ivory and gold")];
    for way in ["logout", "everywhere", "other account", "password", "reset", "suspend", "delete"] {
        let [player] = site.players([way]).await;
        let (phone, laptop) =
            (club.service.turn_on(&player).await, another_browser(site, way).await);
        // This alert is due once the player has been away for a while.
        jun.attack(&player).await;
        let admin_page = format!("/admin/players/{}", player.id);
        let answer = match way {
            "logout" => player.post("/accounts/logout", &[]).await,
            "everywhere" => laptop.post("/accounts/logout-everywhere", &[]).await,
            "other account" => player.log_in("jun", PASSWORD).await,
            "password" => {
                let form = [&new_password[..], &[("old_password", PASSWORD)]].concat();
                laptop.post("/accounts/password", &form).await
            }
            "reset" => {
                let link = admin.end(&admin_page, "reset-link").await.shared_link();
                site.visitor().post(&link, &new_password).await
            }
            "suspend" => admin.end(&admin_page, "suspend").await,
            _ => laptop.post("/accounts/delete", &[]).await,
        };
        answer.is(303);
        let left = format!("SELECT count(*) FROM push_devices WHERE player_id = {}", player.id);
        assert_eq!(site.db.number(left).await, 0, "{way}");
        club.pass(MINUTE).await;
        phone.assert_silent();
    }
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_login_that_has_run_out_gets_no_alert() {
    let club @ Club { mina, jun, phone, .. } = &Club::new().await;
    club.site.db.execute("UPDATE logins SET expires_at = 1 WHERE player_id = 1").await;
    jun.attack(mina).await;
    club.pass(0).await;
    club.clock.advance(DAY);
    eventually("the device is erased", async || !club.has_phone().await).await;
    phone.assert_silent();
}

#[tokio::test]
async fn the_device_that_changes_the_password_keeps_its_alerts() {
    let club @ Club { mina, jun, phone, .. } = &Club::new().await;
    let new = "ivory and gold";
    let form = [("old_password", PASSWORD), ("password", new), ("password_confirm", new)];
    mina.post("/accounts/password", &form).await.is(303);
    let game = jun.attack(mina).await;
    club.pass(MINUTE).await;
    assert_eq!(phone.take_one().text_and_path().1, game);
}

#[tokio::test]
async fn a_new_login_of_the_same_player_keeps_the_device() {
    let (site, service) = site_with_service().await;
    let [mina, _] = site.players(["mina", "jun"]).await;
    let phone = service.turn_on(&mina).await;
    let device = first_device(&mina).await;
    for path in ["/accounts/login?again=1", "/accounts/login"] {
        let old_login = mina.copied();
        mina.post(path, &[("username", "mina"), ("password", PASSWORD)]).await.is(303);
        assert_eq!(old_login.me().await, None);
        assert!(mina.get(PAGE).await.has("[data-registered]"), "{path}");
        mina.end(&device, "test").await.is(303);
        phone.take_one();
    }
    assert_eq!(mina.get(DEVICES).await.json(), json!({ "this_device": true }));
    site.manage(&["check"]);
    mina.log_in("jun", PASSWORD).await.is(303);
    assert_eq!(mina.get(DEVICES).await.json(), json!({ "this_device": false }));
}

#[tokio::test]
async fn logging_in_again_through_a_provider_keeps_the_device() {
    let (site, _fakes) = crate::social::start(&[]).await;
    let mut mina = site.visitor();
    mina.sign_up_with("google", "1", "mina").await;
    // Nothing is sent, so any push service can take the subscription.
    PushService::start(&site.new_clock()).await.turn_on(&mina).await;
    let (old_login, again) = (mina.copied(), mina.get("/accounts/login?again=1").await);
    mina.come_through(&again.attribute(".google", "href"), &[("id", "1")]).await.is(303);
    assert_eq!(old_login.me().await, None);
    assert!(mina.get(PAGE).await.has("[data-registered]"));
}

#[tokio::test]
async fn an_alert_that_was_waiting_still_comes_after_a_new_login() {
    let club @ Club { mina, jun, phone, .. } = &Club::new().await;
    mina.get("/").await.is(200);
    let game = jun.attack(mina).await;
    mina.log_in("mina", PASSWORD).await.is(303);
    club.pass(MINUTE).await;
    assert_eq!(phone.take_one().text_and_path().1, game);
}

#[tokio::test]
async fn a_restore_brings_back_no_device_that_was_turned_off_and_repeats_no_alert() {
    let mut club = Club::on(Site::on(None, &[])).await;
    let tablet = another_browser(&club.site, "mina").await;
    let logged_out = club.service.turn_on(&tablet).await;
    club.phone.reply_with(Reply::WithHeader(503, "retry-after", "600".into()));
    logged_out.reply_with(Reply::WithHeader(503, "retry-after", "600".into()));
    club.jun.attack(&club.mina).await;
    club.pass(MINUTE).await;
    club.site.manage(&["backup", "copy.db"]);
    club.pass(10 * MINUTE).await;
    assert_eq!((club.phone.take().len(), logged_out.take().len()), (2, 2));
    tablet.post("/accounts/logout", &[]).await.is(303);

    club.site.kill();
    club.site.manage(&["restore", "copy.db"]);
    club.site.run_on(&club.clock).await;
    club.pass(MINUTE).await;
    club.phone.assert_silent();
    let game = club.jun.attack(&club.mina).await;
    club.pass(MINUTE).await;
    assert_eq!(club.phone.take_one().text_and_path().1, game);
    logged_out.assert_silent();
}

#[tokio::test]
async fn export_check_privacy_and_deletion_cover_alerts() {
    let club @ Club { mina, phone, site, .. } = &Club::new().await;
    let quiet = [("quiet", "on"), ("quiet_from", "22"), ("quiet_until", "7")];
    mina.post(PAGE, &[&EVERY_KIND[1..], &quiet].concat()).await.is(303);
    let export = mina.get("/accounts/export").await;
    let alerts = &export.json()["alerts"];
    let preferences = json!({
        "challenges": false, "turns": true, "results": true, "deadlines": true, "tournaments": true,
        "quiet_from": 22, "quiet_until": 7,
    });
    assert_eq!(alerts["preferences"], preferences);
    assert_eq!(alerts["devices"][0]["push_service"], "fcm.googleapis.com");
    assert!(phone.form().iter().all(|(_, credential)| !export.body.contains(credential)));
    mina.get("/privacy").await.says("push address").says("cannot read the alert");

    let cases = [
        (
            "UPDATE push_devices SET player_id = 2 WHERE id = 1",
            "without a login of their player: 1",
            "UPDATE push_devices SET player_id = 1 WHERE id = 1",
        ),
        (
            "UPDATE push_devices SET last_event = 9 WHERE id = 1",
            "ahead of their player's events: 1",
            "UPDATE push_devices SET last_event = 0 WHERE id = 1",
        ),
    ];
    assert_each_is_found(site, &cases).await;
    mina.post("/accounts/delete", &[("password", PASSWORD)]).await.is(303);
    assert!(!club.has_phone().await);
    let left_over = (
        "INSERT INTO push_preferences VALUES (1, TRUE, TRUE, TRUE, TRUE, TRUE, NULL, NULL)",
        "alert settings of deleted players: 1",
        "DELETE FROM push_preferences",
    );
    assert_each_is_found(site, &[left_over]).await;
}

#[tokio::test]
async fn the_offer_is_only_on_pages_where_the_player_waits_for_someone() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    for path in ["/", "/games", "/games/attack", "/accounts/settings"] {
        assert!(!mina.get(path).await.has("#alerts-offer"), "{path}");
    }
    for game in [mina.attack(&jun).await, mina.challenge(jun.id).await] {
        assert!(mina.get(&game).await.has("#alerts-offer a[href^='/accounts/alerts?next=']"));
        assert!(!jun.get(&game).await.has("#alerts-offer"));
    }
}

#[tokio::test]
async fn a_browser_inside_an_app_is_told_why_it_cannot_get_alerts() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    let page = mina.with("user-agent", "Mozilla/5.0 (iPhone) KAKAOTALK 10.8.0").get(PAGE).await;
    page.says("inside this app cannot");
    assert!(page.has("a[href^='kakaotalk://']") && !page.has("#this-device form"));
}
