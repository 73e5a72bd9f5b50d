//! Getting into a bluff match, and what it shares with the duel on the way.

use serde_json::json;

use crate::support::{Cluster, Site, hand};

#[tokio::test]
async fn a_challenge_is_dealt_when_it_is_accepted_and_the_accepter_attacks() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.challenge(jun.id).await;
    let waiting = jun.status(&game).await;
    assert_eq!((&waiting["status"], &waiting["hands"]), (&json!("WAITING"), &json!({})));
    assert!(!jun.get(&game).await.says("challenges you to a bluff match").has("[data-number]"));
    mina.follow(&mina.send_move(&game, "1", "LOW").await).await.says("not been accepted");
    jun.follow(&jun.end(&game, "resign").await).await.says("not been accepted");
    mina.end(&game, "accept").await.is(403);

    jun.end(&game, "accept").await.redirects_to(&game);
    let dealt = mina.status(&game).await;
    assert_eq!([&dealt["turn"], &dealt["attacker"]], [jun.id, jun.id]);
    let mut cards: Vec<i64> = [mina.id, jun.id]
        .iter()
        .flat_map(|id| hand(&dealt, *id))
        .map(|card| card.parse().unwrap())
        .collect();
    cards.sort_unstable();
    assert_eq!(cards, Vec::from_iter(1..=10));

    jun.end(&game, "accept").await.redirects_to(&game);
    mina.follow(&mina.end(&game, "cancel").await).await.says("dealt already");
    jun.follow(&jun.end(&game, "decline").await).await.says("dealt already");
    assert_eq!(jun.status(&game).await, dealt);
}

#[tokio::test]
async fn a_link_a_random_opponent_and_the_bot_each_start_a_match() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.challenge("link").await;
    let link = mina.get(&game).await.shared_link();
    site.visitor().get(&link).await.says("A bluff match");
    jun.post(&link, &[]).await.redirects_to(&game);
    assert_eq!(mina.status(&game).await["turn"], jun.id);
    assert_eq!(jun.get(&game).await.cards().len(), 5);

    assert_eq!(mina.status(&mina.challenge("random").await).await["turn"], jun.id);

    for level in ["1", " ２ ", "3"] {
        let made = mina.post("/bluff/new", &[("opponent", "bot"), ("level", level)]).await;
        let status = mina.status(made.location()).await;
        assert_eq!([&status["attacker"], &status["turn"]], [0, mina.id]);
        assert!(status["shown"].is_i64() && hand(&status, 0).len() == 4);
        assert_eq!(mina.follow(&made).await.body.contains("hides its rule"), level == "1");
        assert_eq!(mina.play_out(&mina, made.location()).await["status"], "FINISHED");
    }
    assert_eq!((mina.rating().await, mina.score().await), (None, 0));
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_bad_challenge_is_refused_on_its_form_with_the_duels_limits() {
    let site = Site::start().await;
    let [mina, jun, sora] = site.players(["mina", "jun", "sora"]).await;
    sora.post(&format!("/players/{}/block", mina.id), &[]).await.is(303);
    for _ in 0..5 {
        mina.attack(&jun).await;
        mina.challenge(jun.id).await;
    }
    let cases = [
        ("", "1", "Pick an opponent"),
        ("1", "1", "cannot attack yourself"),
        ("2", "1", "10 open challenges"),
        ("3", "1", "cannot duel that player"),
        ("bot", "4", "1, 2 or 3"),
    ];
    for (opponent, level, why) in cases {
        mina.post("/bluff/new", &[("opponent", opponent), ("level", level)])
            .await
            .is(422)
            .says(why);
    }
    assert_eq!(site.db.number("SELECT count(*) FROM matches").await, 10);
}

#[tokio::test]
async fn the_list_the_lobby_the_badge_and_the_news_follow_the_turn() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let duel = mina.duel(&jun).await;
    mina.get(&duel).await.is(200);
    let game = mina.challenge(jun.id).await;
    let news = async |player: &crate::support::Client| {
        let news = player.get("/games/news").await.json();
        (news["waiting"].as_i64().unwrap(), news["changes"][0]["announcement"]["kind"].clone())
    };
    assert_eq!(news(&jun).await, (1, json!("challenge")));
    jun.end(&game, "accept").await.is(303);
    jun.move_lowest(&game).await;
    assert_eq!((news(&mina).await, news(&jun).await), ((1, json!("turn")), (0, json!(null))));
    assert_eq!(mina.get("/").await.numbers("[data-match]", "data-match"), [2]);

    let list = jun.get("/games").await;
    assert_eq!(list.says("Their turn").numbers("[data-match]", "data-match"), [2]);
    assert_eq!(list.numbers("[data-game]", "data-game"), [1]);
    for path in ["/games/2", "/games/2/status", "/bluff/1", "/bluff/1/status"] {
        mina.get(path).await.is(404);
    }
    mina.end("/games/2", "cancel").await.is(404);

    mina.end(&game, "resign").await.is(303);
    assert_eq!(news(&jun).await.1, "result");
    assert!(!jun.get("/games").await.says("The match is over").has("[data-match] .result"));
    jun.get(&game).await.says("Victory").says("Your opponent resigned");
    jun.get("/games").await.says("By resignation");
    let admin = site.admin().await.get("/admin/games").await;
    assert_eq!(admin.says("Bluff match").numbers("[data-match]", "data-match"), [2]);
}

#[tokio::test]
async fn two_players_who_both_ask_for_a_rematch_get_one() {
    let site = Cluster::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let (for_jun, for_mina) = tokio::join!(
        mina.post("/bluff/new", &[("opponent", "2"), ("rematch", "on")]),
        jun.post("/bluff/new", &[("opponent", "1"), ("rematch", "on")]),
    );
    assert_eq!(for_jun.location(), for_mina.location());
    assert_eq!(mina.status(for_jun.location()).await["status"], "PLAYING");
}
