//! Writing many rows in few statements.

use sqlx::{AssertSqlSafe, FromRow, QueryBuilder, postgres::PgRow, sqlite::SqliteRow};

use super::{Conn, Result, Tx, on_both};

/// Both databases refuse a statement with many more values than this.
const VALUES_PER_STATEMENT: usize = 30_000;
const CACHED_ROWS: usize = 8;

/// A column's value. Each kind has its own null, since PostgreSQL types those too.
pub enum Value {
    Integer(Option<i64>),
    Boolean(Option<bool>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
}

impl From<i64> for Value {
    fn from(value: i64) -> Self {
        Self::Integer(Some(value))
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Boolean(Some(value))
    }
}

impl From<&str> for Value {
    fn from(value: &str) -> Self {
        Self::Text(Some(value.to_owned()))
    }
}

impl From<&[u8]> for Value {
    fn from(value: &[u8]) -> Self {
        Self::Bytes(Some(value.to_vec()))
    }
}

/// A row whose values are all integers.
pub fn integers<const N: usize>(values: [i64; N]) -> Vec<Value> {
    values.into_iter().map(Value::from).collect()
}

/// Runs `statement`, which writes one row from `VALUES ($1, …)`, for all of these rows.
pub async fn write(
    tx: &mut Tx,
    statement: &str,
    rows: impl IntoIterator<Item = Vec<Value>>,
) -> Result<()> {
    write_returning::<()>(tx, statement, rows).await.map(drop)
}

/// Like [`write`], for a statement with `RETURNING`. Its rows come in any order.
pub async fn write_returning<Returned>(
    tx: &mut Tx,
    statement: &str,
    rows: impl IntoIterator<Item = Vec<Value>>,
) -> Result<Vec<Returned>>
where
    Returned: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin,
{
    write_on(tx, statement, rows).await
}

/// Like [`write_returning`], for a file that is not yet a site's database and so has no [`Tx`].
pub(super) async fn write_on<Returned>(
    conn: &mut Conn,
    statement: &str,
    rows: impl IntoIterator<Item = Vec<Value>>,
) -> Result<Vec<Returned>>
where
    Returned: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin,
{
    let (head, tail) = statement
        .split_once("VALUES (")
        .and_then(|(head, rest)| Some((head, rest.split_once(')')?)))
        .filter(|(_, (list, _))| {
            (1..).zip(list.split(',')).all(|(n, item)| item.trim() == format!("${n}"))
        })
        .map(|(head, (_, tail))| (head, tail))
        .ok_or_else(|| {
            sqlx::Error::InvalidArgument(format!("not VALUES ($1, $2, …): {statement}"))
        })?;
    let (mut rows, mut returned) = (rows.into_iter().peekable(), Vec::new());
    while let Some(width) = rows.peek().map(Vec::len) {
        let batch = rows.by_ref().take(VALUES_PER_STATEMENT / width.max(1));
        let batch: Vec<_> = batch.collect();
        let is_small = batch.len() <= CACHED_ROWS;
        on_both!(conn, |native| {
            let mut query = QueryBuilder::new(head);
            query.push_values(batch, |mut values, row| {
                for value in row {
                    match value {
                        Value::Integer(value) => values.push_bind(value),
                        Value::Boolean(value) => values.push_bind(value),
                        Value::Text(value) => values.push_bind(value),
                        Value::Bytes(value) => values.push_bind(value),
                    };
                }
            });
            // Each number of rows makes another statement, and large ones would fill the cache.
            let query = query.push(tail).build_query_as::<Returned>().persistent(is_small);
            returned.extend(query.fetch_all(native).await?);
        });
    }
    Ok(returned)
}

/// Makes new rows of `table` follow those that were inserted with their ids. SQLite does by itself.
pub async fn resume_ids(tx: &mut Tx, table: &str) -> Result<()> {
    if let Conn::Postgres(pooled) = &mut **tx {
        let sql =
            format!("SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}");
        sqlx::query(AssertSqlSafe(sql)).execute(&mut **pooled).await?;
    }
    Ok(())
}
