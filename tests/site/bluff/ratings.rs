//! Ratings, their board, and what a profile shows of the bluff match.

use crate::support::{Client, Site, eventually, hand};

#[tokio::test]
async fn the_board_lists_rated_players_and_marks_provisional_ratings() {
    let site = Site::start().await;
    let ([mina, jun, sora], admin) =
        (site.players(["mina", "jun", "sora"]).await, site.admin().await);
    site.visitor().get("/rankings/bluff").await.says("No one is ranked yet");
    let game = mina.lose_to(&jun).await;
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
        [&mina, &jun][take % 2].lose_to([&jun, &mina][take % 2]).await;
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

    // A newcomer's higher rating is listed below the settled ones, until those have long been idle.
    let [sora, hana] = site.players(["sora", "hana"]).await;
    hana.lose_to(&sora).await;
    let order =
        async || site.visitor().get("/rankings/bluff").await.numbers("[data-rank]", "data-player");
    assert_eq!(order().await[2..], [sora.id, hana.id]);
    site.manage(&["check"]);
    clock.advance(91 * crate::support::DAY);
    eventually("the ratings are idle", async || order().await[0] == sora.id).await;
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_match_that_ends_before_a_whole_round_gains_its_winner_nothing() {
    let site = Site::start().await;
    let [mina, resigns, deletes] = site.players(["mina", "resigns", "deletes"]).await;
    let game = mina.deal_with(&resigns).await;
    resigns.move_lowest(&game).await;
    resigns.end(&game, "resign").await.is(303);
    mina.get(&game).await.says("before one whole round");
    mina.deal_with(&deletes).await;
    deletes.post("/accounts/delete", &[]).await.is(303);
    assert_eq!((mina.rating().await, resigns.rating().await), (None, Some(1338)));
    let record =
        mina.get(&format!("/players/{}", resigns.id)).await.texts("#bluff-head-to-head dd");
    assert_eq!(record, ["1", "0", "0"]);
    site.manage(&["check"]);
}

#[tokio::test]
async fn neither_a_reset_link_nor_an_admins_rights_get_anyone_out_of_a_loss() {
    let site = Site::start().await;
    let ([mina, jun], admin) = (site.players(["mina", "jun"]).await, site.admin().await);
    let reset = async |player: &Client| {
        let link =
            admin.end(&format!("/admin/players/{}", player.id), "reset-link").await.shared_link();
        player
            .post(&link, &[("password", "ivory and gold"), ("password_confirm", "ivory and gold")])
            .await
            .is(303);
    };
    let (others, own) = (mina.deal_with(&jun).await, admin.deal_with(&jun).await);
    reset(&admin).await;
    assert_eq!(jun.status(&own).await["winner"], jun.id);
    let own = admin.deal_with(&jun).await;
    reset(&jun).await;
    assert_eq!(jun.status(&own).await["winner"], jun.id);
    assert_eq!(jun.status(&others).await["status"], "PLAYING");
    let own = admin.deal_with(&jun).await;
    admin.end(&format!("/admin/players/{}", jun.id), "suspend").await.is(303);
    assert_eq!(admin.status(&own).await["winner"], jun.id);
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
