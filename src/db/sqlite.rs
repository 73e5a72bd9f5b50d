//! SQLite: one file in WAL mode, one writer and a few readers.

use std::{path::Path, time::Duration};

use anyhow::{Result, ensure};
use sqlx::{
    Connection, Sqlite, SqlitePool,
    error::DatabaseError,
    sqlite::{
        SqliteConnectOptions, SqliteError, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous,
    },
};

use super::{ACQUIRE_TIMEOUT, Pools};

pub const BEGIN: &str = "BEGIN IMMEDIATE";

/// Earlier versions can corrupt a WAL.
const OLDEST_VERSION: [u32; 3] = [3, 51, 3];
const READERS: u32 = 4;

pub async fn connect(path: &Path) -> Result<Pools<Sqlite>> {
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
        .pragma("journal_size_limit", "16777216");
    let pool = || {
        SqlitePoolOptions::new()
            .acquire_timeout(ACQUIRE_TIMEOUT)
            .test_before_acquire(false)
            .idle_timeout(None)
            .max_lifetime(None)
    };

    let writer = pool()
        .max_connections(1)
        // On a full disk SQLite rolls back by itself, and sqlx then takes the connection to be
        // inside that transaction for ever.
        .before_acquire(|conn, _| Box::pin(async move { Ok(!conn.is_in_transaction()) }))
        .connect_with(writing)
        .await?;
    let version: String = sqlx::query_scalar("SELECT sqlite_version()").fetch_one(&writer).await?;
    let numbers = version.split('.').map(|number| number.parse().unwrap_or(0));
    ensure!(numbers.ge(OLDEST_VERSION), "SQLite {version} is too old. Use 3.51.3 or later");

    let readers = pool().max_connections(READERS).connect_lazy_with(options.read_only(true));
    Ok(Pools { readers, writer })
}

/// One connection that cannot change the file.
pub async fn read_only(path: &Path) -> sqlx::Result<SqlitePool> {
    let options = SqliteConnectOptions::new().filename(path).read_only(true);
    SqlitePoolOptions::new().max_connections(1).connect_with(options).await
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
