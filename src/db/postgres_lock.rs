//! The locks that say which processes may use a PostgreSQL database at the same time.

use anyhow::{Result, ensure};
use sqlx::{ConnectOptions, Connection, PgConnection};
use tokio::time::timeout;
use url::Url;

use super::{
    ACQUIRE_TIMEOUT, Conn, fetch_one,
    postgres::{self, IN_USE, SITE_LOCK},
};

pub const UPGRADE: i64 = SITE_LOCK + 3;
pub const BACKUPS: i64 = SITE_LOCK + 4;

const LOCK_NOT_AVAILABLE: &str = "55P03";

/// An advisory lock on a connection of its own. The server frees it when that connection ends.
pub struct PostgresLock(PgConnection);

impl PostgresLock {
    /// Gives `None` if others still hold the lock after `wait`, which is a `lock_timeout`.
    pub async fn take(url: &Url, key: i64, wait: &str) -> Result<Option<Self>> {
        let options = postgres::options(url)?;
        let mut conn = timeout(ACQUIRE_TIMEOUT, options.connect()).await??;
        let sql = "SELECT set_config('lock_timeout', $1, false)";
        sqlx::query(sql).bind(wait).execute(&mut conn).await?;
        match sqlx::query("SELECT pg_advisory_lock($1)").bind(key).execute(&mut conn).await {
            Ok(_) => Ok(Some(Self(conn))),
            Err(sqlx::Error::Database(error))
                if error.code().as_deref() == Some(LOCK_NOT_AVAILABLE) =>
            {
                Ok(None)
            }
            Err(error) => Err(error.into()),
        }
    }

    pub async fn is_held(&mut self) -> bool {
        matches!(timeout(ACQUIRE_TIMEOUT, self.0.ping()).await, Ok(Ok(())))
    }
}

pub async fn refuse_during_restore(conn: &mut Conn) -> Result<()> {
    let (is_free,): (bool,) = fetch_one!(conn, "SELECT pg_try_advisory_lock_shared($1)", IN_USE)?;
    ensure!(is_free, "a restore or a copy is running. Try again after it");
    Ok(())
}
