//! Connections, and the macros that run one query on either database.

use std::path::Path;

use super::{Result, postgres, sqlite};
use crate::player::PlayerId;

pub enum Conn {
    Sqlite(sqlite::Held),
    Postgres(postgres::Held),
}

impl Conn {
    /// A SQLite file, opened so that it cannot change.
    pub(super) async fn read_only(path: &Path) -> Result<Self> {
        sqlite::read_only(path).await.map(Self::Sqlite)
    }

    /// Runs the statements that begin, divide or end a transaction.
    pub(super) async fn control(&mut self, sql: &'static str) -> Result<()> {
        match self {
            Self::Sqlite(held) => sqlx::query(sql).execute(&mut **held).await.map(drop),
            Self::Postgres(held) => postgres::control(held, sql.into()).await,
        }
    }

    /// Commits, and with that tells any other nodes to wake these players.
    pub(super) async fn commit(&mut self, to_wake: &[PlayerId]) -> Result<()> {
        match self {
            Self::Sqlite(_) => self.control("COMMIT").await,
            Self::Postgres(held) => postgres::commit(held, to_wake).await,
        }
    }

    /// What SQLite finds wrong with its file. PostgreSQL looks after its own.
    pub async fn damage(&mut self) -> Result<Vec<String>> {
        let Self::Sqlite(held) = self else { return Ok(Vec::new()) };
        let sql = "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'
                   UNION ALL SELECT DISTINCT 'rows of ' || \"table\" || ' refer to nothing'
                   FROM pragma_foreign_key_check LIMIT 10";
        sqlx::query_scalar(sql).fetch_all(&mut **held).await
    }

    /// Lets SQLite keep its indexes in memory during a bulk load.
    pub async fn expect_bulk_load(&mut self) -> Result<()> {
        if let Self::Sqlite(held) = self {
            sqlx::query("PRAGMA cache_size = -262144").execute(&mut **held).await?;
        }
        Ok(())
    }

    /// Tells PostgreSQL's planner of a bulk load, which it would otherwise notice minutes later.
    pub async fn refresh_statistics(&mut self) -> Result<()> {
        if let Self::Postgres(held) = self {
            sqlx::query("ANALYZE").execute(&mut **held).await?;
        }
        Ok(())
    }
}

/// Expands one body for both native connection types.
macro_rules! on_both {
    ($conn:expr, |$native:ident| $body:expr) => {{
        let conn: &mut $crate::db::Conn = $conn;
        match conn {
            $crate::db::Conn::Sqlite(held) => {
                let $native = &mut **held;
                $body
            }
            $crate::db::Conn::Postgres(held) => {
                let $native = &mut **held;
                $body
            }
        }
    }};
}

/// Runs a statement with its `$1…` values, and gives the number of rows that it changed.
macro_rules! execute {
    ($conn:expr, $sql:expr $(, $value:expr)* $(,)?) => {
        $crate::db::on_both!($conn, |native| {
            let query = sqlx::query($sql)$(.bind($value))*;
            query.execute(native).await.map(|done| done.rows_affected())
        })
    };
}

/// Runs statements that share one list of values. SQLite gets them in one trip to its thread.
macro_rules! execute_all {
    ($conn:expr, [$($sql:literal),+ $(,)?] $(, $value:expr)* $(,)?) => {{
        let conn: &mut $crate::db::Conn = $conn;
        let statements: &[&'static str] = match conn {
            $crate::db::Conn::Sqlite(_) => &[concat!($($sql, ";\n"),+)],
            $crate::db::Conn::Postgres(_) => &[$($sql),+],
        };
        async {
            for sql in statements {
                $crate::db::execute!(conn, *sql $(, $value)*)?;
            }
            $crate::db::Result::Ok(())
        }
        .await
    }};
}

/// Runs a query and gives its rows, as tuples or any `FromRow` type.
macro_rules! fetch_all {
    ($conn:expr, $sql:expr $(, $value:expr)* $(,)?) => {
        $crate::db::on_both!($conn, |native| {
            sqlx::query_as($sql)$(.bind($value))*.fetch_all(native).await
        })
    };
}

/// Like [`fetch_all`], for one row at most.
macro_rules! fetch_optional {
    ($conn:expr, $sql:expr $(, $value:expr)* $(,)?) => {
        $crate::db::on_both!($conn, |native| {
            sqlx::query_as($sql)$(.bind($value))*.fetch_optional(native).await
        })
    };
}

/// Like [`fetch_all`], for exactly one row.
macro_rules! fetch_one {
    ($conn:expr, $sql:expr $(, $value:expr)* $(,)?) => {
        $crate::db::on_both!($conn, |native| {
            sqlx::query_as($sql)$(.bind($value))*.fetch_one(native).await
        })
    };
}

pub(crate) use {execute, execute_all, fetch_all, fetch_one, fetch_optional, on_both};
