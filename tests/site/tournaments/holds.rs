//! A hold by the host, and one by a room that has gone silent.

use std::sync::Arc;

use crate::{
    audits::assert_each_is_found,
    support::{Client, Database, Night, Site, Tournament, eventually, resign_after_a_move},
};

async fn until_held(night: &Night, held: bool) {
    eventually("the hold changes", async || night.state().await["held"] == held).await;
}

async fn seconds_on_clock(player: &Client, game: &str) -> i64 {
    player.get(game).await.numbers(".move-clock", "data-seconds-left")[0]
}

#[tokio::test]
async fn a_hold_stops_every_clock_and_says_so_everywhere() {
    let night = Night::new(&[("move_seconds", "20")]).await;
    let [mina, jun] = night.guests(["mina", "jun"]).await;
    night.press("hold").await.says("not started");
    night.press("start").await;
    let game = night.next_game(3, &[&mina, &jun]).await;
    let news = jun.get("/games/news").await.json()["news"].clone();
    night.press("hold").await.says("Every clock is stopped");
    night.press("hold").await.says("already on hold");
    assert_ne!(jun.get("/games/news").await.json()["news"], news);
    let left = night.state().await["seconds_left"].as_i64().unwrap();
    for _ in 0..5 {
        night.clock.advance(20);
        for page in [&game, &night.path, &format!("{}/screen", night.path)] {
            jun.get(page).await.says("On hold");
        }
    }
    let cases = [(
        "UPDATE tournaments SET held = FALSE, stepped_at = stepped_at + 9000",
        "during a hold",
        "UPDATE tournaments SET held = TRUE, stepped_at = stepped_at - 9000",
    )];
    assert_each_is_found(&night.site, &cases).await;
    assert_eq!(night.state().await["seconds_left"], left);

    night.press("continue").await;
    night.press("continue").await.says("not on hold");
    assert!(night.state().await["seconds_left"].as_i64() > Some(left - 10));
    assert!(seconds_on_clock(&mina, &game).await > 10);
    assert_eq!(mina.status(&game).await["version"], 1);
    night.within(23, async || (mina.status(&game).await["version"] == 2).then_some(())).await;
}

async fn a_silent_room_is_held_until_a_player_is_back(night: &Night, other_node: &Site) {
    let [mina, jun] = night.guests(["mina", "jun"]).await;
    night.press("start").await;
    let game = night.next_game(3, &[&mina, &jun]).await;
    // Neither the host's page nor a member who only watches speaks for the room.
    let [member] = night.site.players(["member"]).await;
    night.clock.advance(40);
    member.get("/games/news?room=1").await.is(200);
    until_held(night, true).await;
    night.clock.advance(600);
    night.host.get(&format!("{}/host", night.path)).await.says("Check the Wi-Fi");

    jun.at(other_node).get("/games/news?room=1").await.is(200);
    until_held(night, false).await;
    assert!(seconds_on_clock(&mina, &game).await > 100);
    assert_eq!(mina.status(&game).await["version"], 1);
    assert!(night.state().await["seconds_left"].as_i64() > Some(3500));
    night.site.manage(&["check"]);
}

#[tokio::test]
async fn a_silent_room_is_held_by_itself() {
    let night = Night::new(&[]).await;
    a_silent_room_is_held_until_a_player_is_back(&night, &night.site).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_player_is_heard_on_any_node() {
    let db = Arc::new(Database::postgres().await.expect("TEST_DATABASE_URL"));
    let [mut one, mut two] = [(); 2].map(|()| Site::on(Some(Arc::clone(&db)), &[]));
    let clock = one.new_clock();
    one.run_on(&clock).await;
    two.run_on(&clock).await;
    let tournament = Tournament::create(&one.admin().await, &[]).await;
    a_silent_room_is_held_until_a_player_is_back(&Night { site: one, clock, tournament }, &two)
        .await;
}

#[tokio::test]
async fn a_quiet_room_has_its_polls_answered_so_that_its_phones_ask_again() {
    let night = Night::new(&[]).await;
    let [mina, _] = night.guests(["mina", "jun"]).await;
    night.clock.advance(40);
    let news = mina.get("/games/news").await.json()["news"].clone();
    let asked_at = night.clock.site_now();
    mina.get(&format!("/games/news?room=1&since={news}&wait=25")).await.is(200);
    assert!(night.clock.site_now() < asked_at.plus(25));
}

#[tokio::test]
async fn a_night_that_everyone_has_left_can_be_ended_and_keeps_nobody_from_the_next() {
    let night = Night::new(&[("final", "2")]).await;
    let [mina, jun, sora, hana] = night.guests(["mina", "jun", "sora", "hana"]).await;
    night.press("start").await;
    night.next_game(3, &[&mina, &jun, &sora, &hana]).await;
    night.clock.advance(40);
    until_held(&night, true).await;

    let next = Tournament::create(&night.host, &[]).await;
    next.enter(&mina).await;
    next.enter(&sora).await;
    next.press("start").await;
    night.within(4, async || next.game_of(&mina).await).await;
    night.press("end").await;
    assert!(night.until_phase(3, "FINISHED").await["champion"].is_null());
    night.site.manage(&["check"]);
}

#[tokio::test]
async fn a_long_hold_costs_nobody_a_seat_and_a_deserted_final_can_be_ended() {
    let night = Night::new(&[("final", "2")]).await;
    let [mina, jun] = night.guests(["mina", "jun"]).await;
    night.press("start").await;
    let game = night.next_game(3, &[&mina, &jun]).await;
    night.press("hold").await;
    resign_after_a_move(&[&mina, &jun], &game, &mina).await;
    night.press("end").await;
    night.clock.advance(600);
    night.press("continue").await;
    night.until_phase(3, "FINAL").await;

    night.clock.advance(40);
    until_held(&night, true).await;
    night.press("end").await.says("The final is over");
    assert_eq!(night.state().await["champion"], jun.id);
    night.site.manage(&["check"]);
}
