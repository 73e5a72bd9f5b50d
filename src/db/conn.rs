//! A connection to either database.

use std::path::Path;

use sqlx::{AssertSqlSafe, SqlStr};

use super::{
    Progress, Result, postgres,
    query::{Query, Value},
    sqlite,
};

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

    /// The macros in `query.rs` call this.
    pub fn query(&mut self, sql: SqlStr, values: &[&dyn Value]) -> Query<'_> {
        match self {
            Self::Sqlite(pooled) => Query::on_sqlite(pooled, sql, values),
            Self::Postgres(pooled) => Query::on_postgres(pooled, sql, values),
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

pub(super) use on_both;
