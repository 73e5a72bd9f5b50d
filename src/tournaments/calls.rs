//! Calling a finalist who is not ready for their game. Every page of theirs counts down to the forfeit.

use super::{entries::Entry, model::TournamentId};
use crate::{
    clock::SiteTime,
    db::{self, Topic, Tx, execute, write_returning_all},
    player::PlayerId,
};

const CALL_SECONDS: i64 = 20;

/// Starts or ends the call of a finalist whose game is due. Returns whether that changed anything.
pub async fn update(tx: &mut Tx, entry: &Entry) -> db::Result<bool> {
    let is_missing = is_missing(entry, tx.site_now());
    if is_missing == entry.called_until.is_some() {
        return Ok(false);
    }
    let until = is_missing.then(|| tx.site_now().plus(CALL_SECONDS));
    let sql = "UPDATE tournament_entries SET called_until = $3 WHERE tournament_id = $1 AND player_id = $2";
    execute!(tx, sql, entry.tournament_id, entry.player_id, until)?;
    tx.wake(Topic::of_player(entry.player_id));
    Ok(true)
}

pub fn has_run_out(entry: &Entry, now: SiteTime) -> bool {
    is_missing(entry, now) && entry.called_until.is_some_and(|until| until <= now)
}

/// The final waits for a player who is still in another tournament's game.
fn is_missing(entry: &Entry, now: SiteTime) -> bool {
    !entry.is_free(now) && !entry.is_busy && !entry.is_removed()
}

pub async fn end_all(tx: &mut Tx, id: TournamentId) -> db::Result<()> {
    let sql = "UPDATE tournament_entries SET called_until = NULL
               WHERE tournament_id = $1 AND called_until IS NOT NULL RETURNING player_id";
    let called: Vec<(PlayerId,)> = write_returning_all!(tx, sql, id)?;
    for (player,) in called {
        tx.wake(Topic::of_player(player));
    }
    Ok(())
}
