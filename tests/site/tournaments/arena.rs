//! Pairing, points and the move clock.

use serde_json::json;

use crate::support::{Night, Tournament};

#[tokio::test]
async fn a_win_is_two_points_in_the_tournament_and_nothing_outside_it() {
    let night = Night::new(&[]).await;
    let [mina, jun] = night.site.players(["mina", "jun"]).await;
    let other = Tournament::create(&night.host, &[]).await;
    for player in [&mina, &jun] {
        night.enter(player).await;
        other.enter(player).await;
    }
    night.press("start").await;
    let game = night.next_game(3, &[&mina, &jun]).await;
    other.press("start").await;
    for _ in 0..3 {
        night.step().await;
    }
    assert_eq!(other.game_of(&mina).await, None, "nobody is in two games");
    other.press("cancel").await;
    let first_attacker = mina.status(&game).await["attacker"].clone();
    assert!(mina.get(&game).await.has(".move-clock"));
    let winner = mina.play_out(&jun, &game).await["winner"].clone();

    let next = night.next_game(3, &[&mina, &jun]).await;
    assert_ne!(mina.status(&next).await["attacker"], first_attacker);
    let leader = night.state().await["standings"][0].clone();
    let (player, points) = if winner.is_null() { (json!(mina.id), 1) } else { (winner, 2) };
    assert_eq!(leader, json!({"rank": 1, "player": player, "points": points, "games": 1}));
    assert_eq!((mina.rating().await, mina.score().await), (None, 0));
    let habit = &mina.get("/accounts/export").await.json()["account"]["bluff_habit"];
    assert_eq!(habit["attacks"], 0);
    let rematch =
        mina.post("/bluff/new", &[("opponent", &jun.id.to_string()), ("rematch", "on")]).await;
    assert_ne!(rematch.location(), next, "a rematch is no game of the tournament");
    night.site.manage(&["check"]);
}

#[tokio::test]
async fn a_duel_is_attacked_and_countered_and_cannot_be_dodged() {
    let night = Night::new(&[("game", "duel")]).await;
    let [mina, jun] = night.site.players(["mina", "jun"]).await;
    night.enter(&mina).await;
    night.enter(&jun).await;
    night.press("start").await;
    let game = night.next_game(3, &[&mina, &jun]).await;
    let attack = format!("{game}/attack");
    assert!(jun.get(&game).await.is(200).cards().is_empty());
    jun.post(&attack, &[("card", "1")]).await.is(403).says("belongs to your opponent");
    mina.post(&attack, &[("card", "11")]).await.is(422);
    let cards = mina.get(&game).await.cards();
    for card in &cards[..2] {
        mina.post(&attack, &[("card", card)]).await.redirects_to(&game);
    }
    mina.end(&game, "cancel").await;
    jun.end(&game, "decline").await;
    assert_eq!(jun.status(&game).await, json!({"status": "PLAYING"}));
    assert!(!jun.get(&game).await.has(".table [data-number]"));
    jun.counter(&game).await.redirects_to(&game);
    assert_eq!(jun.status(&game).await["attacker_card"].to_string(), cards[0]);
    assert!(jun.get(&game).await.has("#receipt"));

    let next = night.next_game(3, &[&mina, &jun]).await;
    assert_eq!(jun.get(&next).await.cards().len(), 5, "they take turns at attacking");
    mina.post(&format!("/players/{}/block", jun.id), &[]).await.is(303);
    jun.get(&next).await.is(200).says("By resignation");
    assert_eq!((mina.score().await, jun.score().await), (0, 0));
    night.step().await;
    night.site.manage(&["check"]);
}

#[tokio::test]
async fn whoever_is_left_alone_plays_the_bot_after_twenty_seconds() {
    let night = Night::new(&[]).await;
    let [mina, jun] = night.site.players(["mina", "jun"]).await;
    night.enter(&mina).await;
    night.enter(&jun).await;
    jun.end(&night.path, "pause").await.is(303);
    let started = night.clock.now().0;
    night.press("start").await;
    let game = night.next_game(22, &[&mina, &jun]).await;
    assert!(night.site.db.number("SELECT min(created_at) FROM matches").await >= started + 19);
    let winner = mina.play_out(&mina, &game).await["winner"].clone();
    night.step().await;
    let points = if winner == mina.id { 2 } else { i64::from(winner.is_null()) };
    assert_eq!(mina.status(&night.path).await["me"]["points"], points);

    mina.end(&night.path, "pause").await.is(303);
    jun.end(&night.path, "resume").await.is(303);
    night.next_game(22, &[&jun]).await;
    jun.post("/accounts/delete", &[]).await.is(303);
    night.step().await;
    assert_eq!(night.state().await["standings"].as_array().unwrap().len(), 1);
    night.site.manage(&["check"]);
}

