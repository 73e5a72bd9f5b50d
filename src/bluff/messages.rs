//! What the pages of a bluff match say about a turn, a bot and a reviewed move.

use super::engine::{Judgement, Level, Move, ROUNDS, RoundReview, Table, advice};
use crate::{matches::Seat, web::Message};

pub fn level(level: Level) -> Message {
    match level {
        Level::Easy => Message::new("bluff-level-easy"),
        Level::Medium => Message::new("bluff-level-medium"),
        Level::Best => Message::new("bluff-level-best"),
    }
}

/// What the player in `seat` is to do, or is waiting for.
pub fn prompt(table: &Table, seat: Seat) -> Message {
    match (table.shown, table.turn() == seat) {
        (None, true) => Message::new("bluff-prompt-attack"),
        (None, false) => Message::new("bluff-prompt-wait-attack"),
        (Some(card), true) => Message::new("bluff-prompt-counter").with("card", card),
        (Some(_), false) => Message::new("bluff-prompt-wait-counter"),
    }
}

/// The easiest bot teaches one thing in each round, in place of the prompt. It attacks first.
pub fn lesson(table: &Table) -> Option<Message> {
    let lesson = match (table.rounds.len() + 1, table.shown) {
        (1, Some(card)) => Message::new("bluff-lesson-counter").with("card", card),
        (2, None) => Message::new("bluff-lesson-attack"),
        (3, Some(card)) => Message::new("bluff-lesson-stakes").with("card", card),
        (ROUNDS, None) => Message::new("bluff-lesson-last"),
        _ => return None,
    };
    Some(match advice(table)? {
        Move::Counter(card) => lesson.with("advice", card),
        Move::Attack(card, rule) => lesson.with("advice", card).with("rule", rule.arrow()),
    })
}

/// What the review says about the player's own move in a round.
pub fn judgement(review: &RoundReview) -> Message {
    let round = review.round;
    match review.mine {
        Judgement::WrongCard { value, better, better_value } => Message::new("bluff-wrong-card")
            .with("card", round.attacker_card)
            .with("value", percent(value))
            .with("better", better)
            .with("better_value", percent(better_value)),
        Judgement::WrongRule => Message::new("bluff-wrong-rule"),
        Judgement::WrongCounter { better } => Message::new("bluff-wrong-counter")
            .with("card", round.defender_card)
            .with("better", better),
        Judgement::GoodGuess if review.theirs.is_mistake() => Message::new("bluff-their-mistake"),
        Judgement::GoodGuess => Message::new("bluff-good-guess"),
        Judgement::LostGuess => Message::new("bluff-lost-guess"),
        Judgement::Sound if percent(review.before) == 0 => Message::new("bluff-already-lost"),
        Judgement::Sound if percent(review.before) == 100 => Message::new("bluff-already-won"),
        Judgement::Sound => Message::new("bluff-sound"),
    }
}

pub fn percent(chance: f64) -> i64 {
    (100.0 * chance).round() as i64
}
