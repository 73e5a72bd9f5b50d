//! A push service that refuses, delays or hangs, and a site that restarts or has two nodes.

use std::sync::Arc;

use tokio::sync::Notify;

use super::{Club, HOUR, PAGE, first_device};
use crate::support::{MINUTE, Site, eventually, push_service::Reply};

#[tokio::test]
async fn a_subscription_that_is_gone_is_dropped() {
    let club @ Club { mina, jun, .. } = &Club::new().await;
    for status in [404, 410] {
        let phone = club.service.turn_on(mina).await;
        phone.reply_with(Reply::Status(status));
        jun.attack(mina).await;
        club.pass(MINUTE).await;
        phone.take_one();
        assert!(!mina.get(PAGE).await.has("[data-device]"), "{status}");
    }
}

#[tokio::test]
async fn retry_after_is_honoured_as_seconds_and_as_a_date_even_across_a_restart() {
    let mut club = Club::new().await;
    for status in [429, 503] {
        let in_an_hour = club.clock.now().plus((HOUR + MINUTE).into()).timestamp();
        let wait = match status {
            429 => HOUR.to_string(),
            _ => in_an_hour.strftime("%a, %d %b %Y %H:%M:%S GMT").to_string(),
        };
        club.phone.reply_with(Reply::WithHeader(status, "retry-after", wait));
        club.jun.attack(&club.mina).await;
        club.pass(MINUTE).await;
        let refused = club.phone.take_one();

        club.site.run_on(&club.clock).await;
        let test = club.mina.end(&first_device(&club.mina).await, "test").await;
        club.mina.follow(&test).await.says("Try again later").says("did not get through");
        club.pass(55 * MINUTE).await;
        club.phone.assert_silent();
        club.pass(5 * MINUTE).await;
        assert_eq!(club.phone.take_one().text_and_path().1, refused.text_and_path().1);
    }
    assert!(!club.mina.get(PAGE).await.body.contains("did not get through"));
}

#[tokio::test]
async fn a_failing_service_is_tried_again_after_growing_pauses() {
    let club @ Club { mina, jun, phone, .. } = &Club::new().await;
    for status in [500, 502, 429, 408, 503] {
        phone.reply_with(Reply::Status(status));
    }
    let game = jun.attack(mina).await;
    for pause in [MINUTE, 30, MINUTE, 2 * MINUTE, 4 * MINUTE] {
        club.pass(pause).await;
        phone.take_one();
    }
    club.pass(4 * MINUTE).await;
    phone.assert_silent();
    club.pass(4 * MINUTE).await;
    assert_eq!(phone.take_one().text_and_path().1, game);
    club.pass(HOUR).await;
    phone.assert_silent();
}

#[tokio::test]
async fn a_refused_or_redirected_alert_is_given_up_and_the_device_stays() {
    let club @ Club { mina, jun, phone, .. } = &Club::new().await;
    let elsewhere = club.service.subscribe(jun).await;
    let address = elsewhere.endpoint.replace("https:/", &club.service.origin);
    let refusals = [400, 401, 403, 413].map(Reply::Status).into_iter();
    let redirects = [302, 307].map(|status| Reply::WithHeader(status, "location", address.clone()));
    for reply in refusals.chain(redirects) {
        phone.reply_with(reply);
        jun.attack(mina).await;
        club.pass(MINUTE).await;
        phone.take_one();
        club.pass(HOUR).await;
        phone.assert_silent();
    }
    elsewhere.assert_silent();
    mina.get(PAGE).await.says("did not get through");
}

#[tokio::test]
async fn a_slow_service_holds_up_no_move_and_no_other_device() {
    let club @ Club { mina, jun, phone, .. } = &Club::new().await;
    let gate = Arc::new(Notify::new());
    phone.reply_with(Reply::Held(Arc::clone(&gate)));
    let game = jun.attack(mina).await;
    club.clock.advance(5);
    phone.wait_for_one().await;
    // All of this happens while the request is open.
    let second = jun.attack(mina).await;
    jun.end(&game, "cancel").await.is(303);
    club.pass_with_claims(0, 1).await;
    phone.assert_silent();

    gate.notify_one();
    eventually("the delivery ends", async || club.has_claims(0).await).await;
    club.pass(MINUTE).await;
    assert_eq!(phone.take_one().text_and_path().1, second);
}

#[tokio::test]
async fn a_service_that_never_answers_is_given_up_on_and_tried_again() {
    let club @ Club { mina, jun, phone, .. } = &Club::new().await;
    phone.reply_with(Reply::Held(Arc::default()));
    let game = jun.attack(mina).await;
    club.pass(0).await;
    phone.take_one();
    assert_eq!(club.site.db.number("SELECT max(failures) FROM push_devices").await, 1);
    club.pass(MINUTE).await;
    assert_eq!(phone.take_one().text_and_path().1, game);
}

#[tokio::test]
async fn an_alert_that_was_under_way_when_the_site_stopped_is_sent_after_the_restart() {
    let mut club = Club::new().await;
    club.phone.reply_with(Reply::Held(Arc::default()));
    let game = club.jun.attack(&club.mina).await;
    club.phone.wait_for_one().await;
    club.site.run_on(&club.clock).await;
    club.clock.advance(MINUTE);
    // The fake also checks that the site's key is still the one that the browser subscribed with.
    assert_eq!(club.phone.wait_for_one().await.text_and_path().1, game);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn of_two_nodes_one_sends_each_alert_and_either_can_take_over() {
    let mut club = Club::new().await;
    let origin = [("TEST_PROVIDER_ORIGIN", &*club.service.origin)];
    let mut second = Site::on(Some(Arc::clone(&club.site.db)), &origin);
    second.run_on(&club.clock).await;
    let jun = club.jun.at(&second);
    for round in 0..8 {
        if round == 7 {
            club.site.kill();
        }
        let game = jun.attack(&club.mina).await;
        club.pass(MINUTE).await;
        assert_eq!(club.phone.take_one().text_and_path().1, game);
    }
}

#[tokio::test]
async fn the_sender_reaches_a_device_behind_hundreds_of_others() {
    let club @ Club { mina, jun, .. } = &Club::new().await;
    let sql = "INSERT INTO logins (id_hash, player_id, expires_at)
               WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 600)
               SELECT CAST(CAST(i AS TEXT) AS BYTES), 2, 9000000000 FROM n;
               INSERT INTO push_devices (player_id, login_hash, endpoint, public_key, auth_secret,
                                         site_origin, name, language, created_at, last_event, last_deadline)
               SELECT 2, l.id_hash, CAST(l.id_hash AS TEXT), d.public_key, d.auth_secret, '', '', 'en', 0, 99, 0
               FROM logins l, push_devices d WHERE l.expires_at = 9000000000 AND d.player_id = 1";
    let bytes = if club.site.db.url.starts_with("sqlite") { "BLOB" } else { "BYTEA" };
    club.site.db.execute(sql.replace("BYTES", bytes)).await;
    mina.end(&first_device(mina).await, "remove").await.is(303);
    let phone = club.service.turn_on(mina).await;
    let game = jun.attack(mina).await;
    club.clock.advance(MINUTE);
    assert_eq!(phone.wait_for_one().await.text_and_path().1, game);
}
