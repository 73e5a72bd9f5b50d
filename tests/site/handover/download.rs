//! `POST /admin/backup`.

use std::fs;

use super::download;
use crate::support::{BrowserKeys, CASINO, Database, Form, MINUTE, Night, PASSWORD, Site};

/// Each gives one secret of the running site.
const SECRET_BYTES: [&str; 12] = [
    "SELECT seed FROM duels WHERE defender_card IS NULL ORDER BY match_id LIMIT 1",
    "SELECT seed FROM duels ORDER BY match_id DESC LIMIT 1",
    "SELECT seed FROM bluffs ORDER BY match_id LIMIT 1",
    "SELECT seal FROM bluff_rounds WHERE defender_card IS NULL LIMIT 1",
    "SELECT seed FROM hands LIMIT 1",
    "SELECT id_hash FROM logins LIMIT 1",
    "SELECT token_hash FROM password_resets",
    "SELECT token_hash FROM seat_links",
    "SELECT pkcs8 FROM push_keys",
    "SELECT auth_secret FROM push_devices",
    "SELECT form_hash FROM sent_forms LIMIT 1",
    "SELECT fingerprint FROM duels WHERE defender_card IS NULL ORDER BY match_id LIMIT 1",
];
const SECRET_TEXTS: [&str; 5] = [
    "SELECT link_token FROM matches WHERE link_token IS NOT NULL",
    "SELECT token FROM invitations",
    "SELECT browser_secret FROM site",
    "SELECT endpoint FROM push_devices",
    "SELECT state FROM blackjack_seats",
];

fn holds(file: &[u8], part: &[u8]) -> bool {
    file.windows(part.len()).any(|window| window == part)
}

#[tokio::test]
async fn no_byte_of_the_file_gives_a_secret_away_and_the_site_plays_on() {
    let night = Night::new(&[("game", "duel"), ("move_seconds", "120")]).await;
    let (site, admin) = (&night.site, &night.host);
    let [mina, jun] = site.players(["mina", "jun"]).await;
    mina.duel(&jun).await;
    let (duel, bluff) = (mina.attack(&jun).await, mina.deal_with(&jun).await);
    for player in [&jun, &mina, &mina] {
        player.move_lowest(&bluff).await;
    }
    mina.make_link().await;
    site.stack(&mina, "casino", 1000, "5 9 6 8").await;
    mina.sit(CASINO, "10").await;
    let [p256dh, auth] = BrowserKeys::random().encoded();
    let device =
        [("endpoint", "https://fcm.googleapis.com/1"), ("p256dh", &p256dh), ("auth", &auth)];
    mina.get("/accounts/alerts").await.is(200);
    mina.post("/accounts/alerts/devices", &device).await.is(303);
    let [first, second] = night.guests(["sora", "dain"]).await;
    night.press("start").await.is(200);
    night.next_game(5, &[&first, &second]).await;
    admin.end(&format!("{}/players/{}", night.path, first.id), "seat-link").await.is(200);
    admin.post(&format!("/admin/players/{}/reset-link", jun.id), &[]).await.is(200);
    let form = Form::on(admin, "/admin/invitations", "/admin/invitations", &[]).await;
    form.send().await.is(303);

    let mut secrets = Vec::new();
    for sql in SECRET_BYTES {
        secrets.push((sql, site.db.bytes(sql).await));
    }
    for sql in SECRET_TEXTS {
        secrets.push((sql, site.db.texts(sql).await.remove(0).into_bytes()));
    }
    let file = download(admin).await;
    site.manage(&["backup", "whole.db"]);
    let whole = fs::read(site.path("whole.db")).unwrap();
    for (sql, secret) in secrets {
        assert!(holds(&whole, &secret) && !holds(&file, &secret), "{sql}");
    }

    let mut elsewhere = Site::prepare(&[]).await;
    fs::write(elsewhere.path("site.db"), file).unwrap();
    let copy = Database::at(format!("sqlite://{}", elsewhere.path("site.db").display()));
    for hidden in [
        "duels WHERE defender_card IS NULL AND coalesce(rule, salt, attacker_card, defender_hand) IS NOT NULL",
        "bluff_rounds WHERE defender_card IS NULL",
        "blackjack_seats WHERE state LIKE '%\"round\":{%'",
    ] {
        assert_eq!(copy.number(format!("SELECT count(*) FROM {hidden}")).await, 0, "{hidden}");
    }
    elsewhere.restore(&["site.db", "--exact"]).await;
    let moved = elsewhere.visitor();
    moved.log_in("mina", PASSWORD).await.is(303);
    for game in [&duel, &bluff] {
        assert_eq!(moved.status(game).await["status"], "CANCELLED");
        moved.get(game).await.is(200);
    }
    assert_eq!(moved.get(CASINO).await.balance(), 1000);

    jun.counter(&duel).await.is(303);
    assert_eq!(mina.play_out(&jun, &bluff).await["status"], "FINISHED");
    assert!(site.backups().iter().all(|name| !name.starts_with(".partial")));
    site.manage(&["check"]);
}

#[tokio::test]
async fn it_takes_the_password_or_a_recent_login_and_is_logged() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let admin = site.admin().await;
    let downloads =
        async || admin.get("/admin/log").await.body.matches("Downloaded the site").count();
    assert!(!admin.get("/admin/backup").await.has("[name=password]"));
    download(&admin).await;
    admin.post("/admin/backup", &[("password", "a wrong guess")]).await.is(422);

    clock.advance(11 * MINUTE);
    assert!(admin.get("/admin/backup").await.has("[name=password]"));
    admin.post("/admin/backup", &[]).await.is(422).says("password");
    assert_eq!(downloads().await, 1);
    let file = admin.post("/admin/backup", &[("password", PASSWORD)]).await;
    assert!(file.is(200).body.starts_with("SQLite format 3"));
    assert_eq!(downloads().await, 2);
}
