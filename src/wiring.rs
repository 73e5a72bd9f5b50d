//! The one place where a lower module calls a higher one.

use crate::{
    bluff, duel,
    matches::{Game, Games, Kind},
};

/// Lets `matches` reach each kind of game.
pub const GAMES: Games = Games(game_of);

fn game_of(kind: Kind) -> &'static dyn Game {
    match kind {
        Kind::Duel => &duel::Duels,
        Kind::Bluff => &bluff::Bluffs,
    }
}
