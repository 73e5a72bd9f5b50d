//! Keeping a restored backup fair. Games played since it was made have revealed their seeds.

use super::game::GameId;
use crate::{
    clock::Time,
    db::{self, Conn, Tx, execute, fetch_all, fetch_one},
};

pub struct Recovery {
    pub cancelled: u64,
    /// Games left waiting although the replaced database could not say whether they had ended.
    pub unknown: u64,
}

/// Deals everyone a new hand, and cancels the waiting games that have ended in the `replaced`
/// database, or `all` of them.
pub async fn after_restore(
    tx: &mut Tx,
    mut replaced: Option<&mut Conn>,
    all: bool,
) -> db::Result<Recovery> {
    execute!(tx, "DELETE FROM hands")?;
    let waiting: Vec<(GameId, Vec<u8>)> =
        fetch_all!(tx, "SELECT id, hand_id FROM games WHERE status = 'WAITING' ORDER BY id")?;
    let mut recovery = Recovery { cancelled: 0, unknown: 0 };
    for (id, hand_id) in waiting {
        let ended = match &mut replaced {
            _ if all => Some(true),
            Some(conn) => has_ended(conn, &hand_id).await,
            None => None,
        };
        match ended {
            Some(true) => {
                let sql = "UPDATE games SET status = 'CANCELLED', ended_at = $2, unseen = TRUE
                           WHERE id = $1";
                recovery.cancelled += execute!(tx, sql, id, Time::now())?;
            }
            Some(false) => {}
            None => recovery.unknown += 1,
        }
    }
    Ok(recovery)
}

/// Any ending counts, since an earlier restore has turned finished games into cancelled ones.
/// A database too damaged to answer is often the reason for the restore, so that is no error.
async fn has_ended(conn: &mut Conn, hand_id: &[u8]) -> Option<bool> {
    let sql = "SELECT status <> 'WAITING' FROM games WHERE hand_id = $1";
    fetch_one!(conn, sql, hand_id).map(|(ended,)| ended).ok()
}
