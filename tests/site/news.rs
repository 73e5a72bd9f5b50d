//! Long polls, and how a player learns what needs them.

use serde_json::json;

use crate::support::{Site, until_polls_are_open};

#[tokio::test]
async fn a_status_poll_answers_when_its_game_ends() {
    let mut site = Site::prepare_migrated(&[]).await;
    let metrics = site.run_with_metrics().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.attack(&jun).await;
    assert_eq!(
        mina.get(&format!("{game}/status?wait=1")).await.json(),
        json!({ "status": "WAITING" })
    );

    let poll = format!("{game}/status?wait=999");
    let (answer, ()) = tokio::join!(mina.get(&poll), async {
        until_polls_are_open(&metrics, 1).await;
        // Another game's change wakes the poll, but is no reason to answer.
        jun.attack(&mina).await;
        jun.counter(&game).await;
    });
    assert_eq!(answer.json()["status"], "FINISHED");
}

#[tokio::test]
async fn news_announces_a_challenge_and_then_its_result() {
    let mut site = Site::prepare_migrated(&[]).await;
    let metrics = site.run_with_metrics().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let (answer, game) = tokio::join!(jun.get("/games/news?since=0&wait=25"), async {
        until_polls_are_open(&metrics, 1).await;
        mina.attack(&jun).await
    });
    let announcement = json!({ "kind": "challenge", "text": "mina challenges you. Counter now" });
    let expected = json!({
        "player": 2, "news": 1, "waiting": 1, "unseen": 0, "score": 0,
        "changes": [{ "href": game, "announcement": announcement }],
    });
    assert_eq!(answer.json(), expected);
    assert_eq!(
        mina.get("/games/news?since=0").await.json()["changes"][0]["announcement"],
        json!(null)
    );

    jun.counter(&game).await;
    let news = mina.get("/games/news?since=1&wait=25").await.json();
    assert_eq!(news["changes"][0]["announcement"]["text"], "jun has countered. See the result");
}

#[tokio::test]
async fn every_page_counts_the_games_that_wait_for_me() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    mina.attack(&jun).await;
    mina.attack(&jun).await;
    for path in ["/", "/games", "/games/1", "/rankings", "/players/1", "/how-to-play", "/nowhere"] {
        let page = jun.get(path).await;
        assert!(page.texts("title")[0].starts_with("(2) "), "{path}");
        assert_eq!(page.texts("#waiting b"), ["2"]);
        assert_eq!(page.attribute("[data-me]", "data-me"), "2");
    }
    assert!(mina.get("/").await.has("#waiting[hidden]"));
}

#[tokio::test]
async fn the_lobby_leads_with_my_turn_then_results_until_they_are_seen() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let finished = mina.duel(&jun).await;
    jun.attack(&mina).await;
    jun.get(&finished).await;
    assert_eq!(mina.get("/").await.numbers("[data-game]", "data-game"), [2, 1]);
    assert!(mina.get(&finished).await.has(".reveal"));
    assert_eq!(mina.get("/").await.numbers("[data-game]", "data-game"), [2]);
}

#[tokio::test]
async fn one_player_cannot_hold_every_poll_and_leaving_frees_them() {
    let mut site = Site::prepare_migrated(&[]).await;
    let metrics = site.run_with_metrics().await;
    let [mina] = site.players(["mina"]).await;
    let poll = "/games/news?since=0&wait=25";
    let polls: Vec<_> = (0..33).map(|_| Box::pin(mina.get(poll))).collect();
    let (refused, _, held) = futures_util::future::select_all(polls).await;
    assert!(!refused.is(429).header("retry-after").is_empty());

    drop(held);
    until_polls_are_open(&metrics, 0).await;
    mina.get("/games/news?since=0&wait=1").await.is(200);
}

#[tokio::test]
async fn a_result_is_not_lost_behind_later_news() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let finished = mina.duel(&jun).await;
    jun.end(&jun.attack(&mina).await, "cancel").await;
    let news = mina.get("/games/news?since=1").await.json();
    let mut changes = news["changes"].as_array().unwrap().iter();
    let announced = changes.find(|change| !change["announcement"].is_null()).unwrap();
    assert_eq!((&news["news"], &announced["href"]), (&json!(4), &json!(finished)));
}

#[tokio::test]
async fn old_events_are_pruned_and_their_count_goes_on() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    for _ in 0..110 {
        mina.try_attack("bot").await.is(303);
    }
    assert_eq!(mina.get("/games/news?since=0").await.json()["news"], 110);
    assert_eq!(site.db.number("SELECT count(*) FROM events").await, 60);
    site.manage(&["check"]);
}

#[tokio::test]
async fn news_lists_each_changed_game_once_as_it_stands_now() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    mina.duel(&jun).await;
    jun.attack(&mina).await;
    jun.end(&jun.attack(&mina).await, "cancel").await;
    let news = mina.get("/games/news?since=0").await.json();
    let changes = news["changes"].as_array().unwrap().iter();
    let found: Vec<_> =
        changes.map(|one| json!([one["href"], one["announcement"]["kind"]])).collect();
    assert_eq!(
        json!(found),
        json!([["/games/3", null], ["/games/2", "challenge"], ["/games/1", "result"]])
    );
    assert_eq!((&news["waiting"], &news["unseen"]), (&json!(1), &json!(1)));
}

#[tokio::test]
async fn every_unseen_result_is_counted_and_can_be_reached() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    for _ in 0..6 {
        mina.duel(&jun).await;
    }
    jun.attack(&mina).await;
    let lobby = mina.get("/").await;
    lobby.says("Your turn").says("5 more");
    assert!(lobby.texts("title")[0].starts_with("(7) "));

    let all = lobby.attribute(".aside a", "href");
    for left in (1..=6).rev() {
        let links = mina.get(&all).await.attributes(".game-link", "href");
        assert_eq!(mina.get(&links[0]).await.texts("#waiting b"), [left.to_string()]);
    }
    mina.get(&all).await.says("You have seen every result");
}
