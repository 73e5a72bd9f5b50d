//! Live matches, which start in play and give each move some seconds.
//!
//! When the deadline passes, the clock moves at random for the player. If it made their last move
//! too, they lose the match.

use futures_util::future::join_all;

use super::{
    ending,
    game::Kind,
    model::Match,
    outcome::Ending,
    queries,
    types::{Against, Forfeit, MatchId, Seat},
};
use crate::{
    db::{self, Conn, Tx, execute, fetch_all, write_returning_all, write_returning_one},
    notifications::{EventKind, tell_players},
    player::PlayerId,
    web::App,
};

/// The clock acts on this many matches at once, so that they can share a commit.
const AT_ONCE: usize = 4;

pub struct LiveMatch {
    pub kind: Kind,
    pub move_seconds: i64,
    /// A tournament's match is never scored.
    pub tournament_id: Option<i64>,
    /// The player who makes the first move, apart from any by the bot.
    pub first: LivePlayer,
    /// `None` is the bot.
    pub second: Option<LivePlayer>,
}

#[derive(Clone, Copy)]
pub struct LivePlayer {
    pub id: PlayerId,
    /// The clock made their last move in the match before, which a tournament carries over.
    pub missed: bool,
}

/// Makes and deals the match, starts its clock and tells its players.
pub async fn create(tx: &mut Tx, live: LiveMatch) -> db::Result<MatchId> {
    let LiveMatch { kind, move_seconds, tournament_id, first, second } = live;
    let (challenger, opponent) = match (kind.info().first_seat, second) {
        (Seat::Opponent, Some(second)) => (second, Some(first)),
        _ => (first, second),
    };
    let (now, deadline) = (tx.now(), tx.site_now().plus(move_seconds));
    let (id,): (MatchId,) = write_returning_one!(
        tx,
        "INSERT INTO matches (kind, status, challenger_id, challenger_missed, opponent_id, opponent_missed,
                              against_bot, scored, turn_id, created_at, deadline, move_seconds, tournament_id,
                              challenger_moved, opponent_moved)
         VALUES ($1, 'PLAYING', $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, FALSE, FALSE) RETURNING id",
        kind.name(),
        challenger.id,
        challenger.missed,
        opponent.map(|opponent| opponent.id),
        opponent.is_some_and(|opponent| opponent.missed),
        opponent.is_none(),
        opponent.is_some() && tournament_id.is_none() && kind.info().scoring.is_some(),
        first.id,
        now,
        deadline,
        move_seconds,
        tournament_id,
    )?;
    kind.deal_live(tx, id, opponent.map_or(Against::Bot, |_| Against::Person)).await?;
    let players = (first.id, second.map(|second| second.id));
    tell_players(tx, players, EventKind::MatchMoved, id.0).await?;
    Ok(id)
}

/// The live match that the player is in. They have one at most.
pub async fn of_player(conn: &mut Conn, player: PlayerId) -> db::Result<Option<Match>> {
    Ok(queries::open_of(conn, player, i64::MAX).await?.into_iter().find(Match::is_live))
}

/// Stops the clocks of a tournament's open matches, or gives each move its whole time again.
pub async fn set_held(tx: &mut Tx, tournament_id: i64, held: bool) -> db::Result<()> {
    let sql = "UPDATE matches SET held = $2, deadline = $3 + move_seconds
               WHERE tournament_id = $1 AND ended_at IS NULL RETURNING id, challenger_id, opponent_id";
    let now = tx.site_now();
    let changed: Vec<(MatchId, PlayerId, Option<PlayerId>)> =
        write_returning_all!(tx, sql, tournament_id, held, now)?;
    for (id, challenger, opponent) in changed {
        tell_players(tx, (challenger, opponent), EventKind::MatchMoved, id.0).await?;
    }
    Ok(())
}

/// Deletes a match that must leave nothing behind.
pub async fn remove(tx: &mut Tx, id: MatchId) -> db::Result<()> {
    execute!(tx, "DELETE FROM matches WHERE id = $1", id).map(drop)
}

/// Acts on every clock that has run out. Each match has a transaction of its own.
pub async fn enforce_clocks(app: &App) -> db::Result<()> {
    // Times are whole seconds, so waiting for the next one never cuts a player's time short.
    let sql = "SELECT * FROM matches_with_names
               WHERE status IN ('WAITING', 'PLAYING') AND deadline < $1 AND move_seconds IS NOT NULL AND NOT held
               ORDER BY deadline, id";
    let late: Vec<Match> = fetch_all!(&mut app.db.read().await?, sql, app.clock.site_now())?;
    for some in late.chunks(AT_ONCE) {
        join_all(some.iter().map(|match_| enforce_clock(app, match_))).await;
    }
    Ok(())
}

/// A failure is only logged, so that one match cannot stop the clocks of the others.
async fn enforce_clock(app: &App, seen: &Match) {
    let work = async |tx: &mut Tx| -> db::Result<()> {
        // The player or another node may have moved since the match was read.
        let (found, now) = (queries::find(tx, seen.id, seen.challenger_id).await?, tx.site_now());
        let Some(match_) = found.filter(|found| found.deadline < now && !found.held) else {
            return Ok(());
        };
        let Some(late) = match_.turn_id else { return Ok(()) };
        let (id, seat) = (match_.id, match_.seat_of(late));
        if match_.seat_on_last_chance().is_some() {
            let ending = Ending::Forfeited(seat, Forfeit::OutOfTime);
            return ending::end(tx, None, &[(id, ending)]).await.map(drop);
        }
        match_.kind.move_at_random(app, tx, id, late).await?;
        let sql = match seat {
            Seat::Challenger => {
                "UPDATE matches SET challenger_missed = TRUE, challenger_moved = $2 WHERE id = $1"
            }
            Seat::Opponent => {
                "UPDATE matches SET opponent_missed = TRUE, opponent_moved = $2 WHERE id = $1"
            }
        };
        let had_moved = seat.mine_first(match_.challenger_moved, match_.opponent_moved).0;
        execute!(tx, sql, id, had_moved).map(drop)
    };
    if let Err(error) = app.db.transaction(seen.scope(), work).await {
        tracing::error!(%error, id = seen.id.0, "cannot act on the clock of a match");
    }
}
