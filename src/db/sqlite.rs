//! SQLite: one file in WAL mode, one writer and a few readers.

use std::{path::Path, time::Duration};

use anyhow::{Result, ensure};
use deadpool::unmanaged::{Object, Pool};
use sqlx::{
    ConnectOptions, Connection, Sqlite, SqliteConnection, SqlitePool,
    error::DatabaseError,
    sqlite::{
        SqliteConnectOptions, SqliteError, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous,
    },
};
use tokio::time::timeout;

use super::{ACQUIRE_TIMEOUT, Conn, conn::Held};

pub const BEGIN: &str = "BEGIN IMMEDIATE";

/// Earlier versions can corrupt a WAL.
const OLDEST_VERSION: [u32; 3] = [3, 51, 3];
const READERS: usize = 8;

#[derive(Clone)]
pub struct Pools {
    /// Not sqlx's pool, which pings each connection that comes back. That is one more trip to the
    /// connection's thread, and costs as much as a query.
    readers: Pool<SqliteConnection>,
    pub writer: SqlitePool,
}

impl Pools {
    pub async fn read(&self) -> sqlx::Result<Held<Sqlite>> {
        let lent = timeout(ACQUIRE_TIMEOUT, self.readers.get()).await;
        lent.map_err(|_| sqlx::Error::PoolTimedOut)?
            .map(Held::Lent)
            .map_err(|_| sqlx::Error::PoolClosed)
    }

    /// The writer goes last, and so folds the WAL into the file.
    pub async fn close(&self) {
        while let Ok(reader) = self.readers.try_get() {
            Object::take(reader).close().await.ok();
        }
        self.readers.close();
        self.writer.close().await;
    }
}

pub async fn connect(path: &Path) -> Result<Pools> {
    let options = SqliteConnectOptions::new()
        .filename(path)
        .busy_timeout(Duration::from_secs(2))
        .foreign_keys(true);
    let writing = options
        .clone()
        .create_if_missing(true)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full)
        // Overwrites a deleted name, which would otherwise linger in the file.
        .pragma("secure_delete", "FAST")
        // Fewer checkpoints, as most moves write the same few pages again.
        .pragma("wal_autocheckpoint", "4000")
        .pragma("journal_size_limit", "33554432");
    let writer = SqlitePoolOptions::new()
        .acquire_timeout(ACQUIRE_TIMEOUT)
        .test_before_acquire(false)
        .idle_timeout(None)
        .max_lifetime(None)
        .max_connections(1)
        // On a full disk SQLite rolls back by itself, and sqlx then takes the connection to be
        // inside that transaction for ever.
        .before_acquire(|conn, _| Box::pin(async move { Ok(!conn.is_in_transaction()) }))
        .connect_with(writing)
        .await?;
    let version: String = sqlx::query_scalar("SELECT sqlite_version()").fetch_one(&writer).await?;
    let numbers = version.split('.').map(|number| number.parse().unwrap_or(0));
    ensure!(numbers.ge(OLDEST_VERSION), "SQLite {version} is too old. Use 3.51.3 or later");

    let reading = options.read_only(true);
    let mut readers = Vec::new();
    for _ in 0..READERS {
        readers.push(reading.connect().await?);
    }
    Ok(Pools { readers: readers.into(), writer })
}

/// One connection that cannot change the file.
pub async fn reader(path: &Path) -> sqlx::Result<Conn> {
    let options = SqliteConnectOptions::new().filename(path).read_only(true);
    let pool = SqlitePoolOptions::new().max_connections(1).connect_with(options).await?;
    Ok(Conn::Sqlite(Held::Pooled(pool.acquire().await?)))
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
