//! Finding a live match with whoever else wants one.

use futures_util::future::join_all;

use crate::support::{Class, Client, Cluster, Site, eventually, until_polls_are_open};

const SEEK: &str = "/bluff/seek";

async fn seekers(viewer: &Client) -> Vec<i64> {
    viewer.get("/").await.numbers("[data-seeker]", "data-seeker")
}

async fn race(players: &[Client]) {
    join_all(players.iter().chain(players).map(|player| player.challenge("live"))).await;
    let mut matches = Vec::new();
    for player in players {
        assert_eq!(player.get("/games").await.attributes("[data-match]", "data-match").len(), 1);
        matches.push(player.get(SEEK).await.location().to_owned());
    }
    assert!(matches.iter().all(|game| matches.iter().filter(|other| *other == game).count() == 2));
}

#[tokio::test]
async fn an_open_lobby_shows_a_seeker_and_a_tap_starts_a_rated_match_with_a_clock() {
    let mut site = Site::prepare_migrated(&[]).await;
    let metrics = site.run_with_metrics().await;
    let [mina, jun, sora] = site.players(["mina", "jun", "sora"]).await;
    let seek = async {
        until_polls_are_open(&metrics, 1).await;
        assert_eq!(mina.challenge("live").await, SEEK);
    };
    let (lobby, ()) = tokio::join!(jun.get("/games/news?since=0&wait=25&seeker=0&page=/"), seek);
    assert!(lobby.body.contains("wants to play"));

    let accept = [("opponent", "live"), ("seeker", &mina.id.to_string())];
    let game = jun.post("/bluff/new", &accept).await.location().to_owned();
    sora.follow(&sora.post("/bluff/new", &accept).await).await.says("found someone else");
    mina.get(SEEK).await.redirects_to(&game);
    assert_eq!(mina.get(&game).await.numbers(".move-clock", "data-seconds"), [20]);
    mina.play_out(&jun, &game).await;
    assert!(mina.rating().await.is_some() && seekers(&sora).await.is_empty());
    site.manage(&["check"]);
}

#[tokio::test]
async fn racing_seekers_each_get_exactly_one_match() {
    let site = Site::start().await;
    race(&site.players(["p1", "p2", "p3", "p4", "p5", "p6"]).await).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn seekers_on_two_nodes_find_each_other_and_finish() {
    let cluster = Cluster::start().await;
    race(&cluster.players(["p1", "p2", "p3", "p4"]).await).await;
    let [mina, jun] = cluster.players(["mina", "jun"]).await;
    mina.challenge("live").await;
    assert_eq!(mina.play_out(&jun, &jun.challenge("live").await).await["status"], "FINISHED");
}

#[tokio::test]
async fn a_seek_lasts_while_its_page_asks_and_then_offers_the_bot() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    mina.challenge("live").await;
    for offers_bot in [false, true] {
        clock.advance(8);
        assert_eq!(mina.get(SEEK).await.has("#seek-bot"), offers_bot);
    }
    assert_eq!(seekers(&jun).await, [mina.id]);
    clock.advance(10);
    assert!(seekers(&jun).await.is_empty());
    mina.get(SEEK).await.says("has stopped");
    assert_eq!(jun.challenge("live").await, SEEK);
    jun.end(SEEK, "cancel").await.redirects_to("/");
    assert_eq!(mina.challenge("live").await, SEEK);
    mina.challenge("bot").await;
    assert!(seekers(&jun).await.is_empty());
}

#[tokio::test]
async fn blocks_and_classes_keep_seekers_apart() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let [pupil, classmate] =
        Class::create(&site.admin().await, "3-2", "김민수\n이서연").await.pupils(&site).await;
    mina.end(&format!("/players/{}", jun.id), "block").await.is(303);
    for player in [&mina, &jun, &pupil] {
        assert!(seekers(player).await.is_empty());
        assert_eq!(player.challenge("live").await, SEEK);
    }
    pupil.get(SEEK).await.is(200);
    let game = classmate.challenge("live").await;
    pupil.get(SEEK).await.redirects_to(&game);
}

#[tokio::test]
async fn a_random_opponent_is_someone_who_is_here() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let [mina, jun, ..] = site.players(["mina", "jun", "away1", "away2", "away3", "away4"]).await;
    clock.advance(60);
    jun.get("/").await.is(200);
    clock.advance(5);
    eventually("only jun is here", async || {
        mina.get("/").await.numbers("[data-here]", "data-here") == [jun.id]
    })
    .await;
    for _ in 0..5 {
        jun.get(&mina.challenge("random").await).await.is(200);
    }
}

#[tokio::test]
async fn beating_a_bot_earns_its_badge() {
    let site = Site::start_with(&[("RATE_LIMITS", "off")]).await;
    let [mina] = site.players(["mina"]).await;
    let profile = format!("/players/{}", mina.id);
    loop {
        assert!(!mina.get(&profile).await.has("[data-badge]"));
        if mina.play_out(&mina, &mina.challenge("bot").await).await["winner"] == mina.id {
            break;
        }
    }
    assert_eq!(mina.get(&profile).await.attributes("[data-badge]", "data-badge"), ["bot-1"]);
    assert_eq!(mina.get("/accounts/export").await.json()["account"]["bots_beaten"][0], 1);
    site.manage(&["check"]);
}
