//! The two places where a lower module calls a higher one.

use futures_util::future::BoxFuture;
use tower_sessions::Session;

use crate::{
    bluff, duel,
    matches::{self, Game, Games, Kind},
    web::{App, Result, Viewer},
};

/// Lets `matches` reach each kind of game.
pub const GAMES: Games = Games(game_of);

fn game_of(kind: Kind) -> &'static dyn Game {
    match kind {
        Kind::Duel => &duel::Duels,
        Kind::Bluff => &bluff::Bluffs,
    }
}

/// Lets `web` draw the header of a page without knowing any game.
pub fn load_viewer<'a>(
    app: &'a App,
    session: &'a Session,
) -> BoxFuture<'a, Result<Option<Viewer>>> {
    Box::pin(matches::load_viewer(app, session))
}
