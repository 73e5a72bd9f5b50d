//! Holds the bluff match's bots and review to their budget, and the best bot to its strength.
//!
//! `cargo bench --bench bluff` fails if a move or a review costs more than a password hash or needs
//! 16 MiB, or if the best bot scores under 70% against random play or under 49% against a habit.

#![allow(clippy::expect_used, reason = "a benchmark may stop at the first surprise")]

mod budget;

use std::{env, hint::black_box, process::ExitCode};

use budget::{median_time, memory_is_in_budget, report, time_is_in_budget};
use cardduel::internal::{
    Card, Hand, Rule,
    bluff_engine::{
        FAIR_DEALS, GameState, Level, Move, Solver, Table, choose_move, random_move, review,
    },
};
use rand::{SeedableRng, rngs::StdRng};

/// Each fair deal is played this often from each seat, which makes 60,000 matches.
const REPEATS: usize = 1000;
const SEED: u64 = 10;

type Strategy = fn(&Table, &mut StdRng) -> Move;

const HABITS: [(&str, Strategy); 6] = [
    ("the highest card and HIGH", |table, _| habit(table, Iterator::max, |_| Rule::High)),
    ("the highest card and LOW", |table, _| habit(table, Iterator::max, |_| Rule::Low)),
    ("the lowest card and LOW", |table, _| habit(table, Iterator::min, |_| Rule::Low)),
    ("the lowest card and HIGH", |table, _| habit(table, Iterator::min, |_| Rule::High)),
    ("the middle card, never bluffing", |table, _| habit(table, middle, honest_rule)),
    ("the middle card, always bluffing", |table, _| {
        habit(table, middle, |card| honest_rule(card).other())
    }),
];

type Cards = std::vec::IntoIter<Card>;

fn habit(table: &Table, pick: fn(Cards) -> Option<Card>, rule: fn(Card) -> Rule) -> Move {
    let cards: Vec<_> = table.hand(table.turn()).cards().collect();
    let card = pick(cards.into_iter()).expect("a hand has cards");
    if table.shown.is_some() { Move::Counter(card) } else { Move::Attack(card, rule(card)) }
}

fn middle(mut cards: Cards) -> Option<Card> {
    cards.nth(cards.len() / 2)
}

fn honest_rule(card: Card) -> Rule {
    if card.number() > 5 { Rule::High } else { Rule::Low }
}

fn main() -> ExitCode {
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if !env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let mut passed = calculations_are_in_budget();
    for level in Level::ALL {
        let floor = if level == Level::Best { 0.7 } else { 0.5 };
        passed &= scores_at_least(floor, level, "random play", random_move);
    }
    for (name, strategy) in HABITS {
        passed &= scores_at_least(0.49, Level::Best, name, strategy);
    }
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// A deal's first move is its dearest. As in a request, each calculation starts with no cache.
fn calculations_are_in_budget() -> bool {
    let rng = || StdRng::seed_from_u64(SEED);
    let first_move = |hand| {
        black_box(choose_move(
            &mut Solver::default(),
            GameState::new(hand).table(),
            Level::Best,
            &mut rng(),
        ));
    };
    let whole_review = |hand| {
        let mut rng = rng();
        let table = play_out(hand, |table| random_move(table, &mut rng));
        black_box(review(&table, table.turn()));
    };
    let mut passed = memory_is_in_budget("a move and a review in each deal", || {
        FAIR_DEALS.into_iter().for_each(first_move);
        FAIR_DEALS.into_iter().for_each(whole_review);
    });
    for (what, work) in [("move", &first_move as &dyn Fn(Hand)), ("review", &whole_review)] {
        let times = FAIR_DEALS.map(|hand| (median_time(|| work(hand)), hand.to_string()));
        passed &= time_is_in_budget(what, times.into());
    }
    passed
}

fn play_out(first_hand: Hand, mut choose: impl FnMut(&Table) -> Move) -> Table {
    let mut game = GameState::new(first_hand);
    while !game.table().is_over() {
        game.play(choose(game.table())).expect("strategies make legal moves");
    }
    game.table().clone()
}

fn scores_at_least(floor: f64, level: Level, name: &str, strategy: Strategy) -> bool {
    let (mut rng, mut solver, mut points) = (StdRng::seed_from_u64(SEED), Solver::default(), 0.0);
    for hand in FAIR_DEALS.repeat(REPEATS) {
        let first = GameState::new(hand).table().turn();
        for bot in [first, first.other()] {
            let table = play_out(hand, |table| match table.turn() == bot {
                true => choose_move(&mut solver, table, level, &mut rng),
                false => strategy(table, &mut rng),
            });
            points += table.leader().map_or(0.5, |winner| f64::from(winner == bot));
        }
    }
    let score = points / (2 * FAIR_DEALS.len() * REPEATS) as f64;
    let line = format!("level {} scores {:.1}% against {name}", level.number(), 100.0 * score);
    report(score >= floor, &line)
}
