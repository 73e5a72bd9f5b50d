//! The bots. They get the same [`Table`] as a player, so they cannot know the hidden rule.

use rand::{Rng, RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::{
    round_game::{Mix, TOLERANCE},
    solver::Solver,
    table::{Move, Table},
};
use crate::cards::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[repr(i64)]
pub enum Level {
    Easy = 1,
    Medium = 2,
    Best = 3,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Best];

    pub fn number(self) -> i64 {
        self as i64
    }

    /// How often the bot moves at random. Its other moves are best play.
    fn carelessness(self) -> f64 {
        match self {
            Self::Easy => 0.75,
            Self::Medium => 0.35,
            Self::Best => 0.0,
        }
    }
}

/// The bot's move for whoever's turn it is, in a match that is not over.
pub fn choose_move(solver: &mut Solver, table: &Table, level: Level, rng: &mut impl Rng) -> Move {
    let best =
        if rng.random_bool(level.carelessness()) { None } else { best_move(solver, table, rng) };
    best.unwrap_or_else(|| random_move(table, rng))
}

/// One of the best moves. It is the same at every look, so that a page does not change its mind.
pub fn advice(table: &Table) -> Option<Move> {
    best_move(&mut Solver::for_deal(table.first_hand), table, &mut StdRng::seed_from_u64(0))
}

/// Any legal move, in a match that is not over.
pub fn random_move(table: &Table, rng: &mut impl Rng) -> Move {
    let card = table.hand(table.turn()).any_card(rng);
    match table.shown {
        Some(_) => Move::Counter(card),
        None => Move::Attack(card, Rule::random(rng)),
    }
}

fn best_move(solver: &mut Solver, table: &Table, rng: &mut impl Rng) -> Option<Move> {
    let position = table.position();
    if let Some(shown) = table.shown {
        let mix = *solver.round_game(position, shown).best_counters().choose(rng)?;
        return Some(Move::Counter(draw(mix, rng)));
    }
    let best = solver.value(position);
    let mut cards = solver.card_values(position);
    cards.retain(|(_, value)| *value > best - TOLERANCE);
    let (card, _) = *cards.choose(rng)?;
    Some(Move::Attack(card, draw(solver.round_game(position, card).best_rules(), rng)))
}

fn draw<T>(mix: Mix<T>, rng: &mut impl Rng) -> T {
    if rng.random::<f64>() < mix.probability { mix.first } else { mix.second }
}
