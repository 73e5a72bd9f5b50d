//! The database: SQLite or PostgreSQL behind one type. It knows no feature and no table of theirs.

pub mod backup;
mod backup_folder;
pub mod bulk;
mod conn;
pub mod copy;
mod daily_backups;
mod files;
mod group_commit;
mod ids;
mod lock;
mod many_rows;
mod migrate;
mod open;
mod postgres;
mod postgres_checks;
mod postgres_lock;
mod query;
mod restore;
mod site_time;
mod sqlite;
mod system;
mod transaction;
mod wakeups;
mod wal;
mod watch;
mod working_copy;

use std::{io, sync::Arc, time::Duration};

pub use backup_folder::BackupFolder;
pub use conn::Conn;
use conn::on_both;
pub use daily_backups::DailyBackups;
pub use files::{make_folder, unwritable};
use futures_util::{TryFutureExt, future::BoxFuture};
use group_commit::{Turn, Writer};
pub use many_rows::{as_json_rows, execute_for_rows};
pub use migrate::Unusable;
pub use postgres::PLANNER_SETTINGS;
use query::execute_unchecked;
pub(crate) use query::{
    execute, fetch_all, fetch_one, fetch_optional, run_query, write_returning_all,
    write_returning_one, write_returning_optional,
};
pub use restore::{Replaced, restore};
use tokio::time::timeout;
pub use transaction::{Scope, Tx};
use wakeups::Wakeups;
pub use wakeups::{Subscription, Topic};
pub use working_copy::{Upload, WorkingCopy};

use crate::clock::Clock;

pub type Result<T> = sqlx::Result<T>;

