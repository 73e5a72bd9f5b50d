//! Connections, and the macros that run one query on either database.

use std::path::Path;

use sqlx::AssertSqlSafe;

use super::{Progress, Result, postgres, sqlite};

pub enum Conn {
    Sqlite(sqlite::PooledConnection),
    Postgres(postgres::PooledConnection),
}

impl Conn {
    /// A SQLite file, opened so that it cannot change.
    pub(super) async fn read_only(path: &Path) -> Result<Self> {
        sqlite::read_only(path).await.map(Self::Sqlite)
    }

    /// For a SQLite connection that was opened for one task.
    pub(super) async fn close(self) -> Result<()> {
        match self {
            Self::Sqlite(pooled) => pooled.close().await,
            Self::Postgres(_) => Ok(()),
        }
    }

    /// Runs the statements that begin, divide or end a transaction.
    pub(super) async fn control(&mut self, sql: impl Into<String>) -> Result<()> {
        match self {
            Self::Sqlite(pooled) => {
                let outcome = sqlx::query(AssertSqlSafe(sql.into())).execute(&mut **pooled).await;
                pooled.explain(outcome).map(drop)
            }
            Self::Postgres(pooled) => postgres::control(pooled, sql.into()).await,
        }
    }

    /// Lets PostgreSQL plan for whole tables, as an audit, a bulk load or a migration needs.
    pub(super) async fn prepare_for_long_work(&mut self) -> Result<()> {
        match self {
            Self::Sqlite(_) => Ok(()),
            Self::Postgres(pooled) => pooled.use_server_defaults().await,
        }
    }

    /// What SQLite finds wrong with its file. PostgreSQL looks after its own.
    pub async fn damage(&mut self) -> Result<Vec<String>> {
        let Self::Sqlite(pooled) = self else { return Ok(Vec::new()) };
        let sql = "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'
                   UNION ALL SELECT DISTINCT 'rows of ' || \"table\" || ' refer to nothing'
                   FROM pragma_foreign_key_check LIMIT 10";
        let outcome = sqlx::query_scalar(sql).fetch_all(&mut **pooled).await;
        pooled.explain(outcome)
    }

    /// Like [`Self::damage`], a table at a time. It does not read the pages that no table uses.
    pub(super) async fn damage_in_tables(&mut self, progress: Progress<'_>) -> Result<Vec<String>> {
        let sql = "SELECT name FROM sqlite_schema WHERE type = 'table'";
        let tables: Vec<(String,)> = super::fetch_all!(self, sql)?;
        let mut damage: Vec<(String,)> = Vec::new();
        for (number, (table,)) in (1..).zip(&tables) {
            let sql = "SELECT integrity_check FROM pragma_integrity_check($1) WHERE integrity_check <> 'ok'
                       UNION ALL SELECT 'rows of ' || $1 || ' refer to nothing'
                       FROM pragma_foreign_key_check($1) LIMIT 1";
            damage.extend(super::fetch_all!(self, sql, table)?);
            progress("Verifying", number, tables.len() as u64);
        }
        Ok(damage.into_iter().map(|(line,)| line).collect())
    }

    /// Fails if SQLite's files have been moved or damaged since they were opened.
    pub(super) async fn check_files(&mut self) -> Result<()> {
        match self {
            Self::Sqlite(pooled) => pooled.check_files().await,
            Self::Postgres(_) => Ok(()),
        }
    }

    /// Reads a row of each SQLite table. This finds gross damage in a moment, while
    /// [`Self::damage`] reads the whole file.
    pub(super) async fn read_every_table(&mut self) -> Result<()> {
        let sql = "SELECT format('SELECT * FROM \"%w\" LIMIT 1', name) FROM sqlite_schema
                   WHERE type = 'table'";
        let statements: Vec<(String,)> = super::fetch_all!(self, sql)?;
        for (statement,) in statements {
            self.control(statement).await?;
        }
        Ok(())
    }
}

