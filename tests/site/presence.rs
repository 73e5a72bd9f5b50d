//! Who counts as here, and who is told.

use std::sync::Arc;

use cardduel::internal::Clock;
use futures_util::future::join_all;

use crate::{
    audits::assert_each_is_found,
    support::{Client, Database, MINUTE, Night, PASSWORD, Site, eventually},
};

/// Waits until the site has stored every sighting so far. The last one is the viewer's own.
async fn here(site: &Site, clock: &Clock, viewer: &Client) -> Vec<i64> {
    clock.advance(1);
    let since = clock.now().0;
    viewer.get("/how-to-play").await.is(200);
    clock.advance(5);
    let sql = format!(
        "SELECT count(*) FROM presence WHERE player_id = {} AND seen_at >= {since}",
        viewer.id
    );
    eventually("the sightings are stored", async || site.db.number(&sql).await == 1).await;
    viewer.get("/").await.numbers("[data-here]", "data-here")
}

async fn set_presence(player: &Client, presence: &str) {
    let answer = player.post("/accounts/presence", &[("presence", presence)]).await;
    answer.redirects_to("/accounts/settings");
}

#[tokio::test]
async fn a_page_or_a_waiting_poll_makes_a_player_present_and_a_quick_ask_does_not() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let [mina, jun, sora] = site.players(["mina", "jun", "Sora"]).await;
    let (duel, bluff) = (mina.duel(&jun).await, mina.challenge(jun.id).await);
    assert_eq!(here(&site, &clock, &mina).await, [jun.id, sora.id]);
    assert_eq!(mina.get("/").await.texts("#faces"), ["2 here"]);

    let cases = [
        ("/games/news".to_owned(), false),
        ("/games/news?wait=25".to_owned(), true),
        (format!("{duel}/status"), false),
        (format!("{duel}/status?wait=25"), true),
        (format!("{bluff}/status?wait=25"), true),
        ("/rankings".to_owned(), true),
    ];
    for (path, counts) in cases {
        clock.advance(MINUTE);
        jun.get(&path).await.is(200);
        let expected = Vec::from_iter(counts.then_some(jun.id));
        assert_eq!(here(&site, &clock, &mina).await, expected, "{path}");
    }
    assert!(!site.visitor().get("/").await.body.contains("jun"));
}

#[tokio::test]
async fn a_hidden_player_is_not_shown_but_still_sees_others_and_is_still_noted() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    set_presence(&jun, "hidden").await;
    assert_eq!(here(&site, &clock, &jun).await, [mina.id]);
    assert!(here(&site, &clock, &mina).await.is_empty());
    jun.post("/accounts/presence", &[("presence", "maybe")]).await.is(422).says("show or hide");
    assert_eq!(jun.get("/accounts/settings").await.field("presence"), "shown");

    set_presence(&jun, "shown").await;
    assert_eq!(here(&site, &clock, &mina).await, [jun.id]);
}

#[tokio::test]
async fn a_block_hides_both_ways_and_guests_and_suspended_players_are_not_shown() {
    let night = Night::new(&[]).await;
    let (site, clock, host) = (&night.site, &night.clock, &night.host);
    let [mina, jun, rude] = site.players(["mina", "jun", "rude"]).await;
    night.guests(["guest"]).await;
    mina.end(&format!("/players/{}", jun.id), "block").await.is(303);
    host.end(&format!("/admin/players/{}", rude.id), "suspend").await.is(303);
    assert_eq!(here(site, clock, host).await, [jun.id, mina.id]);
    assert_eq!(here(site, clock, &mina).await, [host.id]);
    assert_eq!(here(site, clock, &jun).await, [host.id]);
}

#[tokio::test]
async fn a_crowd_is_cut_off_at_twelve() {
    let mut site = Site::prepare_migrated(&[]).await;
    site.manage(&["demo", "--players", "40", "--games", "10", "--password", PASSWORD]);
    site.db
        .execute("INSERT INTO presence (player_id, seen_at) SELECT id, 9000000000 FROM players")
        .await;
    site.run().await;
    let [mina] = site.players(["mina"]).await;
    let lobby = mina.get("/").await;
    assert_eq!(lobby.texts("[data-here]").len(), 12);
    assert_eq!(lobby.texts("#faces"), ["12+ here"]);
}

#[tokio::test]
async fn presence_is_exported_and_checked_and_does_not_outlive_the_account() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    set_presence(&jun, "hidden").await;
    let account = &jun.get("/accounts/export").await.json()["account"];
    assert!(account["presence_hidden"] == true && account["last_seen_at"].is_string(), "{account}");

    // This sighting is still in memory when the account goes.
    jun.get("/accounts/delete").await.is(200);
    jun.post("/accounts/delete", &[]).await.is(303);
    assert!(here(&site, &clock, &mina).await.is_empty());
    let kept = "INSERT INTO presence (player_id, seen_at) VALUES (2, 1)";
    assert_each_is_found(&site, &[(kept, "last visit", "DELETE FROM presence")]).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn two_nodes_store_the_same_players_at_once_and_show_each_others() {
    let db = Arc::new(Database::postgres().await.expect("TEST_DATABASE_URL"));
    let [mut one, mut two] =
        [(); 2].map(|()| Site::on(Some(Arc::clone(&db)), &[("RATE_LIMITS", "off")]));
    let clock = one.new_clock();
    one.run_on(&clock).await;
    two.run_on(&clock).await;
    let [mina, jun, crowd @ ..] = one.players(["mina", "jun", "p1", "p2", "p3", "p4"]).await;
    for _ in 0..5 {
        clock.advance(MINUTE);
        let at_two: Vec<_> =
            crowd.iter().rev().chain([&jun]).map(|player| player.at(&two)).collect();
        join_all(crowd.iter().chain(&at_two).map(|player| player.get("/how-to-play"))).await;
        here(&one, &clock, &mina).await;
        let sees_all = async || mina.get("/").await.texts("[data-here]").len() == crowd.len() + 1;
        eventually("the first node shows who is on the second", sees_all).await;
    }
    let sql = "SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()";
    assert_eq!(db.number(sql).await, 0);
}
