//! The macros that run one query on either database.
//!
//! They hand their work to a few functions that are not generic. Expanding sqlx's futures twice at
//! each of several hundred queries would take much of the build's time and memory.

use std::future::ready;

use futures_util::{TryFutureExt, TryStreamExt, future::BoxFuture};
use sqlx::{
    Arguments, Encode, FromRow, Postgres, SqlStr, Sqlite, Type,
    error::BoxDynError,
    postgres::{PgArguments, PgRow},
    sqlite::{SqliteArguments, SqliteRow},
};

use super::{Result, postgres, sqlite};

type Encoded<T> = std::result::Result<T, BoxDynError>;

/// What can stand for a `$1` on both databases.
pub trait Value {
    fn add_for_sqlite(&self, arguments: &mut SqliteArguments) -> Encoded<()>;
    fn add_for_postgres(&self, arguments: &mut PgArguments) -> Encoded<()>;
}

impl<'q, T> Value for T
where
    T: Encode<'q, Sqlite> + Type<Sqlite> + Encode<'q, Postgres> + Type<Postgres>,
{
    fn add_for_sqlite(&self, arguments: &mut SqliteArguments) -> Encoded<()> {
        arguments.add(self)
    }

    fn add_for_postgres(&self, arguments: &mut PgArguments) -> Encoded<()> {
        arguments.add(self)
    }
}

/// What a row of either database can be read as: a tuple, or any `FromRow` type.
pub trait Record: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send {}

impl<T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send> Record for T {}

enum Row {
    Sqlite(SqliteRow),
    Postgres(PgRow),
}

impl Row {
    fn read<T: Record>(self) -> Result<T> {
        match self {
            Self::Sqlite(row) => T::from_row(&row),
            Self::Postgres(row) => T::from_row(&row),
        }
    }
}

/// A statement with its values, and the connection that will run it.
pub enum Query<'c> {
    Sqlite(&'c mut sqlite::PooledConnection, SqlStr, Encoded<SqliteArguments>),
    Postgres(&'c mut postgres::PooledConnection, SqlStr, Encoded<PgArguments>),
}

/// Boxes one body for both databases. SQLite's errors are checked for damage, and PostgreSQL gets
/// a time limit.
macro_rules! run {
    ($self:expr, |$query:ident, $native:ident, $wrap_row:pat_param| $body:expr) => {
        Box::pin(async move {
            match $self {
                Query::Sqlite(pooled, sql, arguments) => {
                    let $query = sqlx::query_with(sql, arguments.map_err(sqlx::Error::Encode)?);
                    let ($native, $wrap_row) = (&mut **pooled, Row::Sqlite);
                    let outcome = $body.await;
                    pooled.explain(outcome)
                }
                Query::Postgres(pooled, sql, arguments) => {
                    let $query = sqlx::query_with(sql, arguments.map_err(sqlx::Error::Encode)?);
                    let limit = pooled.query_limit;
                    let ($native, $wrap_row) = (&mut **pooled, Row::Postgres);
                    let outcome = tokio::time::timeout(limit, $body).await;
                    outcome.unwrap_or_else(|_| Err(pooled.give_up()))
                }
            }
        })
    };
}

impl<'c> Query<'c> {
    pub fn on_sqlite(
        pooled: &'c mut sqlite::PooledConnection,
        sql: SqlStr,
        values: &[&dyn Value],
    ) -> Self {
        let mut arguments = SqliteArguments::default();
        let added = values.iter().try_for_each(|value| value.add_for_sqlite(&mut arguments));
        Self::Sqlite(pooled, sql, added.map(|()| arguments))
    }

    pub fn on_postgres(
        pooled: &'c mut postgres::PooledConnection,
        sql: SqlStr,
        values: &[&dyn Value],
    ) -> Self {
        let mut arguments = PgArguments::default();
        let added = values.iter().try_for_each(|value| value.add_for_postgres(&mut arguments));
        Self::Postgres(pooled, sql, added.map(|()| arguments))
    }

    pub fn execute(self) -> BoxFuture<'c, Result<u64>> {
        run!(self, |query, native, _| query.execute(native).map_ok(|done| done.rows_affected()))
    }

    pub fn fetch_all<T: Record + 'c>(self) -> BoxFuture<'c, Result<Vec<T>>> {
        Box::pin(async {
            let mut records = Vec::new();
            self.for_each_row(&mut |row| row.read().map(|record| records.push(record))).await?;
            Ok(records)
        })
    }

    pub fn fetch_optional<T: Record + 'c>(self) -> BoxFuture<'c, Result<Option<T>>> {
        let row = self.first_row();
        Box::pin(async { row.await?.map(Row::read).transpose() })
    }

    pub fn fetch_one<T: Record + 'c>(self) -> BoxFuture<'c, Result<T>> {
        let row = self.first_row();
        Box::pin(async { row.await?.ok_or(sqlx::Error::RowNotFound)?.read() })
    }

    fn first_row(self) -> BoxFuture<'c, Result<Option<Row>>> {
        run!(self, |query, native, wrap| query.fetch_optional(native).map_ok(|row| row.map(wrap)))
    }

    fn for_each_row<'a>(
        self,
        take: &'a mut (dyn FnMut(Row) -> Result<()> + Send),
    ) -> BoxFuture<'a, Result<()>>
    where
        'c: 'a,
    {
        run!(self, |query, native, wrap| {
            query.fetch(native).try_for_each(|row| ready(take(wrap(row))))
        })
    }
}

/// Awaits one of [`Query`]'s methods. The values are dropped first, so they need not be `Send`.
macro_rules! run_query {
    ($method:ident, $conn:expr, $sql:expr $(, $value:expr)* $(,)?) => {{
        let conn: &mut $crate::db::Conn = $conn;
        let sql = sqlx::SqlSafeStr::into_sql_str($sql);
        let running = conn.query(sql, &[$(&$value),*]).$method();
        running.await
    }};
}

/// Runs a statement with its `$1…` values in a transaction, and gives the number of rows changed.
macro_rules! execute {
    ($tx:expr, $($rest:tt)+) => {{
        let tx: &mut $crate::db::Tx = $tx;
        $crate::db::run_query!(execute, tx, $($rest)+)
    }};
}

/// Like [`execute`] without a `Tx`, for the files that `db` itself writes.
macro_rules! execute_unchecked {
    ($($all:tt)+) => { $crate::db::run_query!(execute, $($all)+).map(drop) };
}

/// Runs a query and gives its rows, as tuples or any `FromRow` type.
macro_rules! fetch_all {
    ($($all:tt)+) => { $crate::db::run_query!(fetch_all, $($all)+) };
}

/// Like [`fetch_all`], for one row at most.
macro_rules! fetch_optional {
    ($($all:tt)+) => { $crate::db::run_query!(fetch_optional, $($all)+) };
}

/// Like [`fetch_all`], for exactly one row.
macro_rules! fetch_one {
    ($($all:tt)+) => { $crate::db::run_query!(fetch_one, $($all)+) };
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
    execute, fetch_all, fetch_one, fetch_optional, run_query, write_returning_all,
    write_returning_one, write_returning_optional,
};
