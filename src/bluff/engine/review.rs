//! A finished match, round by round: the winning chances, and which moves were mistakes.

use super::{
    position::Position,
    round_game::TOLERANCE,
    solver::Solver,
    table::{Round, Table},
};
use crate::{cards::Card, matches::Seat};

/// What one player's move in a round is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Judgement {
    /// Another card had a higher value.
    WrongCard { value: f64, better: Card, better_value: f64 },
    /// The other rule was at least as good against every counter, and better against some.
    WrongRule,
    /// This card was at least as good under both rules, and better under one.
    WrongCounter { better: Card },
    /// No mistake, and the player's chances rose.
    GoodGuess,
    /// No mistake, and the player's chances fell.
    LostGuess,
    /// No mistake, and the player's chances stayed as they were.
    Sound,
}

impl Judgement {
    pub fn is_mistake(self) -> bool {
        matches!(self, Self::WrongCard { .. } | Self::WrongRule | Self::WrongCounter { .. })
    }
}

pub struct RoundReview {
    pub round: Round,
    /// The player's chances under best play, with a draw as half a win.
    pub before: f64,
    pub after: f64,
    pub mine: Judgement,
    pub theirs: Judgement,
}

/// Each finished round, for the player in `seat`.
pub fn review(table: &Table, seat: Seat) -> Vec<RoundReview> {
    let (mut solver, mut position) =
        (Solver::for_deal(table.first_hand), Position::opening(table.first_hand));
    let review_round = |&round: &Round| {
        let next = position.after(round.attacker_card, round.rule, round.defender_card);
        let (before, after) = (solver.value(position), 1.0 - solver.value(next));
        let (attack, counter) = mistakes(&mut solver, position, round);
        let attack = attack.unwrap_or(guess(after - before));
        let counter = counter.unwrap_or(guess(before - after));
        position = next;
        if seat == round.attacker {
            RoundReview { round, before, after, mine: attack, theirs: counter }
        } else {
            RoundReview {
                round,
                before: 1.0 - before,
                after: 1.0 - after,
                mine: counter,
                theirs: attack,
            }
        }
    };
    table.rounds.iter().map(review_round).collect()
}

/// The attacker's mistake and the defender's, if they made one.
fn mistakes(
    solver: &mut Solver,
    position: Position,
    round: Round,
) -> (Option<Judgement>, Option<Judgement>) {
    let game = solver.round_game(position, round.attacker_card);
    let value = game.value();
    let best =
        solver.card_values(position).into_iter().max_by(|one, other| one.1.total_cmp(&other.1));
    let attack = match best {
        Some((better, better_value)) if better_value > value + TOLERANCE => {
            Some(Judgement::WrongCard { value, better, better_value })
        }
        _ => game.is_bad_rule(round.rule).then_some(Judgement::WrongRule),
    };
    let better = game.better_counter(round.defender_card);
    (attack, better.map(|better| Judgement::WrongCounter { better }))
}

fn guess(gain: f64) -> Judgement {
    if gain > TOLERANCE {
        Judgement::GoodGuess
    } else if gain < -TOLERANCE {
        Judgement::LostGuess
    } else {
        Judgement::Sound
    }
}
