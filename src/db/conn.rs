//! Connections, and the macros that run one query on either database.

use std::path::Path;

use sqlx::AssertSqlSafe;

use super::{Result, postgres, sqlite};

pub enum Conn {
    Sqlite(sqlite::PooledConnection),
    Postgres(postgres::PooledConnection),
}

impl Conn {
    /// A SQLite file, opened so that it cannot change.
    pub(super) async fn read_only(path: &Path) -> Result<Self> {
        sqlite::read_only(path).await.map(Self::Sqlite)
    }

    /// Runs the statements that begin, divide or end a transaction.
    pub(super) async fn control(&mut self, sql: impl Into<String>) -> Result<()> {
        match self {
            Self::Sqlite(pooled) => {
                sqlx::query(AssertSqlSafe(sql.into())).execute(&mut **pooled).await.map(drop)
            }
            Self::Postgres(pooled) => postgres::control(pooled, sql.into()).await,
        }
    }

    /// What SQLite finds wrong with its file. PostgreSQL looks after its own.
    pub async fn damage(&mut self) -> Result<Vec<String>> {
        let Self::Sqlite(pooled) = self else { return Ok(Vec::new()) };
        let sql = "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'
                   UNION ALL SELECT DISTINCT 'rows of ' || \"table\" || ' refer to nothing'
                   FROM pragma_foreign_key_check LIMIT 10";
        sqlx::query_scalar(sql).fetch_all(&mut **pooled).await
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

/// Runs a statement with its `$1…` values in a transaction, and gives the number of rows changed.
macro_rules! execute {
    ($tx:expr, $sql:expr $(, $value:expr)* $(,)?) => {{
        let tx: &mut $crate::db::Tx = $tx;
        $crate::db::on_both!(tx, |native| {
            let query = sqlx::query($sql)$(.bind($value))*;
            query.execute(native).await.map(|done| done.rows_affected())
        })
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

pub(crate) use {execute, fetch_all, fetch_one, fetch_optional, on_both};
