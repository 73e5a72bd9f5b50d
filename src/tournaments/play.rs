//! All that a tournament asks of the two games: to deal, to move for a player, and to be watched.

use super::model::Tournament;
use crate::{
    bluff,
    db::{self, Conn, Tx},
    duel,
    matches::{
        Kind, Match, OpenTable, Seat,
        timed::{self, NewMatch, Pairing},
    },
    web::App,
};

/// Starts a match for each pairing. It takes a few statements, however many there are.
pub async fn deal(
    tx: &mut Tx,
    tournament: &Tournament,
    pairings: &[Pairing],
) -> db::Result<Vec<NewMatch>> {
    let Tournament { id, move_seconds, kind, .. } = *tournament;
    let first_seat = match kind {
        Kind::Duel => Seat::Challenger,
        Kind::Bluff => Seat::Opponent,
    };
    let games = timed::create(tx, id.0, move_seconds, kind, first_seat, pairings).await?;
    match kind {
        Kind::Duel => duel::timed::deal(tx, &games).await?,
        Kind::Bluff => bluff::timed::deal(tx, &games).await?,
    }
    Ok(games)
}

/// Makes the move that the match is waiting for.
pub async fn move_at_random(app: &App, tx: &mut Tx, match_: &Match) -> db::Result<()> {
    match match_.kind {
        Kind::Duel => duel::timed::move_at_random(app, tx, match_).await,
        Kind::Bluff => bluff::timed::move_at_random(app, tx, match_).await,
    }
}

pub async fn watch(conn: &mut Conn, match_: &Match) -> db::Result<OpenTable> {
    match match_.kind {
        Kind::Duel => duel::timed::watch(conn, match_).await,
        Kind::Bluff => bluff::timed::watch(conn, match_).await,
    }
}
