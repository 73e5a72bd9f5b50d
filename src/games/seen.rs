//! Marking results as seen. Marks that wait for the writer together share one transaction.

use std::sync::{Mutex, PoisonError};

use super::game::GameId;
use crate::db::{self, Db, execute};

static PENDING: Mutex<Vec<GameId>> = Mutex::new(Vec::new());
static WRITING: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());

/// Returns once the mark is stored. If it is lost instead, the result merely stays unseen.
pub async fn mark(db: &Db, game: GameId) -> db::Result<()> {
    let pending = || PENDING.lock().unwrap_or_else(PoisonError::into_inner);
    pending().push(game);
    let _turn = WRITING.lock().await;
    if !pending().contains(&game) {
        return Ok(());
    }
    let tx = db.write().await;
    // Taken even on a failure, or each page in line would sit through the same outage.
    let games = std::mem::take(&mut *pending());
    let mut tx = tx?;
    for game in games {
        execute!(&mut tx, "UPDATE games SET unseen = FALSE WHERE id = $1", game)?;
    }
    tx.commit().await
}
