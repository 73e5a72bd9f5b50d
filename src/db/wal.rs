//! Keeping SQLite's WAL small.
//!
//! SQLite starts its WAL again only at a moment when no reader uses it. On a busy site that moment
//! never comes by itself, so the writer is held back until the reads in progress have ended.

use std::time::Duration;

use tokio::time::sleep;

use super::{Conn, Result, fetch_one, sqlite::Pools};

/// 40 MB. Most moves write the same few pages, so a smaller WAL would mean more copying.
const PAGES: i64 = 10_000;
const LOOK_PERIOD: Duration = Duration::from_millis(200);
const RETRY_PERIOD: Duration = Duration::from_millis(50);

/// Runs for as long as it is awaited.
pub async fn keep_small(pools: &Pools) {
    loop {
        sleep(LOOK_PERIOD).await;
        // A database that fails here also fails the next move, which reports it.
        restart_if_grown(pools).await.ok();
    }
}

async fn restart_if_grown(pools: &Pools) -> Result<()> {
    let grown = checkpoint(pools, "PRAGMA wal_checkpoint(NOOP)").await?;
    if grown.pages < PAGES || grown.copied == grown.pages {
        return Ok(());
    }
    // A long read, such as a backup, keeps pages from being copied. Moves go on until it has ended.
    loop {
        let now = checkpoint(pools, "PRAGMA wal_checkpoint(PASSIVE)").await?;
        let has_restarted = (0..grown.pages).contains(&now.pages);
        if now.copied >= grown.pages || has_restarted {
            break;
        }
        sleep(RETRY_PERIOD).await;
    }
    // This copies what was written meanwhile, which leaves little for the writer to wait for.
    checkpoint(pools, "PRAGMA wal_checkpoint(PASSIVE)").await?;
    let _held_back = pools.writer().await?;
    checkpoint(pools, "PRAGMA wal_checkpoint(RESTART)").await.map(drop)
}

/// Cuts the file to nothing, since it keeps old versions of rows, such as a deleted player's name.
pub async fn empty(pools: &Pools) -> Result<()> {
    let _held_back = pools.writer().await?;
    checkpoint(pools, "PRAGMA wal_checkpoint(TRUNCATE)").await.map(drop)
}

/// The WAL's length, and how much of it is in the database. Both are -1 during another checkpoint.
struct Progress {
    pages: i64,
    copied: i64,
}

async fn checkpoint(pools: &Pools, sql: &'static str) -> Result<Progress> {
    let mut conn = Conn::Sqlite(pools.checkpointer().await?);
    conn.check_files().await?;
    let (_busy, pages, copied): (bool, i64, i64) = fetch_one!(&mut conn, sql)?;
    Ok(Progress { pages, copied })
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
        checkpoint(pools, "PRAGMA wal_checkpoint(NOOP)").await.unwrap().pages
    }

    #[tokio::test]
    async fn writes_go_on_during_a_long_read_and_the_wal_starts_again_after_it() {
        let folder = tempfile::tempdir().unwrap();
        let pools = Pools::connect(&folder.path().join("site.db")).await.unwrap();
        let table = "CREATE TABLE filler (bytes BLOB)";
        Conn::Sqlite(pools.writer().await.unwrap()).control(table).await.unwrap();
        let mut backup = Conn::Sqlite(pools.reader().await.unwrap());
        backup.control("BEGIN; SELECT count(*) FROM filler").await.unwrap();
        let grown = write(&pools, PAGES).await;

        let (restarted, ()) = tokio::join!(restart_if_grown(&pools), async {
            assert!(write(&pools, 1).await > grown);
            backup.control("COMMIT").await.unwrap();
        });
        restarted.unwrap();
        assert!(write(&pools, 1).await < 10);
    }
}
