//! Keeping SQLite's WAL small.
//!
//! SQLite starts its WAL again only at a moment when no reader uses it. On a busy site that moment
//! never comes by itself, so the writer is held back until the reads in progress have ended.

use std::time::Duration;

use tokio::time::sleep;

use super::{Conn, Result, fetch_one, sqlite::Pools};

/// 48 MB. Most moves write the same few pages, so a smaller WAL would mean more copying.
const PAGES: i64 = 12_000;
const LOOK_PERIOD: Duration = Duration::from_millis(200);

/// Runs for as long as it is awaited.
pub async fn keep_small(pools: &Pools) {
    let mut stuck_at = 0;
    loop {
        sleep(LOOK_PERIOD).await;
        // A database that fails here also fails the next move, which reports it.
        stuck_at = restart_if_grown(pools, stuck_at).await.unwrap_or(stuck_at);
    }
}

/// A long read, such as a backup, makes the restart give up after two seconds. This then returns
/// the WAL's length, and the next try waits for more growth, so that moves can go on.
async fn restart_if_grown(pools: &Pools, stuck_at: i64) -> Result<i64> {
    let mut conn = Conn::Sqlite(pools.checkpointer().await?);
    let (_, pages, copied): (bool, i64, i64) =
        fetch_one!(&mut conn, "PRAGMA wal_checkpoint(NOOP)")?;
    let stuck_at = if pages < stuck_at { 0 } else { stuck_at };
    if pages < stuck_at + PAGES || copied == pages {
        return Ok(stuck_at);
    }
    conn.check_files().await?;
    // The second pass copies what was written during the first, which leaves little for the last.
    conn.control("PRAGMA wal_checkpoint(PASSIVE); PRAGMA wal_checkpoint(PASSIVE)").await?;
    let _held_back = pools.writer().await?;
    let (gave_up, pages): (bool, i64) = fetch_one!(&mut conn, "PRAGMA wal_checkpoint(RESTART)")?;
    Ok(if gave_up { pages } else { 0 })
}

/// Cuts the file to nothing, since it keeps old versions of rows, such as a deleted player's name.
pub async fn empty(pools: &Pools) -> Result<()> {
    let mut conn = Conn::Sqlite(pools.checkpointer().await?);
    conn.check_files().await?;
    let _held_back = pools.writer().await?;
    conn.control("PRAGMA wal_checkpoint(TRUNCATE)").await
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Writes this many pages, and returns the WAL's length afterwards.
    async fn write(pools: &Pools, pages: i64) -> i64 {
        let mut conn = Conn::Sqlite(pools.writer().await.unwrap());
        conn.control(format!("INSERT INTO filler VALUES (zeroblob({pages} * 4096))"))
            .await
            .unwrap();
        let found: (bool, i64) = fetch_one!(&mut conn, "PRAGMA wal_checkpoint(NOOP)").unwrap();
        found.1
    }

    #[tokio::test]
    async fn the_wal_starts_again_once_a_long_read_has_ended() {
        let folder = tempfile::tempdir().unwrap();
        let pools = Pools::connect(&folder.path().join("site.db")).await.unwrap();
        let table = "CREATE TABLE filler (bytes BLOB)";
        Conn::Sqlite(pools.writer().await.unwrap()).control(table).await.unwrap();
        let mut backup = Conn::Sqlite(pools.reader().await.unwrap());
        backup.control("BEGIN; SELECT count(*) FROM filler").await.unwrap();

        let grown = write(&pools, PAGES).await;
        assert_eq!(restart_if_grown(&pools, 0).await.unwrap(), grown);
        assert!(write(&pools, 1).await > grown);

        backup.control("COMMIT").await.unwrap();
        assert_eq!(restart_if_grown(&pools, 0).await.unwrap(), 0);
        assert!(write(&pools, 1).await < 10);
    }
}
