//! The rules of the bluff match, its solver, its bots and its review. They know nothing of HTTP or
//! SQL, and take their randomness as an argument.

mod bot;
mod deal;
mod position;
mod review;
mod round_game;
mod solver;
mod table;
#[cfg(test)]
mod tests;

pub use bot::{Level, advice, choose_move, random_move};
pub use deal::{FAIR_DEALS, deal, seal};
pub use position::Position;
pub use review::{Judgement, RoundReview, review};
pub use solver::Solver;
pub use table::{GameState, IllegalMove, Move, ROUNDS, Round, Table};
