//! Loading a game on behalf of one player. Anyone else's game is not found.

use axum::response::Response;

use super::{
    game::{Game, GameId},
    queries,
    view::{GameView, Side},
};
use crate::{
    clock::Time,
    player::PlayerId,
    web::{App, Error, Message, Result, notice},
};

pub async fn view(app: &App, id: GameId, player: PlayerId) -> Result<GameView> {
    Ok(GameView::new(&load(app, id, player).await?, player, Time::now()))
}

async fn load(app: &App, id: GameId, player: PlayerId) -> Result<Game> {
    queries::find(&mut app.db.read().await?, id, player).await?.ok_or(Error::NotFound)
}

/// Loads a game for a move that only one side may make.
pub async fn load_for(app: &App, id: GameId, player: PlayerId, side: Side) -> Result<Game> {
    let game = load(app, id, player).await?;
    match (side, game.attacker_id == player) {
        (Side::Attacker, false) => Err(Error::Forbidden(Message::new("game-only-attacker"))),
        (Side::Defender, true) => Err(Error::Forbidden(Message::new("game-only-defender"))),
        _ => Ok(game),
    }
}

/// The answer to a move on a game that has ended. Its page says how.
pub fn too_late(id: GameId) -> Response {
    notice::redirect(&id.path(), "notice-game-already-ended")
}
