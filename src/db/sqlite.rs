//! SQLite: one file in WAL mode, one writer and a few readers.

use std::{
    ops::{Deref, DerefMut},
    path::Path,
    sync::Arc,
    time::Duration,
};

use anyhow::ensure;
use deadpool::unmanaged::{Object, Pool};
use sqlx::{
    ConnectOptions, Connection, SqliteConnection,
    error::DatabaseError,
    sqlite::{SqliteConnectOptions, SqliteError, SqliteJournalMode, SqliteSynchronous},
};
use tokio::time::timeout;

use super::{
    ACQUIRE_TIMEOUT, Result,
    watch::{self, Watch},
};

/// Earlier versions can corrupt a WAL.
const OLDEST_VERSION: [u32; 3] = [3, 51, 3];
const READERS: usize = 8;

pub struct PooledConnection {
    conn: Object<SqliteConnection>,
    /// A connection that is opened for one task has none.
    watch: Option<Arc<Watch>>,
}

impl PooledConnection {
    /// Remembers an error that means a damaged file, and adds what to do about it.
    pub fn explain<T>(&self, outcome: Result<T>) -> Result<T> {
        if let (Err(error), Some(watch)) = (&outcome, &self.watch)
            && as_damage(error).is_some()
        {
            watch.note_damage();
        }
        // A file that is known to be damaged can fail in any way, as by having no tables.
        let is_damaged = self.watch.as_ref().is_some_and(|watch| watch.is_damaged());
        outcome.map_err(
            |error| if is_damaged { watch::damaged(&error.to_string()) } else { advise(error) },
        )
    }

    /// Dropping also closes a connection that is opened for one task, but only a moment later, and
    /// Windows cannot rename or delete its file until then.
    pub async fn close(self) -> Result<()> {
        Object::take(self.conn).close().await
    }

    pub async fn check_files(&mut self) -> Result<()> {
        match &self.watch {
            Some(watch) => watch.check(&mut self.conn).await,
            None => Ok(()),
        }
    }
}

impl Deref for PooledConnection {
    type Target = SqliteConnection;

    fn deref(&self) -> &SqliteConnection {
        &self.conn
    }
}

impl DerefMut for PooledConnection {
    fn deref_mut(&mut self) -> &mut SqliteConnection {
        &mut self.conn
    }
}

/// Not sqlx's pools, which ping each connection that comes back. That is one more trip to the
/// connection's thread, and `docs/performance.md` says what it costs.
#[derive(Clone)]
pub struct Pools {
    readers: Pool<SqliteConnection>,
    writer: Pool<SqliteConnection>,
    checkpointer: Pool<SqliteConnection>,
    watch: Arc<Watch>,
}

impl Pools {
    pub async fn connect(path: &Path) -> anyhow::Result<Self> {
        let options =
            SqliteConnectOptions::new().filename(path).busy_timeout(Duration::from_secs(2));
        let writing = options
            .clone()
            .create_if_missing(true)
            .foreign_keys(true)
            // A tournament's step reads this many rows, and moves wait while its thread does.
            .row_buffer_size(1000)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            // Without it, macOS leaves a commit in the disk's own cache.
            .pragma("fullfsync", "ON")
            // Overwrites a deleted name, which would otherwise linger in the file.
            .pragma("secure_delete", "FAST")
            // Moves wait during such a checkpoint, so a running site makes its own before this.
            .pragma("wal_autocheckpoint", "20000")
            .pragma("journal_size_limit", "83886080");
        let mut writer = writing.connect().await.map_err(advise)?;
        // Reading a table also creates the WAL, which the watch needs to find.
        let sql = "SELECT sqlite_version(), count(*) FROM sqlite_schema";
        let version: String =
            sqlx::query_scalar(sql).fetch_one(&mut writer).await.map_err(advise)?;
        let numbers = version.split('.').map(|number| number.parse().unwrap_or(0));
        ensure!(numbers.ge(OLDEST_VERSION), "SQLite {version} is too old. Use 3.51.3 or later");

        let (reading, mut readers) = (options.read_only(true), Vec::new());
        for _ in 0..READERS {
            let mut reader = reading.connect().await?;
            // A first read that came after the file was emptied would make SQLite delete the WAL.
            // This one leaves the schema unparsed until the reader is needed.
            sqlx::query("PRAGMA schema_version").execute(&mut reader).await?;
            readers.push(reader);
        }
        let checkpointer = vec![writing.connect().await?].into();
        let watch = Arc::new(Watch::start(path)?);
        Ok(Self { readers: readers.into(), writer: vec![writer].into(), checkpointer, watch })
    }

