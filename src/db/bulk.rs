//! Loading whole tables, for `cardduel demo` and for a backup of PostgreSQL.

use sqlx::{AssertSqlSafe, QueryBuilder};

use super::{Conn, Result, Tx, on_both};

/// Both databases refuse a statement with many more values than this.
const VALUES_PER_STATEMENT: usize = 30_000;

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

/// `table` names its columns too, as in `players (id, name)`.
pub async fn insert(
    conn: &mut Conn,
    table: &str,
    rows: impl IntoIterator<Item = Vec<Value>>,
) -> Result<()> {
    let mut rows = rows.into_iter().peekable();
    while let Some(width) = rows.peek().map(Vec::len) {
        let batch = rows.by_ref().take(VALUES_PER_STATEMENT / width.max(1));
        on_both!(conn, |native| {
            let mut query = QueryBuilder::new(format!("INSERT INTO {table} "));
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
            // Each number of rows makes another statement, and they would fill the cache.
            query.build().persistent(false).execute(native).await?;
        });
    }
    Ok(())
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
