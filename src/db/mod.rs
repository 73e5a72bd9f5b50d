//! The database: SQLite or PostgreSQL behind one type.

mod backend;
pub mod backup;
pub mod bulk;
mod conn;
pub mod copy;
mod files;
mod migrate;
mod open;
mod postgres;
mod restore;
mod sqlite;
mod wakeups;
mod writer;

use std::{io, sync::Arc, time::Duration};

use backend::Backend;
pub use conn::Conn;
pub(crate) use conn::{execute, execute_all, fetch_all, fetch_one, fetch_optional, on_both};
pub use restore::restore;
pub use wakeups::Subscription;
use wakeups::Wakeups;
pub use writer::Tx;
use writer::Writer;

pub type Result<T> = sqlx::Result<T>;

/// How long a request waits for a connection before it gets a 503.
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(5);
/// A server that vanishes without closing its connections gives no error for minutes.
const TRANSACTION_TIME: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct Db {
    backend: Backend,
    writer: Writer,
    wakeups: Arc<Wakeups>,
    _lock: Option<Arc<files::Lock>>,
}

impl Db {
    fn new(backend: Backend, lock: Option<files::Lock>) -> Self {
        let wakeups = Arc::default();
        let writer = Writer::start(backend.clone(), Arc::clone(&wakeups));
        Self { backend, writer, wakeups, _lock: lock.map(Arc::new) }
    }

    /// A connection for reading. Let go of it before any long wait.
    pub async fn read(&self) -> Result<Conn> {
        self.backend.reader().await
    }

    /// Runs `work` as one transaction, which is on disk after `Ok` and undone when it fails.
    ///
    /// Writers take turns, so a rule that `work` checks still holds when it commits. Every other
    /// move waits meanwhile: never hash a password or call a provider in it.
    pub async fn transaction<T, E: From<sqlx::Error>>(
        &self,
        work: impl AsyncFnOnce(&mut Tx) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        self.writer.transaction(TRANSACTION_TIME, work).await
    }

    /// Like [`Self::transaction`] with no time limit, for commands that load a whole site.
    pub async fn long_transaction<T, E: From<sqlx::Error>>(
        &self,
        work: impl AsyncFnOnce(&mut Tx) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        self.writer.transaction(Duration::MAX, work).await
    }

    pub fn wakeups(&self) -> &Arc<Wakeups> {
        &self.wakeups
    }

    /// Passes other nodes' wake-ups on to this node's polls, for as long as it is awaited.
    pub async fn relay_wakeups(&self) {
        if let Backend::Postgres(pools) = &self.backend {
            postgres::relay(pools, &self.wakeups).await;
        }
    }

    pub async fn close(&self) {
        self.backend.close().await;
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
