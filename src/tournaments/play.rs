//! All that a tournament asks of the two games: to deal, to move for a player, and to be watched.

use super::model::Tournament;
use crate::{
    bluff,
    db::{self, Conn, Tx},
    duel,
    matches::{Kind, Match, MatchId, OpenTable, timed},
    player::PlayerId,
    web::App,
};

/// Starts a match in which `first` attacks first, or which they play against the bot.
pub async fn deal(
    app: &App,
    tx: &mut Tx,
    tournament: &Tournament,
    first: PlayerId,
    second: Option<PlayerId>,
) -> db::Result<MatchId> {
    let (challenger, opponent) = match (tournament.kind, second) {
        (Kind::Bluff, Some(second)) => (second, Some(first)),
        _ => (first, second),
    };
    let (id, seconds) = (tournament.id.0, tournament.move_seconds);
    let game = timed::create(tx, id, seconds, tournament.kind, challenger, opponent).await?;
    match game.kind {
        Kind::Duel => duel::timed::deal(tx, &game).await?,
        Kind::Bluff => bluff::timed::deal(app, tx, &game).await?,
    }
    Ok(game.id)
}

/// Makes the move that the match is waiting for.
pub async fn move_at_random(app: &App, tx: &mut Tx, game: &Match) -> db::Result<()> {
    match game.kind {
        Kind::Duel => duel::timed::move_at_random(app, tx, game).await,
        Kind::Bluff => bluff::timed::move_at_random(app, tx, game).await,
    }
}

pub async fn watch(conn: &mut Conn, game: &Match) -> db::Result<OpenTable> {
    match game.kind {
        Kind::Duel => duel::timed::watch(conn, game).await,
        Kind::Bluff => bluff::timed::watch(conn, game).await,
    }
}
