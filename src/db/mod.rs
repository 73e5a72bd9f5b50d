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
mod turn;
mod wakeups;

use std::{sync::Arc, time::Duration};

pub use conn::{Conn, Tx};
pub(crate) use conn::{execute, execute_all, fetch_all, fetch_one, fetch_optional, on_both};
pub use restore::restore;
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
    Sqlite(sqlite::Pools),
    Postgres(postgres::Pools),
}

impl Db {
    /// A connection for reading. Let go of it before any long wait.
    pub async fn read(&self) -> Result<Conn> {
        Ok(match &self.backend {
            Backend::Sqlite(pools) => Conn::Sqlite(pools.read().await?),
            Backend::Postgres(pools) => Conn::Postgres(pools.read().await?),
        })
    }

    /// Starts a transaction once it is this writer's turn. Dropping it rolls back.
    pub async fn write(&self) -> Result<Tx> {
        let conn = match &self.backend {
            Backend::Sqlite(pools) => Conn::Sqlite(pools.write().await?),
            Backend::Postgres(pools) => Conn::Postgres(pools.write().await?),
        };
        Ok(Tx::new(conn, Arc::clone(&self.wakeups)))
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