#[tokio::test]
async fn nobody_who_is_away_or_on_a_break_is_paired() {
    let night = Night::new(&[]).await;
    let [away, resting, mina] = night.guests(["away", "resting", "mina"]).await;
    resting.end(&night.path, "pause").await.redirects_to(&night.path);
    night.clock.advance(33);
    away.get(&format!("{}/status?watching=1", night.path)).await.is(200);
    night.press("start").await;
    let game = night.next_game(22, &[&mina, &resting]).await;
    assert!(mina.status(&game).await["hands"]["0"].is_array(), "it is the bot");
    resting.end(&night.path, "resume").await.is(303);
    let game = night.next_game(3, &[&resting, &away]).await;
    assert_eq!(night.game_of(&away).await, Some(game));
}

#[tokio::test]
async fn the_clock_moves_once_for_a_player_and_then_loses_them_the_game_and_pauses_them() {
    for kind in ["bluff", "duel"] {
        let night = Night::new(&[("game", kind), ("move_seconds", "5")]).await;
        let players @ [mina, jun] = &night.guests(["mina", "jun"]).await;
        night.press("start").await;
        let game = night.next_game(3, &[mina, jun]).await;
        let paused = night.within(30, async || {
            for player in players {
                if player.get(&night.path).await.has("#resume") {
                    return Some(player);
                }
            }
            None
        });
        let paused = paused.await;
        paused.get(&night.path).await.says("twice in a row");
        let status = mina.status(&game).await;
        assert_eq!(status["status"], "FINISHED");
        match kind {
            "bluff" => assert_eq!(status["rounds"].as_array().unwrap().len(), 1),
            _ => assert!(status["defender_card"].is_i64()),
        }
        let sql = "SELECT count(*) FROM matches WHERE summary LIKE '%OUT_OF_TIME%'";
        assert_eq!(night.site.db.number(sql).await, 1);
        for _ in 0..4 {
            night.step().await;
            assert_eq!(night.game_of(paused).await, None);
        }
        paused.end(&night.path, "resume").await.is(303);
        night.next_game(3, &[mina, jun]).await;
        night.site.manage(&["check"]);
    }
}

#[tokio::test]
async fn a_move_of_ones_own_forgives_the_one_that_was_missed() {
    let night = Night::new(&[("move_seconds", "30")]).await;
    let [mina, jun] = night.guests(["mina", "jun"]).await;
    night.press("start").await;
    let game = night.next_game(3, &[&mina, &jun]).await;
    let version_reaches = async |version: i64| {
        let reached =
            async || (mina.status(&game).await["version"].as_i64() >= Some(version)).then_some(());
        night.within(32, reached).await;
    };
    version_reaches(2).await;
    jun.move_lowest(&game).await;
    jun.move_lowest(&game).await;
    mina.move_lowest(&game).await;
    version_reaches(6).await;
    assert!(!mina.get(&night.path).await.has("#resume"));
    let sql = "SELECT count(*) FROM matches WHERE summary LIKE '%OUT_OF_TIME%'";
    assert_eq!(night.site.db.number(sql).await, 0);
}

#[tokio::test]
async fn the_standings_go_out_once_a_second_however_many_games_end() {
    let night = Night::new(&[]).await;
    night.guests(["p1", "p2"]).await;
    let players =
        night.guests(["p3", "p4", "p5", "p6", "p7", "p8", "p9", "p10", "p11", "p12"]).await;
    night.press("start").await;
    night.next_game(3, &[&players[0]]).await;
    let (began, before) = (night.clock.now().0, night.state().await["version"].as_i64().unwrap());
    for player in &players {
        if let Some(game) = night.game_of(player).await {
            player.end(&game, "resign").await.is(303);
        }
    }
    night.step().await;
    let sent = night.state().await["version"].as_i64().unwrap() - before;
    assert!((1..=night.clock.now().0 - began + 1).contains(&sent), "{sent}");
}
