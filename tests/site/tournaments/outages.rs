//! Crashes, restores and several nodes.

use std::sync::Arc;

use crate::support::{DAY, Database, Night, Site, Tournament, eventually};

#[tokio::test]
async fn time_during_which_the_site_was_down_counts_against_nobody() {
    let mut night = Night::new(&[]).await;
    let [mina, jun] = night.guests(["mina", "jun"]).await;
    night.press("start").await;
    let game = night.next_game(3, &[&mina, &jun]).await;
    night.site.kill();
    night.clock.advance(5 * DAY);
    night.site.run_on(&night.clock).await;
    night.step().await;
    assert_eq!(mina.status(&game).await["version"], 1);
    let seconds_left = mina.get(&game).await.numbers(".move-clock", "data-seconds-left")[0];
    assert!((30..=120).contains(&seconds_left), "{seconds_left}");
    assert!(night.state().await["seconds_left"].as_i64() > Some(3000));
    assert_eq!(mina.play_out(&jun, &game).await["status"], "FINISHED");
}

#[tokio::test]
async fn a_tournament_outlives_a_kill_and_a_restore_calls_off_only_its_games() {
    let mut site = Site::on_sqlite().await;
    let tournament = Tournament::create(&site.admin().await, &[]).await;
    let (mina, jun) = (tournament.guest(&site, "mina").await, tournament.guest(&site, "jun").await);
    let both_play =
        async || tournament.game_of(&mina).await.and(tournament.game_of(&jun).await).is_some();
    tournament.press("start").await;
    eventually("they are paired", both_play).await;
    let game = tournament.game_of(&mina).await.unwrap();
    mina.move_lowest(&game).await;
    site.run().await;
    jun.move_lowest(&game).await;

    site.manage(&["backup", "night.db"]);
    site.kill();
    site.restore(&["night.db"]).await;
    assert_eq!(mina.status(&game).await["status"], "CANCELLED");
    tournament.press("continue").await;
    eventually("they are paired again", both_play).await;
    assert_eq!(tournament.state().await["standings"][0]["games"], 0);
    site.manage(&["check"]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn two_nodes_pair_and_time_out_once_and_one_carries_on_alone() {
    let db = Arc::new(Database::postgres().await.expect("TEST_DATABASE_URL"));
    let [mut one, mut two] = [(); 2].map(|()| Site::on(Some(Arc::clone(&db)), &[]));
    let clock = one.new_clock();
    one.run_on(&clock).await;
    two.run_on(&clock).await;
    let tournament = Tournament::create(&one.admin().await, &[("move_seconds", "5")]).await;
    let night = Night { site: one, clock, tournament };
    let players = night.guests(["p1", "p2", "p3", "p4"]).await;
    let poll = format!("{}/status?wait=25&since={}", night.path, night.state().await["version"]);
    let elsewhere = players[0].at(&two);
    let (woken, _) = tokio::join!(elsewhere.get(&poll), night.press("start"));
    assert_eq!(woken.json()["status"], "RUNNING");

    night.next_game(3, &[&elsewhere]).await;
    let count = async |rows: &str| db.number(format!("SELECT count(*) FROM {rows}")).await;
    night
        .within(24, async || {
            night.game_of(&elsewhere).await;
            (count("tournament_entries WHERE paused").await >= 2).then_some(())
        })
        .await;
    // Each game had two random moves, and was lost at its third deadline.
    assert_eq!(count("bluff_rounds WHERE match_id <= 2").await, 2);
    // That takes 18 seconds of site time, which the two rounded dates can show as 17.
    assert_eq!(count("matches WHERE id <= 2 AND ended_at >= created_at + 17").await, 2);
    two.kill();
    night.press("end").await;
    night.game_of(&players[0]).await;
    night.until_phase(24, "FINISHED").await;
    night.site.manage(&["check"]);
}
