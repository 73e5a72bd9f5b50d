//! Whose move it is, in a game of several moves.

use super::{
    friendly::DailyLimit,
    model::{Match, Seat},
};
use crate::{
    clock::SiteTime,
    db::{self, Tx, execute},
    notifications::{EventKind, tell_players},
};

/// Marks an open match as in play, gives the next move to the player in `turn`, and tells both.
/// A tournament's match restarts its move clock instead of taking the `deadline`.
pub async fn pass_turn(
    tx: &mut Tx,
    match_: &Match,
    turn: Seat,
    deadline: SiteTime,
) -> db::Result<()> {
    let sql = "UPDATE matches SET status = 'PLAYING', turn_id = $2, deadline = $3, move_deadline = $4 + move_seconds
               WHERE id = $1";
    let (now, deadline) =
        (tx.site_now(), if match_.is_timed() { match_.deadline } else { deadline });
    execute!(tx, sql, match_.id, match_.player_in(turn), deadline, now)?;
    tell_players(tx, (match_.challenger_id, match_.opponent_id), EventKind::MatchMoved, match_.id.0)
        .await
}

/// Makes a match that is about to start a friendly, if the pair has played all of today's rated
/// matches. It is decided at the start, so that nobody can play on to dodge a loss.
pub async fn mark_friendly_at_limit(
    tx: &mut Tx,
    match_: &Match,
    limit: DailyLimit,
) -> db::Result<()> {
    let today = tx.clock().calendar.day(tx.now());
    if let Some(opponent) = match_.opponent_id
        && limit.reached_in_ratings(tx, match_.challenger_id, opponent, today).await?
    {
        execute!(tx, "UPDATE matches SET scored = FALSE WHERE id = $1", match_.id)?;
    }
    Ok(())
}
