//! The database: SQLite or PostgreSQL behind one type.
//!
//! On both, writers take turns. A transaction therefore sees every earlier one whole, and a rule
//! that it checks still holds when it commits.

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

use std::{sync::Arc, time::Duration};

use conn::Held;
pub use conn::{Conn, Tx};
pub(crate) use conn::{execute, fetch_all, fetch_one, fetch_optional, on_both};
pub use restore::restore;
use sqlx::{Pool, Postgres, Sqlite};
pub use wakeups::{Subscription, Wakeups};

pub type Result<T> = sqlx::Result<T>;

/// How long a request waits for a connection before it gets a 503.
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Db {
    backend: Backend,
    wakeups: Arc<Wakeups>,
    _lock: Option<Arc<files::Lock>>,
}

#[derive(Clone)]
enum Backend {
    Sqlite(Pools<Sqlite>),
    Postgres(Pools<Postgres>),
}

/// The writer has a pool of its own, so that moves waiting their turn never starve pages.
struct Pools<D: sqlx::Database> {
    readers: Pool<D>,
    writer: Pool<D>,
}

impl<D: sqlx::Database> Clone for Pools<D> {
    fn clone(&self) -> Self {
        Self { readers: self.readers.clone(), writer: self.writer.clone() }
    }
}

impl<D: sqlx::Database> Pools<D> {
    async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

impl Db {
    /// A connection for reading. Let go of it before any long wait.
    pub async fn read(&self) -> Result<Conn> {
        Ok(match &self.backend {
            Backend::Sqlite(pools) => Conn::Sqlite(Held::Pooled(pools.readers.acquire().await?)),
            Backend::Postgres(pools) => {
                Conn::Postgres(Held::Pooled(pools.readers.acquire().await?))
            }
        })
    }

    /// Starts a transaction once it is this writer's turn. Dropping it rolls back.
    pub async fn write(&self) -> Result<Tx> {
        let conn = match &self.backend {
            Backend::Sqlite(pools) => {
                Conn::Sqlite(Held::Transaction(pools.writer.begin_with(sqlite::BEGIN).await?))
            }
            Backend::Postgres(pools) => {
                Conn::Postgres(Held::Transaction(pools.writer.begin_with(postgres::BEGIN).await?))
            }
        };
        Ok(Tx::new(conn, Arc::clone(&self.wakeups)))
    }

    pub fn wakeups(&self) -> &Arc<Wakeups> {
        &self.wakeups
    }

    /// Passes other nodes' wake-ups on to this node's polls, for as long as it is awaited.
    pub async fn relay_wakeups(&self) {
        if let Backend::Postgres(pools) = &self.backend {
            postgres::relay(&pools.readers, &self.wakeups).await;
        }
    }

    pub async fn close(&self) {
        match &self.backend {
            Backend::Sqlite(pools) => pools.close().await,
            Backend::Postgres(pools) => pools.close().await,
        }
    }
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
