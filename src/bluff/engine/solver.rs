//! The exact value of a position: the attacker's expected result under best play by both, with a
//! win as 1 and a draw as ½.

use std::{borrow::Cow, cmp::Ordering, collections::HashMap, sync::OnceLock};

use super::{
    deal::FAIR_DEALS,
    position::Position,
    round_game::{Answer, RoundGame},
};
use crate::cards::{Card, Hand, Rule};

type Values = HashMap<Position, f64>;

/// It remembers the positions that it has solved. A whole deal has a few thousand.
#[derive(Default)]
pub struct Solver {
    solved: Cow<'static, Values>,
}

impl Solver {
    /// A solver that knows every position of this deal. Solving it takes several times as long as
    /// drawing a page, so each deal is solved once, when it is first needed.
    pub fn for_deal(first_hand: Hand) -> Self {
        static SOLVED: [OnceLock<Values>; FAIR_DEALS.len()] = [const { OnceLock::new() }; _];

        let solve = || {
            let mut solver = Self::default();
            solver.value(Position::opening(first_hand));
            solver.solved.into_owned()
        };
        let deal = FAIR_DEALS.iter().zip(&SOLVED).find(|(hand, _)| **hand == first_hand);
        let solved = deal.map(|(_, values)| Cow::Borrowed(values.get_or_init(solve)));
        Self { solved: solved.unwrap_or_default() }
    }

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
        self.solved.to_mut().insert(position, value);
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

    /// How often best play chooses HIGH with this card.
    pub fn chance_of_high(&mut self, position: Position, card: Card) -> f64 {
        self.round_game(position, card).best_rules().probability
    }

    /// The counters of one best defence against this card.
    pub fn best_counters(&mut self, position: Position, card: Card) -> Hand {
        let mixes = self.round_game(position, card).best_counters();
        let hands = mixes.iter().map(|mix| Hand::from_iter([mix.first, mix.second]));
        hands.min_by_key(|hand| hand.count()).unwrap_or(position.defender)
    }

    /// Every position that it has solved, in no order.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.solved.keys().copied()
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