/// Hears the name of a long step, how much of it is done, and how much there is in all.
pub type Progress<'a> = &'a dyn Fn(&'static str, u64, u64);
const NO_PROGRESS: Progress<'static> = &|_, _, _| ();

/// How long a request waits for a connection before it gets a 503.
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(5);
/// A server that freezes or vanishes without closing its connections gives no error for minutes.
const READ_TIMEOUT: Duration = Duration::from_secs(10);
const TRANSACTION_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct Db {
    backend: Backend,
    clock: Clock,
    wakeups: Arc<Wakeups>,
    /// Held for as long as any clone lives.
    locks: Vec<Arc<dyn Send + Sync>>,
}

#[derive(Clone)]
enum Backend {
    Sqlite(sqlite::Pools, Writer),
    Postgres(postgres::Pools),
}

enum Begun {
    Sqlite(Turn),
    Postgres(Box<Tx>),
}

impl Begun {
    fn tx(&mut self) -> &mut Tx {
        match self {
            Self::Sqlite(turn) => turn.tx(),
            Self::Postgres(tx) => tx,
        }
    }
}

#[derive(PartialEq)]
enum Ending {
    Commit,
    RollBack,
    GiveUp,
}

impl Db {
    /// A connection that cannot write. Drop it before any long wait.
    pub async fn read(&self) -> Result<Conn> {
        self.read_within(READ_TIMEOUT).await
    }

    /// Like [`Self::read`] with no time limit on a query, for commands that read a whole site.
    pub async fn long_read(&self) -> Result<Conn> {
        let mut conn = self.read_within(Duration::MAX).await?;
        conn.prepare_for_long_work().await?;
        Ok(conn)
    }

    fn read_within(&self, limit: Duration) -> BoxFuture<'_, Result<Conn>> {
        match &self.backend {
            Backend::Sqlite(pools, _) => Box::pin(pools.reader().map_ok(Conn::Sqlite)),
            Backend::Postgres(pools) => Box::pin(pools.reader(limit).map_ok(Conn::Postgres)),
        }
    }

    /// Runs `work` as one transaction, which is on disk after `Ok` and undone when it fails.
    ///
    /// Other moves wait meanwhile, so never hash a password or call a provider in it.
    pub async fn transaction<T, E: From<sqlx::Error>>(
        &self,
        scope: impl Into<Scope>,
        work: impl AsyncFnOnce(&mut Tx) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        self.transaction_within(TRANSACTION_TIMEOUT, scope.into(), work).await
    }

    /// Like [`Self::transaction`] with no time limit, for commands that load a whole site.
    pub async fn long_transaction<T, E: From<sqlx::Error>>(
        &self,
        work: impl AsyncFnOnce(&mut Tx) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let work = async |tx: &mut Tx| {
            tx.prepare_for_long_work().await?;
            work(tx).await
        };
        self.transaction_within(Duration::MAX, Scope::WholeSite, work).await
    }

    async fn transaction_within<T, E: From<sqlx::Error>>(
        &self,
        limit: Duration,
        scope: Scope,
        work: impl AsyncFnOnce(&mut Tx) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let mut begun = self.begin(scope).await?;
        let outcome = timeout(limit, work(begun.tx())).await;
        let ending = match &outcome {
            Ok(Ok(_)) => Ending::Commit,
            Ok(Err(_)) => Ending::RollBack,
            Err(_) => Ending::GiveUp,
        };
        self.end(begun, ending).await?;
        outcome.map_err(|_| timed_out())?
    }

    /// This and [`Self::end`] are boxed, so that they are compiled once for all transactions.
    fn begin(&self, scope: Scope) -> BoxFuture<'_, Result<Begun>> {
        Box::pin(async move {
            match &self.backend {
                Backend::Sqlite(_, writer) => {
                    let mut turn = writer.wait_for_turn().await?;
                    turn.tx().start(scope);
                    Ok(Begun::Sqlite(turn))
                }
                Backend::Postgres(pools) => {
                    let tx = transaction::begin_on_postgres(pools, scope, self.clock.clone());
                    Ok(Begun::Postgres(Box::new(tx.await?)))
                }
            }
        })
    }

    fn end(&self, begun: Begun, ending: Ending) -> BoxFuture<'_, Result<()>> {
        Box::pin(async move {
            match (begun, ending) {
                (Begun::Sqlite(turn), ending) => turn.finish(ending == Ending::Commit).await,
                (Begun::Postgres(tx), Ending::Commit) => {
                    transaction::commit_on_postgres(*tx, &self.wakeups).await
                }
                // The first error names the cause, and a failed rollback closes the connection.
                (Begun::Postgres(mut tx), Ending::RollBack) => {
                    tx.finish("ROLLBACK".into()).await.or(Ok(()))
                }
                // This drops the connection, which may be hanging.
                (Begun::Postgres(_), Ending::GiveUp) => Ok(()),
            }
        })
    }

    /// Makes a write, since a read would also succeed on a locked database or a full disk.
    pub async fn check_writable(&self) -> Result<()> {
        let sql = "UPDATE write_probes SET probes = probes + 1 WHERE id = 1";
        self.transaction(Scope::NO_PLAYER, async |tx| execute!(tx, sql).map(drop)).await
    }

    pub async fn empty_wal(&self) -> Result<()> {
        let Backend::Sqlite(pools, _) = &self.backend else { return Ok(()) };
        wal::empty(pools).await
    }

    /// Spares SQLite a temporary file for most moves. Call it only after an upgrade's work, since
    /// each statement walks through the whole of a savepoint that is in memory.
    pub async fn keep_savepoints_in_memory(&self) -> Result<()> {
        let Backend::Sqlite(pools, _) = &self.backend else { return Ok(()) };
        Conn::Sqlite(pools.writer().await?).control("PRAGMA temp_store = MEMORY").await
    }

    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    pub fn wakeups(&self) -> &Arc<Wakeups> {
        &self.wakeups
    }

    /// The work that a running site needs in the background, for as long as it is awaited. It keeps
    /// SQLite's WAL small, or passes other PostgreSQL nodes' wake-ups on to this node's polls.
    pub async fn run_in_background(&self) {
        match &self.backend {
            Backend::Sqlite(pools, _) => wal::keep_small(pools).await,
            Backend::Postgres(pools) => postgres::relay(pools, &self.wakeups).await,
        }
    }

    pub async fn close(&self) {
        match &self.backend {
            Backend::Sqlite(pools, _) => pools.close().await,
            Backend::Postgres(pools) => pools.close().await,
        }
    }
}

fn timed_out() -> sqlx::Error {
    io::Error::new(io::ErrorKind::TimedOut, "no answer in time, so the outcome is unknown").into()
}

/// Whether the database is away, locked or full, so that the same request may work later.
pub fn is_outage(error: &sqlx::Error) -> bool {
    match error {
        sqlx::Error::Database(error) => {
            sqlite::is_outage(&**error) || postgres::is_outage(&**error)
        }
        sqlx::Error::Io(_)
        | sqlx::Error::Tls(_)
        | sqlx::Error::PoolClosed
        | sqlx::Error::PoolTimedOut => true,
        _ => false,
    }
}
