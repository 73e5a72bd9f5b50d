//! Ending a game: the counter, cancelling, declining, expiry, and the races between them.

use futures_util::future::join_all;
use serde_json::json;

use crate::support::{Cluster, DAY, Site, eventually};

#[tokio::test]
async fn each_player_sees_their_own_card_and_points() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let (mut mina_total, mut jun_total) = (0, 0);
    for _ in 0..8 {
        let game = mina.duel(&jun).await;
        let (status, gains) = (jun.status(&game).await, jun.gains(&game).await);
        let winner =
            [(gains.0, mina.id), (gains.1, jun.id)].into_iter().find(|(gain, _)| *gain > 0);
        assert_eq!(status["winner"], json!(winner.map(|(_, id)| id)));
        for (player, side, gain) in
            [(&mina, "attacker_card", gains.0), (&jun, "defender_card", gains.1)]
        {
            let page = player.get(&game).await;
            assert_eq!(page.attribute("[data-status]", "data-status"), "FINISHED");
            assert_eq!(page.texts(".mine [data-number]"), [status[side].to_string()]);
            assert_eq!(page.texts(".mine .gain b")[0].replace('−', "-").parse(), Ok(gain));
        }
        (mina_total, jun_total) = (mina_total + gains.0, jun_total + gains.1);
        assert_eq!((mina.score().await, jun.score().await), (mina_total, jun_total));
    }
}

#[tokio::test]
async fn twenty_simultaneous_counters_score_once() {
    let site = Cluster::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.attack(&jun).await;
    let cards = jun.get(&game).await.cards();
    let answers = join_all(cards.iter().cycle().take(20).map(|card| jun.play(&game, card))).await;
    let first =
        answers.iter().filter(|page| page.redirects_to(&game).header("set-cookie").is_empty());
    assert_eq!(first.count(), 1);
    assert_eq!((mina.score().await, jun.score().await), jun.gains(&game).await);
    assert_eq!(site.db.number("SELECT count(*) FROM score_history").await, 2);
}

#[tokio::test]
async fn of_a_cancel_and_a_counter_at_once_exactly_one_wins() {
    let site = Cluster::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let mut expected = (0, 0);
    for _ in 0..15 {
        let game = mina.attack(&jun).await;
        let card = &jun.get(&game).await.cards()[0];
        let (cancel, counter) = tokio::join!(mina.end(&game, "cancel"), jun.play(&game, card));
        let won =
            [cancel, counter].map(|page| page.redirects_to(&game).header("set-cookie").is_empty());
        let status = if won[0] { "CANCELLED" } else { "FINISHED" };
        assert!(won[0] != won[1] && mina.status(&game).await["status"] == status);
        let gains = mina.gains(&game).await;
        expected = (expected.0 + gains.0, expected.1 + gains.1);
    }
    assert_eq!((mina.score().await, jun.score().await), expected);
}

#[tokio::test]
async fn many_games_of_one_player_end_at_once() {
    let site = Cluster::start().await;
    let [hub, a, b, c] = site.players(["hub", "aa", "bb", "cc"]).await;
    let mut games = Vec::new();
    for other in [&a, &b, &c].into_iter().cycle().take(12) {
        games.push((hub.attack(other).await, other));
        games.push((other.attack(&hub).await, &hub));
    }
    join_all(games.iter().map(|(game, defender)| defender.counter(game))).await;
    let mut expected = 0;
    for (game, defender) in &games {
        assert_eq!(hub.status(game).await["status"], "FINISHED");
        let gains = hub.gains(game).await;
        expected += if defender.id == hub.id { gains.1 } else { gains.0 };
    }
    assert_eq!(hub.score().await, expected);
}

#[tokio::test]
async fn a_move_from_an_old_tab_changes_nothing_and_says_so() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.attack(&jun).await;
    let cards = jun.get(&game).await.cards();
    jun.play(&game, &cards[0]).await;
    let outcome = jun.status(&game).await;
    jun.follow(&jun.play(&game, &cards[1]).await).await.says("had already ended");
    mina.follow(&mina.end(&game, "cancel").await).await.says("had already ended");
    assert_eq!(jun.status(&game).await, outcome);

    let game = mina.attack(&jun).await;
    mina.end(&game, "cancel").await;
    jun.follow(&jun.play(&game, "1").await).await.says("had already ended").says("was cancelled");
}

#[tokio::test]
async fn a_card_outside_the_hand_gets_the_form_again() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.attack(&jun).await;
    let cards = jun.get(&game).await.cards();
    let missing = (1..=10).map(|n| n.to_string()).find(|n| !cards.contains(n)).unwrap();
    for card in [&*missing, "0", "-1", "64", "1,0", "", "<b>x</b>"] {
        assert_eq!(jun.play(&game, card).await.is(422).says("Pick one of these").cards(), cards);
    }
    jun.play(&game, &format!(" {} ", cards[0])).await.redirects_to(&game);
}

