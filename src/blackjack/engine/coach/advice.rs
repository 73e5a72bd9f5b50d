//! The value of each legal choice in one situation.

use serde::{Serialize, Serializer};

use super::{
    super::{
        action::Move,
        decision::{Choice, Phase},
    },
    question::Question,
    solver::Solver,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    pub choice: Choice,
    /// The expected gain per chip of the hand's bet, under best play afterwards. For insurance it
    /// is the gain of the side bet alone, which leaves the hand as it is.
    pub gain: f64,
}

/// The value of every legal choice. Serialises as one object from names to gains.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub values: Vec<Value>,
}

impl Advice {
    /// The choice with the highest gain, or the first of several.
    pub fn best(&self) -> Option<Value> {
        self.values.iter().copied().rev().max_by(|a, b| a.gain.total_cmp(&b.gain))
    }
}

impl Serialize for Advice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.values.iter().map(|value| (value.choice.name(), value.gain)))
    }
}

pub fn advise(question: &Question) -> Advice {
    let play = |chosen, gain| Value { choice: Choice::Play(chosen), gain };
    let ten_in_the_hole = question.seen.chance_of(10, question.table.rules());
    let values = match question.phase {
        Phase::Bet => vec![
            Value { choice: Choice::Bet, gain: Solver::new(question).hand_gain() },
            Value { choice: Choice::Pass, gain: 0.0 },
        ],
        // Half a bet at 2:1.
        Phase::Insurance => vec![
            play(Move::Insure, ten_in_the_hole - 0.5 * (1.0 - ten_in_the_hole)),
            play(Move::Decline, 0.0),
        ],
        Phase::EvenMoney => {
            vec![play(Move::EvenMoney, 1.0), play(Move::Decline, 1.5 * (1.0 - ten_in_the_hole))]
        }
        Phase::Play => {
            let mut solver = Solver::new(question);
            let moves = question.table.rules().hand_moves(question.pair, question.spare_bets > 0);
            moves.filter_map(|chosen| Some(play(chosen, solver.move_gain(chosen)?))).collect()
        }
        Phase::Over => Vec::new(),
    };
    Advice { values }
}
