//! The games of a pair who have played all of a day's scored games.

use futures_util::future::join_all;

use crate::support::{Client, Cluster, DAY, Site};

/// Plays one game, and then has it count as this many.
async fn play_today(site: &Site, one: &Client, other: &Client, games: i64) {
    one.duel(other).await;
    site.db.execute(format!("UPDATE rivalries SET games_on_day = {games}")).await;
}

async fn scored_games(site: &Site) -> i64 {
    site.db.number("SELECT count(*) FROM matches WHERE status = 'FINISHED' AND scored").await
}

#[tokio::test]
async fn the_51st_game_of_a_day_is_a_friendly_that_says_so_beforehand() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    // Noon in Seoul, so that the day does not end during the test.
    clock.set(cardduel::internal::Time(1_800_068_400));
    let [mina, jun, _] = site.players(["mina", "jun", "sora"]).await;
    play_today(&site, &mina, &jun, 49).await;
    let (fiftieth, extra) = (mina.attack(&jun).await, jun.attack(&mina).await);
    assert!(!mina.get(&extra).await.has("#friendly"));
    assert!(!mina.get("/games/attack").await.has("#friendly, .friendly"));
    jun.counter(&fiftieth).await.redirects_to(&fiftieth);
    let scores = (mina.score().await, jun.score().await);

    for player in [&mina, &jun] {
        player.get(&extra).await.says("Until midnight, this is a friendly");
        let picker = player.get("/games/attack").await;
        assert_eq!(picker.says("move no score").texts(".opponent .friendly"), ["Friendly"]);
    }
    assert_eq!(mina.get(&extra).await.texts(".dock button"), ["Friendly, no points Counter"]);
    let result = mina.follow(&mina.counter(&extra).await).await;
    assert!(!result.says("moved no score").has("[data-points], .verdict b"));
    assert_eq!(mina.get("/games").await.texts("[data-game='3'] .result b"), ["Friendly"]);
    assert_eq!(mina.get("/accounts/export").await.json()["games"][0]["result"]["points"], 0);
    mina.duel(&jun).await;
    assert_eq!((mina.score().await, jun.score().await), scores);
    assert_eq!(scored_games(&site).await, 2);

    let overnight = mina.attack(&jun).await;
    clock.advance(DAY);
    assert!(!jun.get(&overnight).await.has("#friendly"));
    jun.counter(&overnight).await.is(303);
    assert_eq!(scored_games(&site).await, 3);
    site.manage(&["check"]);
}

#[tokio::test]
async fn of_several_games_that_end_at_once_only_one_is_the_fiftieth() {
    let site = Cluster::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    play_today(&site, &mina, &jun, 49).await;
    let mut games = Vec::new();
    for _ in 0..4 {
        games.push(mina.attack(&jun).await);
    }
    for (game, answer) in
        games.iter().zip(join_all(games.iter().map(|game| jun.counter(game))).await)
    {
        answer.redirects_to(game);
    }
    assert_eq!(scored_games(&site).await, 2);
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_random_opponent_is_a_friendly_only_if_there_is_no_other() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    play_today(&site, &mina, &jun, 50).await;
    mina.follow(&mina.try_attack("random").await).await.says("jun").says("friendly");
    site.players(["sora"]).await;
    for _ in 0..6 {
        mina.follow(&mina.try_attack("random").await).await.says("Waiting for sora");
    }
}

#[tokio::test]
async fn without_rate_limits_every_game_scores() {
    let site = Site::start_with(&[("RATE_LIMITS", "off")]).await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    play_today(&site, &mina, &jun, 50).await;
    mina.duel(&jun).await;
    assert_eq!(scored_games(&site).await, 2);
}
