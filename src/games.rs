//! The one list of two-player games. Every other module finds them through [`Kind::all`].

use crate::{bluff, duel, matches::Kind};

const ALL: &[Kind] = &[
    // Forms offer them in this order.
    duel::KIND,
    bluff::KIND,
    #[cfg(test)]
    third_game::KIND,
];

/// Call this before anything reads a match, whose stored kind is looked up in the list.
pub fn register() {
    Kind::register(ALL);
}

#[cfg(test)]
#[path = "../tests/third_game/mod.rs"]
mod third_game;
