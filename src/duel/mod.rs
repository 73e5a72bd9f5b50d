//! The one-card duel: one player attacks with a card, the other counters, and a hidden rule
//! decides. It is a kind of match whose challenger is the attacker.

mod attack;
mod demo;
mod detail;
mod export;
mod game;
mod hands;
mod lifecycle;
mod moves;
mod receipt;
mod status;
mod store;
mod view;

pub use demo::DemoData;

use crate::matches::Kind;

struct Duels;

pub const KIND: Kind = Kind(&Duels);
