//! SQLite: one file in WAL mode, one writer and a few readers.

use std::{path::Path, time::Duration};

use anyhow::ensure;
use deadpool::unmanaged::{Object, Pool};
use sqlx::{
    ConnectOptions, Connection, SqliteConnection,
    error::DatabaseError,
    sqlite::{SqliteConnectOptions, SqliteError, SqliteJournalMode, SqliteSynchronous},
};
use tokio::time::timeout;

use super::{ACQUIRE_TIMEOUT, Result};

/// Earlier versions can corrupt a WAL.
const OLDEST_VERSION: [u32; 3] = [3, 51, 3];
const READERS: usize = 8;

pub type PooledConnection = Object<SqliteConnection>;

/// Not sqlx's pools, which ping each connection that comes back. That is one more trip to the
/// connection's thread, and costs as much as a query.
#[derive(Clone)]
pub struct Pools {
    readers: Pool<SqliteConnection>,
    writer: Pool<SqliteConnection>,
}

impl Pools {
    pub async fn connect(path: &Path) -> anyhow::Result<Self> {
        let options =
            SqliteConnectOptions::new().filename(path).busy_timeout(Duration::from_secs(2));
        let writing = options
            .clone()
            .create_if_missing(true)
            .foreign_keys(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            // Overwrites a deleted name, which would otherwise linger in the file.
            .pragma("secure_delete", "FAST")
            // Moves wait during a checkpoint, and most write the same few pages again.
            .pragma("wal_autocheckpoint", "16000")
            .pragma("journal_size_limit", "83886080");
        let mut writer = writing.connect().await?;
        let version: String =
            sqlx::query_scalar("SELECT sqlite_version()").fetch_one(&mut writer).await?;
        let numbers = version.split('.').map(|number| number.parse().unwrap_or(0));
        ensure!(numbers.ge(OLDEST_VERSION), "SQLite {version} is too old. Use 3.51.3 or later");

        let (reading, mut readers) = (options.read_only(true), Vec::new());
        for _ in 0..READERS {
            readers.push(reading.connect().await?);
        }
        Ok(Self { readers: readers.into(), writer: vec![writer].into() })
    }

    pub async fn reader(&self) -> Result<PooledConnection> {
        borrow(&self.readers).await
    }

    pub async fn writer(&self) -> Result<PooledConnection> {
        borrow(&self.writer).await
    }

    /// The writer goes last, and so folds the WAL into the file.
    pub async fn close(&self) {
        let idle_readers: Vec<_> = std::iter::from_fn(|| self.readers.try_get().ok()).collect();
        for conn in idle_readers.into_iter().chain(borrow(&self.writer).await.ok()) {
            Object::take(conn).close().await.ok();
        }
        self.readers.close();
        self.writer.close();
    }
}

/// One connection that cannot change the file.
pub async fn read_only(path: &Path) -> Result<PooledConnection> {
    connect_once(SqliteConnectOptions::new().filename(path).read_only(true)).await
}

/// Like [`read_only`], for a file that nobody else has open. It leaves no `-wal` file behind.
pub async fn immutable(path: &Path) -> Result<PooledConnection> {
    connect_once(SqliteConnectOptions::new().filename(path).read_only(true).immutable(true)).await
}

async fn connect_once(options: SqliteConnectOptions) -> Result<PooledConnection> {
    // The pool ends here, so the connection closes when it is dropped.
    borrow(&vec![options.connect().await?].into()).await
}

async fn borrow(pool: &Pool<SqliteConnection>) -> Result<PooledConnection> {
    let lent = timeout(ACQUIRE_TIMEOUT, pool.get()).await.map_err(|_| sqlx::Error::PoolTimedOut)?;
    lent.map_err(|_| sqlx::Error::PoolClosed)
}

pub fn is_outage(error: &dyn DatabaseError) -> bool {
    const BUSY: i32 = 5;
    const LOCKED: i32 = 6;
    const READ_ONLY: i32 = 8;
    const IO: i32 = 10;
    const FULL: i32 = 13;
    const CANNOT_OPEN: i32 = 14;

    let code = error.try_downcast_ref::<SqliteError>().and_then(|e| e.code()?.parse::<i32>().ok());
    // The low byte of an extended code is its family.
    code.is_some_and(|code| {
        matches!(code & 0xFF, BUSY | LOCKED | READ_ONLY | IO | FULL | CANNOT_OPEN)
    })
}
