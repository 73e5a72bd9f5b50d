//! The exact value of a position: the attacker's expected result under best play by both, with a
//! win as 1 and a draw as ½.

use std::{cmp::Ordering, collections::HashMap};

use super::{
    position::Position,
    round_game::{Answer, RoundGame},
};
use crate::cards::{Card, Rule};

/// It remembers the positions that it has solved. A request makes a new one, since a whole deal
/// has only a few thousand.
#[derive(Default)]
pub struct Solver {
    solved: HashMap<Position, f64>,
}

impl Solver {
    pub fn value(&mut self, position: Position) -> f64 {
        match position.result() {
            Some(Ordering::Greater) => return 1.0,
            Some(Ordering::Equal) => return 0.5,
            Some(Ordering::Less) => return 0.0,
            None => {}
        }
        if let Some(value) = self.solved.get(&position) {
            return *value;
        }
        // The card is shown face up, so the attacker gains nothing by mixing cards.
        let value =
            self.card_values(position).into_iter().map(|(_, value)| value).fold(0.0, f64::max);
        self.solved.insert(position, value);
        value
    }

    /// The value of attacking with each card, in ascending order of the cards.
    pub fn card_values(&mut self, position: Position) -> Vec<(Card, f64)> {
        position
            .attacker
            .cards()
            .map(|card| (card, self.round_game(position, card).value()))
            .collect()
    }

    pub(super) fn round_game(&mut self, position: Position, card: Card) -> RoundGame {
        let answers = position.defender.cards().map(|counter| {
            // The next position's value is the other player's.
            let [high, low] =
                Rule::BOTH.map(|rule| 1.0 - self.value(position.after(card, rule, counter)));
            Answer { card: counter, high, low }
        });
        RoundGame(answers.collect())
    }
}
