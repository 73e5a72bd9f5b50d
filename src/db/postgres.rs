//! PostgreSQL: several nodes that take turns to write and wake each other's polls.

use std::{convert::Infallible, time::Duration};

use anyhow::Context;
use sqlx::{
    ConnectOptions, Executor, PgConnection, PgPool, Postgres, Transaction,
    error::DatabaseError,
    pool::PoolConnection,
    postgres::{PgConnectOptions, PgDatabaseError, PgListener, PgPoolOptions},
};
use tokio::time::{sleep, timeout};
use url::Url;

use super::{ACQUIRE_TIMEOUT, Result, wakeups::Wakeups};
use crate::player::PlayerId;

/// The advisory lock gives the single writer that SQLite has, so both behave alike and moves
/// cannot deadlock. The timeouts keep a frozen node from holding up the others.
const BEGIN: &str = "BEGIN; \
    SET LOCAL lock_timeout = '3s'; \
    SET LOCAL idle_in_transaction_session_timeout = '15s'; \
    SELECT pg_advisory_xact_lock(1667330660)";

const CHANNEL: &str = "cardduel_wake";
const READERS: u32 = 8;

pub enum Held {
    Pooled(PoolConnection<Postgres>),
    Transaction(Transaction<'static, Postgres>),
}

impl Held {
    pub fn native(&mut self) -> &mut PgConnection {
        match self {
            Self::Pooled(conn) => conn,
            Self::Transaction(tx) => tx,
        }
    }

    /// Commits, and with that tells every node to wake these players.
    pub(super) async fn commit(self, players: &[PlayerId]) -> Result<()> {
        let Self::Transaction(mut tx) = self else { return Ok(()) };
        if !players.is_empty() {
            let ids: Vec<i64> = players.iter().map(|player| player.0).collect();
            let query = sqlx::query("SELECT pg_notify($1, id::text) FROM unnest($2) AS id");
            query.bind(CHANNEL).bind(ids).execute(&mut *tx).await?;
        }
        tx.commit().await
    }
}

/// The writer has a pool of its own, so that moves waiting their turn never starve pages.
#[derive(Clone)]
pub struct Pools {
    readers: PgPool,
    writer: PgPool,
}

impl Pools {
    pub async fn connect(url: &Url) -> anyhow::Result<Self> {
        let options = PgConnectOptions::from_url(url).context("the URL is not valid")?;
        let pool =
            |size| PgPoolOptions::new().acquire_timeout(ACQUIRE_TIMEOUT).max_connections(size);
        let refused =
            "the server does not let us in. Check that it runs, and the user and password";
        let writer = pool(1).connect_with(options.clone()).await.context(refused)?;
        Ok(Self { readers: pool(READERS).connect_lazy_with(options), writer })
    }

    /// Boxed, like `write`, or every request would carry the room that a new connection needs.
    pub async fn read(&self) -> Result<Held> {
        Box::pin(self.readers.acquire()).await.map(Held::Pooled)
    }

    pub async fn write(&self) -> Result<Held> {
        Box::pin(self.writer.begin_with(BEGIN)).await.map(Held::Transaction)
    }

    pub async fn close(&self) {
        tokio::join!(self.readers.close(), self.writer.close());
    }
}

pub async fn relay(pools: &Pools, wakeups: &Wakeups) {
    loop {
        let Err(error) = listen(&pools.readers, wakeups).await;
        tracing::warn!(%error, "lost the wake-up connection; reconnecting");
        sleep(Duration::from_millis(500)).await;
    }
}

async fn listen(pool: &PgPool, wakeups: &Wakeups) -> Result<Infallible> {
    let mut listener = PgListener::connect_with(pool).await?;
    listener.listen(CHANNEL).await?;
    // Notifications sent while nobody listened are gone, so every poll looks for itself.
    wakeups.wake_all();
    loop {
        match timeout(Duration::from_secs(30), listener.try_recv()).await {
            Ok(received) => match received? {
                Some(note) => PlayerId::parse(note.payload()).into_iter().for_each(|player| {
                    wakeups.wake(player);
                }),
                // The listener has reconnected by itself.
                None => wakeups.wake_all(),
            },
            // Silence may be a connection that died without a word.
            Err(_) => {
                let ping = timeout(ACQUIRE_TIMEOUT, listener.execute("SELECT 1")).await;
                ping.map_err(|_| sqlx::Error::PoolTimedOut)??;
            }
        }
    }
}

pub fn is_outage(error: &dyn DatabaseError) -> bool {
    // Connection, transaction state, resources, lock timeout, shutdown, and system errors.
    const CLASSES: [&str; 6] = ["08", "25", "53", "55P03", "57", "58"];

    let error = error.try_downcast_ref::<PgDatabaseError>();
    error.is_some_and(|error| CLASSES.iter().any(|class| error.code().starts_with(class)))
}
