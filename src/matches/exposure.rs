//! Calling off the open matches of a backup whose cards have been seen, or may have been.

use super::{
    ending,
    kind::Kind,
    model::{MatchId, Status},
    outcome::Ending,
};
use crate::{
    db::{self, Conn, Tx, execute, fetch_all, fetch_optional},
    feature::Restore,
};

/// What a later database says of a match that is open in a backup.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Unchanged,
    /// It has been played on, so its players know what the backup still hides.
    Exposed,
    /// It has ended without showing a card, or nothing is known of it.
    InDoubt,
}

pub async fn fate(backup: &mut Conn, restore: &mut Restore, id: MatchId) -> db::Result<Fate> {
    let before = read(backup, id).await?;
    let later = restore.ask_later(async |later| read(later, id).await).await.flatten();
    Ok(match (before, later) {
        (_, Some((_, Status::Finished, _) | (_, _, true))) => Fate::Exposed,
        (Some(before), Some(later)) if before == later => Fate::Unchanged,
        _ => Fate::InDoubt,
    })
}

/// The time tells apart two matches to which an earlier release gave one id.
async fn read(conn: &mut Conn, id: MatchId) -> db::Result<Option<(i64, Status, bool)>> {
    fetch_optional!(conn, "SELECT created_at, status, exposed FROM matches WHERE id = $1", id)
}

/// Calls the match off unless its fate lets it go on, and returns how many matches that ended.
pub async fn call_off_unless_safe(
    tx: &mut Tx,
    restore: &Restore,
    id: MatchId,
    fate: Fate,
) -> db::Result<usize> {
    let is_waiting = matches!(read(tx, id).await?, Some((_, Status::Waiting, _)));
    let may_go_on = match fate {
        Fate::Exposed => {
            execute!(tx, "UPDATE matches SET exposed = TRUE WHERE id = $1", id)?;
            false
        }
        _ if is_waiting && restore.options.cancel_waiting => false,
        Fate::Unchanged if is_waiting => true,
        Fate::Unchanged | Fate::InDoubt => restore.options.exact,
    };
    if may_go_on { Ok(0) } else { ending::end(tx, None, &[(id, Ending::Voided)]).await }
}

/// Every open match of this kind.
pub async fn open(conn: &mut Conn, kind: Kind) -> db::Result<Vec<MatchId>> {
    let sql =
        "SELECT id FROM matches WHERE status IN ('WAITING', 'PLAYING') AND kind = $1 ORDER BY id";
    Ok(fetch_all!(conn, sql, kind)?.into_iter().map(|(id,)| id).collect())
}
