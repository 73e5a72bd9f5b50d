//! Whose move it is, in a game of several moves.

use super::{friendly::DailyLimit, model::Match, types::Seat};
use crate::{
    db::{self, Tx, execute},
    notifications::{EventKind, tell_players},
    web::App,
};

/// Marks an open match as in play, gives the next move to the player in `turn`, and tells both.
/// The player who has just moved no longer counts as having missed a move.
pub async fn pass_turn(app: &App, tx: &mut Tx, match_: &Match, turn: Seat) -> db::Result<()> {
    let sql = "UPDATE matches SET status = 'PLAYING', turn_id = $2, deadline = $3,
                                  challenger_moved = challenger_moved OR (status = 'PLAYING' AND challenger_id = turn_id),
                                  opponent_moved = opponent_moved OR (status = 'PLAYING' AND challenger_id <> turn_id),
                                  challenger_missed = challenger_missed AND challenger_id IS DISTINCT FROM turn_id,
                                  opponent_missed = opponent_missed AND opponent_id IS DISTINCT FROM turn_id
               WHERE id = $1";
    let deadline = tx.site_now().plus(match_.move_seconds.unwrap_or(app.config.game_lifetime));
    execute!(tx, sql, match_.id, match_.player_in(turn), deadline)?;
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
