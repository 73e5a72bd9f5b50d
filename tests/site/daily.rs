//! The daily puzzles.

use std::collections::HashMap;

use cardduel::internal::bluff_engine::{Position, Solver};
use regex::Regex;

use crate::support::{Client, DAY, Form, PASSWORD, Page, Site};

fn position_of(page: &Page) -> Position {
    let cards = |name| -> Vec<i64> {
        page.attribute("[data-attacker]", name)
            .split(',')
            .map(|card| card.parse().unwrap())
            .collect()
    };
    let lead = page.numbers("[data-lead]", "data-lead")[0];
    Position::from_numbers(&cards("data-attacker"), &cards("data-defender"), lead).unwrap()
}

/// The best card first.
fn cards_by_value(solver: &mut Solver, page: &Page) -> Vec<(String, f64)> {
    let mut values = solver.card_values(position_of(page));
    values.sort_by(|one, other| other.1.total_cmp(&one.1));
    values.into_iter().map(|(card, value)| (card.to_string(), value)).collect()
}

/// Answers with the card of this rank, where 0 is the best.
async fn answer(player: &Client, puzzle: &str, rank: usize) -> Page {
    let page = player.get(&format!("/daily?puzzle={puzzle}")).await;
    let card = cards_by_value(&mut Solver::default(), &page).remove(rank).0;
    player.follow(&player.post("/daily", &[("puzzle", puzzle), ("card", &card)]).await).await
}

#[tokio::test]
async fn three_years_of_puzzles_have_one_best_card_do_not_repeat_and_give_nothing_away() {
    let (site, clock) = Site::start_with_clock(&[("BACKUPS_KEPT", "0")]).await;
    let [mina] = site.players(["mina"]).await;
    let (mut solver, mut last_seen) = (Solver::default(), HashMap::new());
    let digits = Regex::new("[0-9]+").unwrap();
    for day in 0..3 * 365 {
        for puzzle in 1..=3 {
            let page = mina.get(&format!("/daily?puzzle={puzzle}")).await.only_main();
            let values = cards_by_value(&mut solver, &page);
            assert!(values[0].1 - values[1].1 >= 0.15 - 1e-9, "{values:?}");
            assert!(
                last_seen.insert(position_of(&page), day).is_none_or(|earlier| day - earlier > 365)
            );
            let choices = page.body.lines().filter(|line| line.contains("name=\"card\""));
            let choices: Vec<_> = choices.map(|line| digits.replace_all(line, "")).collect();
            assert!(
                choices.len() == values.len() && choices.iter().all(|each| *each == choices[0])
            );
            assert!(!page.body.contains("data-right") && !page.body.contains('%'));
        }
        clock.advance(DAY);
    }
}

#[tokio::test]
async fn everyone_gets_the_same_puzzles_and_sees_how_the_club_chose() {
    let (site, other_site) = (Site::start().await, Site::start().await);
    let ([mina, jun], [stranger]) =
        (site.players(["mina", "jun"]).await, other_site.players(["sora"]).await);
    let today = async |player: &Client| {
        let (easy, hard) = (player.get("/daily").await, player.get("/daily?puzzle=3").await);
        [position_of(&easy), position_of(&hard)]
    };
    let (minas, juns) = tokio::join!(today(&mina), today(&jun));
    assert!(minas == juns && minas != today(&stranger).await);

    assert_eq!(answer(&mina, "1", 0).await.attribute("[data-attacker]", "data-right"), "true");
    let wrong = answer(&jun, "1", 1).await;
    assert_eq!(
        wrong
            .says("1 of 2 chose it")
            .says("good counter")
            .attribute("[data-attacker]", "data-right"),
        "false"
    );
    assert_eq!(mina.get("/daily").await.field("puzzle"), "2");
    assert_eq!(mina.score().await, 0);
}

#[tokio::test]
async fn a_second_answer_a_strange_card_and_yesterdays_form_change_nothing() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let [mina] = site.players(["mina"]).await;
    answer(&mina, "1", 1).await;
    let again = answer(&mina, "1", 0).await;
    assert_eq!(again.says("first answer stands").attribute("[data-right]", "data-right"), "false");
    let page = mina.get("/daily").await;
    let theirs = page.attribute("[data-defender]", "data-defender");
    for card in [theirs.split(',').next().unwrap(), "", "11"] {
        mina.post("/daily", &[("puzzle", "2"), ("card", card)]).await.is(422);
    }
    mina.post("/daily", &[("puzzle", "4"), ("card", "1")]).await.is(422).says("1, 2 and 3");
    let form = Form::on(&mina, "/daily", "/daily", &[("card", &page.cards()[0])]).await;
    clock.advance(DAY);
    form.send().await.is(422).says("another day");
    assert_eq!(site.db.number("SELECT count(*) FROM daily_answers").await, 1);
}

#[tokio::test]
async fn a_streak_grows_with_each_whole_day_and_is_exported_and_deleted() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let [mina] = site.players(["mina"]).await;
    let profile = format!("/players/{}", mina.id);
    for (puzzles, streak) in [("123", 1), ("312", 2), ("12", 2), ("", 0), ("123", 1)] {
        clock.advance(DAY);
        for puzzle in puzzles.chars() {
            answer(&mina, &puzzle.to_string(), 0).await;
        }
        assert_eq!(mina.get(&profile).await.numbers("#puzzles", "data-streak"), [streak]);
    }
    let shared = mina.get("/daily").await.attribute("[data-share-text]", "data-share-text");
    assert!(shared.ends_with("\n✅✅✅ 1-day streak"), "{shared}");
    assert_eq!(mina.get(&profile).await.attributes("[data-badge]", "data-badge"), ["perfect-day"]);
    let export = mina.get("/accounts/export").await.json();
    assert_eq!(
        (export["puzzles"].as_array().unwrap().len(), &export["account"]["best_puzzle_streak"]),
        (11, &2.into())
    );
    site.manage(&["check"]);
    site.db.execute("UPDATE daily_answers SET streak = 5 WHERE streak = 2").await;
    assert!(!site.command(&["check"]).status.success());
    mina.post("/accounts/delete", &[("password", PASSWORD)]).await.is(303);
    assert_eq!(site.db.number("SELECT count(*) FROM daily_answers").await, 0);
}
