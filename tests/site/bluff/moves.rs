//! The moves of a bluff match, good and bad.

use futures_util::future::join_all;
use serde_json::json;

use crate::support::{Cluster, Site, hand, until_polls_are_open};

#[tokio::test]
async fn a_match_is_played_by_the_rules_and_reviewed() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.deal_with(&jun).await;
    let end = mina.play_out(&jun, &game).await;

    let (mut totals, mut attacker) = ([0, 0], 1);
    let rounds = end["rounds"].as_array().unwrap();
    for round in rounds {
        assert_eq!((&round["attacker"], &round["rule"]), (&json!(attacker + 1), &json!("LOW")));
        let [attack, counter] =
            ["attacker_card", "defender_card"].map(|side| round[side].as_i64().unwrap());
        let sign = if attack < counter { 1 } else { -1 };
        totals[attacker] += sign * attack;
        totals[1 - attacker] -= sign * counter;
        attacker = 1 - attacker;
    }
    assert_eq!(end["totals"], json!({ "1": totals[0], "2": totals[1] }));
    let winner = (totals[0] != totals[1]).then_some(if totals[0] > totals[1] { 1 } else { 2 });
    assert_eq!(
        [&end["winner"], &end["turn"], &end["shown"]],
        [&json!(winner), &json!(null), &json!(null)]
    );

    let chances = mina.get(&game).await.numbers("#review [data-chance]", "data-chance");
    assert_eq!(chances.len(), rounds.len());
    assert_eq!(chances.last(), Some(&(50 + 50 * (totals[0] - totals[1]).signum())));
    mina.with("accept-language", "ko").get(&game).await.says("복기");
    assert_eq!((mina.score().await, jun.score().await), (0, 0));
    mina.follow(&mina.send_move(&game, "1", "LOW").await).await.says("had already ended");
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_bad_move_changes_nothing_and_says_why() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.deal_with(&jun).await;
    let spent = hand(&mina.status(&game).await, mina.id).remove(0);
    jun.move_lowest(&game).await;
    mina.move_lowest(&game).await;
    let before = mina.status(&game).await;
    let (mine, theirs) = (hand(&before, mina.id).remove(0), hand(&before, jun.id).remove(0));
    assert!(!mina.get(&game).await.has("#review"));

    let cases = [
        (&*spent, "LOW", "already played"),
        (&theirs, "LOW", "not in your hand"),
        ("11", "LOW", "Pick one of your cards"),
        ("", "LOW", "Pick one of your cards"),
        (&mine, "", "Pick the secret rule"),
        (&mine, "MIDDLE", "Pick the secret rule"),
    ];
    for (card, rule, why) in cases {
        mina.send_move(&game, card, rule).await.is(422).says(why);
    }
    let refused = mina.send_move(&game, &mine, "").await;
    assert_eq!(refused.attribute("[name=card][checked]", "value"), mine);
    jun.send_move(&game, &theirs, "LOW").await.is(403).says("opponent's turn");
    for version in ["", "1", "99", "x"] {
        let form = [("version", version), ("card", &mine), ("rule", "LOW")];
        let answer = mina.post(&format!("{game}/move"), &form).await;
        mina.follow(answer.redirects_to(&game)).await.says("older screen");
    }
    assert_eq!(mina.status(&game).await, before);

    mina.send_move(&game, &format!(" {mine} "), " ｈigh ").await.redirects_to(&game);
    jun.move_lowest(&game).await;
    assert_eq!(jun.status(&game).await["rounds"][1]["rule"], "HIGH");
}

#[tokio::test]
async fn of_many_moves_on_one_version_exactly_one_is_played() {
    let site = Cluster::start().await;
    let [mina] = site.players(["mina"]).await;
    let game = mina.challenge("bot").await;
    mina.move_lowest(&game).await;
    let status = mina.status(&game).await;
    let (version, path) = (status["version"].to_string(), format!("{game}/move"));
    let cards = hand(&status, mina.id);
    let send = async |card: &String| {
        let form = [("version", &*version), ("card", card), ("rule", "HIGH")];
        mina.post(&path, &form).await.redirects_to(&game);
    };
    join_all(cards.iter().chain(&cards).map(send)).await;
    let after = mina.status(&game).await;
    assert_eq!((after["rounds"].as_array().unwrap().len(), hand(&after, mina.id).len()), (2, 3));
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_poll_answers_as_soon_as_the_version_differs() {
    let mut site = Site::prepare_migrated(&[]).await;
    let metrics = site.run_with_metrics().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.challenge(jun.id).await;
    for step in ["accept", "move", "resign"] {
        let since = mina.status(&game).await["version"].as_i64().unwrap();
        let path = format!("{game}/status?since={since}&wait=25");
        let act = async {
            until_polls_are_open(&metrics, 1).await;
            match step {
                "move" => jun.move_lowest(&game).await,
                _ => drop(jun.end(&game, step).await),
            }
        };
        let (answer, ()) = tokio::join!(mina.get(&path), act);
        assert_eq!(answer.json()["version"], since + 1, "{step}");
    }
}
