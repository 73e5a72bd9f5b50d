//! Ratings, their board, and what a profile shows of the bluff match.

use crate::support::{Site, hand};

#[tokio::test]
async fn the_board_lists_rated_players_and_marks_provisional_ratings() {
    let site = Site::start().await;
    let ([mina, jun, sora], admin) =
        (site.players(["mina", "jun", "sora"]).await, site.admin().await);
    site.visitor().get("/rankings/bluff").await.says("No one is ranked yet");
    let game = mina.deal_with(&jun).await;
    mina.end(&game, "resign").await.is(303);
    assert_eq!(jun.get(&game).await.numbers("[data-rating-change]", "data-rating-change"), [162]);

    let board = sora.get("/rankings/bluff").await;
    assert_eq!(board.numbers("[data-rank]", "data-player"), [jun.id, mina.id]);
    assert_eq!(board.numbers("[data-rank]", "data-score"), [1662, 1338]);
    assert_eq!(board.texts("[data-rank] .provisional").len(), 2);
    assert_eq!(mina.get("/rankings/bluff/me").await.numbers("#me", "data-rank"), [2]);
    assert_eq!(mina.get("/rankings").await.numbers("[data-rank]", "data-score"), [0; 4]);
    assert_eq!(jun.get("/accounts/export").await.json()["account"]["bluff_rating"]["rating"], 1662);

    admin.post("/admin/players/2/suspend", &[]).await.is(303);
    assert_eq!(
        sora.get("/rankings/bluff").await.numbers("[data-rank='1']", "data-player"),
        [mina.id]
    );
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_rating_settles_and_a_pair_has_50_rated_matches_a_day() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    // Noon in Seoul, so that the matches fall on one day.
    clock.set(cardduel::internal::Time(4_102_455_600));
    let [mina, jun] = site.players(["mina", "jun"]).await;
    for take in 0..50 {
        let game = mina.deal_with(&jun).await;
        [&mina, &jun][take % 2].end(&game, "resign").await.is(303);
    }
    let (rating, profile) = (mina.rating().await, jun.get("/players/1").await);
    assert!(profile.has("[data-chart=rating] polyline") && !profile.has(".provisional"));

    let friendly = mina.deal_with(&jun).await;
    mina.get(&friendly).await.says("friendly moves no rating");
    mina.end(&friendly, "resign").await.is(303);
    assert_eq!(mina.rating().await, rating);
    clock.advance(crate::support::DAY);
    mina.end(&mina.deal_with(&jun).await, "resign").await.is(303);
    assert!(mina.rating().await < rating);
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_profile_counts_bluffs_once_they_are_revealed() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    // Every fair hand has a small card and a big one.
    for (highest, rule, countered) in
        [(true, "LOW", true), (false, "HIGH", true), (true, "HIGH", true), (true, "LOW", false)]
    {
        let game = mina.deal_with(&jun).await;
        let cards = hand(&jun.status(&game).await, jun.id);
        jun.send_move(&game, &cards[if highest { 4 } else { 0 }], rule).await.is(303);
        if countered {
            mina.move_lowest(&game).await;
            mina.end(&game, "resign").await.is(303);
        }
    }
    let profile = mina.get("/players/2").await;
    assert_eq!(profile.says("2 of 3").numbers("[data-bluff-rate]", "data-bluff-rate"), [67]);
}
