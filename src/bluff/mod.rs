//! The bluff match: four rounds of the duel with open hands, in which the attacker shows a card
//! and secretly chooses the rule. It is a kind of match whose opponent attacks first.

pub mod bots_beaten;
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
mod play_now;
pub mod seeks;
mod status;
mod store;
mod view;

pub use demo::DemoMatches;

use crate::matches::Kind;

struct Bluffs;

pub const KIND: Kind = Kind(&Bluffs);
