//! PostgreSQL: several nodes that take turns to write and wake each other's polls.

use std::{convert::Infallible, time::Duration};

use anyhow::Context;
use sqlx::{
    AssertSqlSafe, ConnectOptions, Executor, PgPool, Postgres,
    error::DatabaseError,
    pool::PoolConnection,
    postgres::{PgConnectOptions, PgDatabaseError, PgListener, PgPoolOptions},
};
use tokio::time::{sleep, timeout};
use url::Url;

use super::{ACQUIRE_TIMEOUT, Result, TRANSACTION_TIME, timed_out, wakeups::Wakeups};
use crate::player::PlayerId;

const CHANNEL: &str = "cardduel_wake";
const READERS: u32 = 8;

pub type Held = PoolConnection<Postgres>;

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

    /// Boxed, or every request would carry the room that a new connection needs.
    pub async fn reader(&self) -> Result<Held> {
        Box::pin(self.readers.acquire()).await
    }

    pub async fn writer(&self) -> Result<Held> {
        self.writer.acquire().await
    }

    pub async fn close(&self) {
        tokio::join!(self.readers.close(), self.writer.close());
    }
}

pub async fn control(held: &mut Held, sql: String) -> Result<()> {
    match timeout(TRANSACTION_TIME / 2, held.execute(sqlx::raw_sql(AssertSqlSafe(sql)))).await {
        Ok(done) => done.map(drop),
        Err(_) => {
            held.close_on_drop();
            Err(timed_out())
        }
    }
}

pub async fn commit(held: &mut Held, to_wake: &[PlayerId]) -> Result<()> {
    let notices = to_wake.iter().map(|player| format!("NOTIFY {CHANNEL}, '{player}'; "));
    control(held, notices.chain(["COMMIT".into()]).collect()).await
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
                ping.map_err(|_| timed_out())??;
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
