//! What the pages of a bluff match say about a turn, a bot and a reviewed move.

use super::engine::{Judgement, Level, Move, Round, RoundReview, Table, advice};
use crate::{
    cards::{Card, Rule},
    matches::Seat,
    web::Message,
};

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

/// What the easiest bot points at in the player's move, with a line for each tap of it.
pub struct Lesson {
    pub card: Card,
    /// Only an attack has one.
    pub rule: Option<Rule>,
    pub before_card: Message,
    pub before_rule: Option<Message>,
    pub before_sending: Message,
}

impl Lesson {
    pub fn new(table: &Table) -> Option<Self> {
        let (card, rule) = match advice(table)? {
            Move::Attack(card, rule) => (card, Some(rule)),
            Move::Counter(card) => (card, None),
        };
        let is_first_of_its_kind = table.rounds.len() < 2;
        let before_card = match (table.shown, is_first_of_its_kind) {
            (None, true) => Message::new("bluff-lesson-attack"),
            (None, false) => Message::new("bluff-lesson-spent"),
            (Some(shown), true) => Message::new("bluff-lesson-counter").with("card", shown),
            (Some(_), false) => Message::new("bluff-lesson-total"),
        };
        let before_sending = match rule {
            Some(_) => Message::new("bluff-lesson-send-attack"),
            None => Message::new("bluff-lesson-send-counter"),
        };
        let before_rule =
            rule.map(|rule| Message::new("bluff-lesson-rule").with("rule", rule.arrow()));
        Some(Self {
            card,
            rule,
            before_card: before_card.with("advice", card),
            before_rule,
            before_sending,
        })
    }
}

/// What the player in `seat` is told about a round whose attack was a bluff.
pub fn callout(round: &Round, seat: Seat) -> Option<Message> {
    round.is_bluff().then(|| match (round.attacker == seat, round.points(seat) > 0) {
        (true, true) => Message::new("bluff-mine-worked"),
        (true, false) => Message::new("bluff-mine-was-read"),
        (false, true) => Message::new("bluff-theirs-was-read"),
        (false, false) => Message::new("bluff-theirs-worked"),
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
