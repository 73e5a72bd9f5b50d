//! The bluff match: four rounds of the duel with open hands, in which the attacker shows a card
//! and secretly chooses the rule. It is a kind of match whose opponent attacks first.

mod challenge;
mod demo;
mod detail;
pub mod engine;
mod export;
mod game;
pub mod habits;
mod lifecycle;
mod messages;
mod moves;
mod play;
mod status;
mod store;
mod view;

pub use demo::DemoMatches;

use crate::matches::Kind;

struct Bluffs;

pub const KIND: Kind = Kind(&Bluffs);