    pub async fn reader(&self) -> Result<PooledConnection> {
        self.lend(&self.readers).await
    }

    pub async fn writer(&self) -> Result<PooledConnection> {
        self.lend(&self.writer).await
    }

    /// A connection that copies the WAL into the database while the writer goes on.
    pub async fn checkpointer(&self) -> Result<PooledConnection> {
        self.lend(&self.checkpointer).await
    }

    async fn lend(&self, pool: &Pool<SqliteConnection>) -> Result<PooledConnection> {
        Ok(PooledConnection { conn: borrow(pool).await?, watch: Some(self.watch.clone()) })
    }

    /// The writer goes last, and so folds the WAL into the file.
    pub async fn close(&self) {
        let idle_readers: Vec<_> = std::iter::from_fn(|| self.readers.try_get().ok()).collect();
        let last = [borrow(&self.checkpointer).await, borrow(&self.writer).await];
        for conn in idle_readers.into_iter().chain(last.into_iter().flatten()) {
            Object::take(conn).close().await.ok();
        }
        self.readers.close();
        self.checkpointer.close();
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

/// One quick connection that fills a new file, which is thrown away after any failure.
pub async fn unjournaled(path: &Path) -> Result<PooledConnection> {
    let options = SqliteConnectOptions::new().filename(path).foreign_keys(false);
    let options = options.journal_mode(SqliteJournalMode::Off).synchronous(SqliteSynchronous::Off);
    connect_once(options.pragma("cache_size", "-32768")).await
}

/// Moves what the WAL holds into a database that nobody is using, and so removes the WAL.
pub async fn fold_wal(path: &Path) -> Result<()> {
    let mut conn = SqliteConnectOptions::new().filename(path).connect().await?;
    let folded = sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)").execute(&mut conn).await;
    conn.close().await?;
    folded.map(drop)
}

async fn connect_once(options: SqliteConnectOptions) -> Result<PooledConnection> {
    // The pool ends here, so the connection closes when it is dropped.
    let pool = vec![options.connect().await.map_err(advise)?].into();
    Ok(PooledConnection { conn: borrow(&pool).await?, watch: None })
}

async fn borrow(pool: &Pool<SqliteConnection>) -> Result<Object<SqliteConnection>> {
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

    matches!(family(error), Some(BUSY | LOCKED | READ_ONLY | IO | FULL | CANNOT_OPEN))
}

/// SQLite's own words, if the error means that the file is damaged.
fn as_damage(error: &sqlx::Error) -> Option<&str> {
    const CORRUPT: i32 = 11;
    const NOT_A_DATABASE: i32 = 26;

    let error = error.as_database_error()?;
    matches!(family(error)?, CORRUPT | NOT_A_DATABASE).then(|| error.message())
}

fn advise(error: sqlx::Error) -> sqlx::Error {
    as_damage(&error).map(watch::damaged).unwrap_or(error)
}

/// The low byte of an extended result code.
fn family(error: &dyn DatabaseError) -> Option<i32> {
    let code: i32 = error.try_downcast_ref::<SqliteError>()?.code()?.parse().ok()?;
    Some(code & 0xFF)
}