#[tokio::test]
async fn a_game_that_is_not_finished_reveals_nothing() {
    let mut site = Site::start_with(&[("LOG_LEVEL", "debug")]).await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    site.db.execute("UPDATE players SET is_admin = TRUE").await;
    let waiting = mina.attack(&jun).await;
    let (cancelled, declined) = (mina.attack(&jun).await, mina.attack(&jun).await);
    let expired = mina.attack(&jun).await;
    mina.end(&cancelled, "cancel").await;
    jun.end(&declined, "decline").await;
    site.db.execute("UPDATE matches SET deadline = 1 WHERE id = 4").await;
    site.run().await;
    let swept = "SELECT count(*) FROM matches WHERE status = 'EXPIRED'";
    eventually("the job expires it", async || site.db.number(swept).await == 1).await;

    let games = [
        (waiting, "WAITING"),
        (cancelled, "CANCELLED"),
        (declined, "DECLINED"),
        (expired, "EXPIRED"),
    ];
    let mut paths = [
        "/",
        "/admin",
        "/admin/games",
        "/admin/players/1",
        "/admin/log",
        "/games",
        "/games/attack",
        "/games/news",
        "/accounts/export",
        "/players/1",
    ]
    .map(String::from)
    .to_vec();
    for (game, status) in &games {
        assert_eq!(mina.status(game).await, json!({ "status": status }));
        assert_eq!(jun.status(game).await, json!({ "status": status }));
        mina.get(game).await;
        paths.push(game.clone());
    }
    // A page that stays the same when a secret changes cannot be leaking it. The seal is left
    // out, as it covers the attacker's card by design.
    let seen_by = async |player: &crate::support::Client| {
        let pages = join_all(paths.iter().map(|path| player.get(path))).await;
        let pages = pages.into_iter().map(crate::support::Page::without_presence);
        let unsealed = pages.map(|page| match page.texts("[data-pledge=seal]").pop() {
            Some(seal) => page.body.replace(&seal, ""),
            None => page.body.clone(),
        });
        unsealed.collect::<String>()
    };
    let flip = "UPDATE duels SET rule = CASE rule WHEN 'HIGH' THEN 'LOW' ELSE 'HIGH' END";
    for (player, secret) in [
        (&mina, "defender_hand = 2046 - defender_hand"),
        (&jun, "attacker_card = 11 - attacker_card"),
    ] {
        let before = seen_by(player).await;
        site.db.execute(format!("{flip}, {secret}")).await;
        assert_eq!(seen_by(player).await, before);

        let seeds = (1..=4).map(|id| format!("SELECT seed FROM duels WHERE match_id = {id}"));
        for sql in seeds.chain(["SELECT seed FROM hands WHERE player_id = 1".into()]) {
            let seed = hex::encode(site.db.bytes(sql).await);
            assert!(!before.contains(&seed) && !site.log().contains(&seed));
        }
    }
    assert_eq!((mina.score().await, jun.score().await), (0, 0));
}

#[tokio::test]
async fn an_overdue_game_refuses_moves_before_the_job_comes_by() {
    let site = Site::start_with(&[("GAME_EXPIRY_DAYS", "2")]).await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.attack(&jun).await;
    let hours = "SELECT (deadline - milliseconds / 1000 + 1800) / 3600 FROM matches, site_time";
    assert_eq!(site.db.number(hours).await, 48);
    mina.get(&game).await.says("Expires on");
    let cards = jun.get(&game).await.says("Expires on").cards();

    site.db.execute("UPDATE matches SET deadline = deadline - 2 * 86400").await;
    jun.follow(&jun.play(&game, &cards[0]).await).await.says("has expired");
    jun.follow(&jun.end(&game, "decline").await).await.says("has expired");
    assert!(jun.get("/").await.has("#waiting[hidden]"));
}

#[tokio::test]
async fn a_game_expires_when_its_days_are_up_and_both_players_hear_of_it() {
    let (site, clock) = Site::start_with_clock(&[("GAME_EXPIRY_DAYS", "2")]).await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.attack(&jun).await;
    clock.advance(DAY);
    assert_eq!(jun.status(&game).await["status"], "WAITING");
    clock.advance(DAY);
    for player in [&mina, &jun] {
        let news = player.get("/games/news?since=1&wait=25").await.json();
        assert_eq!((&news["news"], &news["waiting"]), (&json!(2), &json!(0)));
    }
    mina.get("/").await.says("Expired");
}