/// Expands one body for both native connection types.
macro_rules! on_both {
    ($conn:expr, |$native:ident| $body:expr) => {{
        let conn: &mut $crate::db::Conn = $conn;
        match conn {
            $crate::db::Conn::Sqlite(pooled) => {
                let $native = &mut **pooled;
                $body
            }
            $crate::db::Conn::Postgres(pooled) => {
                let $native = &mut **pooled;
                $body
            }
        }
    }};
}

/// Awaits one query. SQLite's errors are checked for damage, and PostgreSQL gets a time limit.
macro_rules! run_query {
    ($conn:expr, |$native:ident| $query:expr) => {{
        let conn: &mut $crate::db::Conn = $conn;
        match conn {
            $crate::db::Conn::Sqlite(pooled) => {
                let $native = &mut **pooled;
                let outcome = $query.await;
                pooled.explain(outcome)
            }
            $crate::db::Conn::Postgres(pooled) => {
                let limit = pooled.query_limit;
                let $native = &mut **pooled;
                let outcome = tokio::time::timeout(limit, $query).await;
                outcome.unwrap_or_else(|_| Err(pooled.give_up()))
            }
        }
    }};
}

/// Runs a statement with its `$1…` values in a transaction, and gives the number of rows changed.
macro_rules! execute {
    ($tx:expr, $sql:expr $(, $value:expr)* $(,)?) => {{
        let tx: &mut $crate::db::Tx = $tx;
        $crate::db::run_query!(tx, |native| {
            let query = sqlx::query($sql)$(.bind($value))*;
            futures_util::TryFutureExt::map_ok(query.execute(native), |done| done.rows_affected())
        })
    }};
}

/// Like [`execute`] without a `Tx`, for the files that `db` itself writes.
macro_rules! execute_unchecked {
    ($conn:expr, $sql:expr $(, $value:expr)* $(,)?) => {
        $crate::db::run_query!($conn, |native| {
            futures_util::TryFutureExt::map_ok(sqlx::query($sql)$(.bind($value))*.execute(native), drop)
        })
    };
}

/// Runs a query and gives its rows, as tuples or any `FromRow` type.
macro_rules! fetch_all {
    ($conn:expr, $sql:expr $(, $value:expr)* $(,)?) => {
        $crate::db::run_query!($conn, |native| {
            sqlx::query_as($sql)$(.bind($value))*.fetch_all(native)
        })
    };
}

/// Like [`fetch_all`], for one row at most.
macro_rules! fetch_optional {
    ($conn:expr, $sql:expr $(, $value:expr)* $(,)?) => {
        $crate::db::run_query!($conn, |native| {
            sqlx::query_as($sql)$(.bind($value))*.fetch_optional(native)
        })
    };
}

/// Like [`fetch_all`], for exactly one row.
macro_rules! fetch_one {
    ($conn:expr, $sql:expr $(, $value:expr)* $(,)?) => {
        $crate::db::run_query!($conn, |native| {
            sqlx::query_as($sql)$(.bind($value))*.fetch_one(native)
        })
    };
}

/// Like [`fetch_one`], for a write that returns its row, which needs a transaction.
macro_rules! write_returning_one {
    ($tx:expr, $($rest:tt)+) => {{
        let tx: &mut $crate::db::Tx = $tx;
        $crate::db::fetch_one!(tx, $($rest)+)
    }};
}

/// Like [`fetch_optional`], for a write that may return a row, which needs a transaction.
macro_rules! write_returning_optional {
    ($tx:expr, $($rest:tt)+) => {{
        let tx: &mut $crate::db::Tx = $tx;
        $crate::db::fetch_optional!(tx, $($rest)+)
    }};
}

/// Like [`fetch_all`], for a write that returns its rows, which needs a transaction.
macro_rules! write_returning_all {
    ($tx:expr, $($rest:tt)+) => {{
        let tx: &mut $crate::db::Tx = $tx;
        $crate::db::fetch_all!(tx, $($rest)+)
    }};
}

pub(super) use execute_unchecked;
pub(crate) use {
    execute, fetch_all, fetch_one, fetch_optional, on_both, run_query, write_returning_all,
    write_returning_one, write_returning_optional,
};
