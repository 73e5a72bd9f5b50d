//! Keeping a restored backup fair. Games played since it was made have revealed their seeds.

use super::game::GameId;
use crate::{
    clock::Time,
    db::{self, Conn, Tx, execute, fetch_all, fetch_optional},
};

/// Deals everyone a new hand, and cancels the waiting games that have finished in the `replaced`
/// database, or `all` of them. Gives how many it cancelled.
pub async fn after_restore(
    tx: &mut Tx,
    mut replaced: Option<&mut Conn>,
    all: bool,
) -> db::Result<u64> {
    execute!(tx, "DELETE FROM hands")?;
    let waiting: Vec<(GameId, Vec<u8>)> =
        fetch_all!(tx, "SELECT id, hand_id FROM games WHERE status = 'WAITING' ORDER BY id")?;
    let mut cancelled = 0;
    for (id, hand_id) in waiting {
        let revealed = match &mut replaced {
            Some(conn) => has_finished(conn, &hand_id).await,
            None => false,
        };
        if all || revealed {
            let sql =
                "UPDATE games SET status = 'CANCELLED', ended_at = $2, unseen = TRUE WHERE id = $1";
            cancelled += execute!(tx, sql, id, Time::now())?;
        }
    }
    Ok(cancelled)
}

/// A database too damaged to answer is often the reason for the restore, so that is no error.
async fn has_finished(conn: &mut Conn, hand_id: &[u8]) -> bool {
    let sql = "SELECT id FROM games WHERE hand_id = $1 AND status = 'FINISHED'";
    let found: db::Result<Option<(GameId,)>> = fetch_optional!(conn, sql, hand_id);
    matches!(found, Ok(Some(_)))
}
