//! PostgreSQL: several nodes whose transactions lock their scopes, and wake each other's polls.
//!
//! Advisory locks are always taken in one order, which rules out a deadlock between them: the
//! site, then the players by id, and last `score_counts`, which its trigger locks.

use std::{
    convert::Infallible,
    ops::{Deref, DerefMut},
    time::Duration,
};

use anyhow::Context;
use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection, Executor, PgConnection, PgPool, Postgres,
    error::DatabaseError,
    pool::PoolConnection,
    postgres::{PgConnectOptions, PgDatabaseError, PgListener, PgPoolOptions},
};
use tokio::time::{sleep, timeout};
use url::Url;

use super::{
    ACQUIRE_TIMEOUT, Result, TRANSACTION_TIMEOUT, Topic,
    postgres_checks::{explain_refusal, refuse_transaction_pooler},
    timed_out,
    wakeups::Wakeups,
};

pub const CHANNEL: &str = "cardduel_wake";
const READERS: u32 = 8;
const WRITERS: u32 = 8;
/// Shorter than a restart of the server, which leaves dead connections in the pools.
const TRUSTED_IDLE_TIME: Duration = Duration::from_millis(100);
/// Keys of advisory locks. A player's key is their id with a minus sign, and `score_counts`
/// has the key after the site's.
pub const SITE_LOCK: i64 = 1_667_330_660;
/// Every pooled connection shares this lock, and a restore takes it for itself.
pub const IN_USE: i64 = SITE_LOCK + 2;

/// Every statement of the site has an index, so these make PostgreSQL plan it once, and use that
/// index. Otherwise a plan that was made for a small table scans it, however fast it then grows.
pub const PLANNER_SETTINGS: [(&str, &str); 7] = [
    ("plan_cache_mode", "force_generic_plan"),
    ("enable_seqscan", "off"),
    ("enable_bitmapscan", "off"),
    ("enable_hashjoin", "off"),
    ("enable_mergejoin", "off"),
    ("enable_material", "off"),
    // Disabling scans raises their estimated cost, which would turn on JIT compilation.
    ("jit", "off"),
];
/// These keep a frozen node from holding up the others.
const TIMEOUTS: [(&str, &str); 2] =
    [("lock_timeout", "3s"), ("idle_in_transaction_session_timeout", "15s")];

pub struct PooledConnection {
    conn: PoolConnection<Postgres>,
    /// How long one query may take.
    pub query_limit: Duration,
}

impl PooledConnection {
    /// Keeps the connection out of the pool.
    pub fn close_on_drop(&mut self) {
        self.conn.close_on_drop();
    }

    /// Undoes the site's settings, for work that reads whole tables and may take long.
    pub async fn use_server_defaults(&mut self) -> Result<()> {
        self.close_on_drop();
        let names = PLANNER_SETTINGS.iter().chain(&TIMEOUTS);
        control(self, names.map(|(name, _)| format!("RESET {name};")).collect()).await
    }

    /// For a query that has passed its limit. The connection may be hanging, so it is closed.
    pub fn give_up(&mut self) -> sqlx::Error {
        self.close_on_drop();
        timed_out()
    }
}

impl Deref for PooledConnection {
    type Target = PgConnection;

    fn deref(&self) -> &PgConnection {
        &self.conn
    }
}

impl DerefMut for PooledConnection {
    fn deref_mut(&mut self) -> &mut PgConnection {
        &mut self.conn
    }
}

/// Writers have a pool of their own, so that moves that wait for a lock never starve pages.
#[derive(Clone)]
pub struct Pools {
    readers: PgPool,
    writers: PgPool,
}

impl Pools {
    pub async fn connect(url: &Url) -> anyhow::Result<Self> {
        let options = options(url)?;
        refuse_transaction_pooler(&options).await?;
        let connecting = pool(WRITERS, "READ WRITE").connect_with(options.clone());
        let writers = connecting.await.map_err(explain_refusal)?;
        Ok(Self { readers: pool(READERS, "READ ONLY").connect_lazy_with(options), writers })
    }

    /// Boxed, or every future that reads would have room for opening a new connection.
    pub async fn reader(&self, query_limit: Duration) -> Result<PooledConnection> {
        Ok(PooledConnection { conn: Box::pin(self.readers.acquire()).await?, query_limit })
    }

    /// Its queries have no limit of their own, since their transaction has one.
    pub async fn writer(&self) -> Result<PooledConnection> {
        let conn = Box::pin(self.writers.acquire()).await?;
        Ok(PooledConnection { conn, query_limit: Duration::MAX })
    }

    pub async fn close(&self) {
        tokio::join!(self.readers.close(), self.writers.close());
    }
}

pub fn options(url: &Url) -> anyhow::Result<PgConnectOptions> {
    let options = PgConnectOptions::from_url(url).context("the URL is not valid")?;
    // PgBouncer refuses this setting, and it changes nothing since PostgreSQL 12.
    Ok(options.extra_float_digits(None))
}

fn pool(size: u32, access: &'static str) -> PgPoolOptions {
    PgPoolOptions::new()
        .acquire_timeout(ACQUIRE_TIMEOUT)
        .max_connections(size)
        .after_connect(move |conn, _| Box::pin(configure(conn, access)))
        // sqlx would ping every connection before lending it, which is one more trip. It also
        // pings each one that comes back, so only one that has been idle since needs another.
        .test_before_acquire(false)
        .before_acquire(|conn, about| {
            Box::pin(async move {
                if about.idle_for > TRUSTED_IDLE_TIME {
                    conn.ping().await?;
                }
                Ok(true)
            })
        })
}

async fn configure(conn: &mut PgConnection, access: &str) -> Result<()> {
    // At this isolation level, each statement sees what the locks' last holders committed.
    let mut sql = format!(
        "SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL READ COMMITTED, {access};"
    );
    let settings = PLANNER_SETTINGS.iter().chain(&TIMEOUTS);
    sql.extend(settings.map(|(name, value)| format!("SET {name} = '{value}';")));
    sql += &format!("SELECT pg_try_advisory_lock_shared({IN_USE});");
    conn.execute(sqlx::raw_sql(AssertSqlSafe(sql))).await.map(drop)
}

pub async fn control(pooled: &mut PooledConnection, sql: String) -> Result<()> {
    let running = pooled.execute(sqlx::raw_sql(AssertSqlSafe(sql)));
    timeout(TRANSACTION_TIMEOUT / 2, running).await.map_err(|_| timed_out())?.map(drop)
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
                Some(notification) => wakeups.wake(&Topic(notification.payload().into())),
                // The listener has reconnected by itself.
                None => wakeups.wake_all(),
            },
            // A quiet connection may have died without an error.
            Err(_) => {
                let ping = timeout(ACQUIRE_TIMEOUT, listener.execute("SELECT 1")).await;
                ping.map_err(|_| timed_out())??;
            }
        }
    }
}

pub fn is_outage(error: &dyn DatabaseError) -> bool {
    // Connection, transaction state, deadlock, resources, lock timeout, shutdown, and system errors.
    const CLASSES: [&str; 7] = ["08", "25", "40", "53", "55P03", "57", "58"];

    let error = error.try_downcast_ref::<PgDatabaseError>();
    error.is_some_and(|error| CLASSES.iter().any(|class| error.code().starts_with(class)))
}
