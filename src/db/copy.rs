//! Copying every table from SQLite to PostgreSQL. It reads the schema, so it knows no feature.

use anyhow::{Result, bail};
use futures_util::{StreamExt, TryStreamExt};
use sqlx::{AssertSqlSafe, Row, sqlite::SqliteRow};

use super::{
    Conn, Tx,
    bulk::{self, Value},
    execute, fetch_all, fetch_one,
};

const BATCH: usize = 10_000;

/// The tables and their numbers of rows. They come in the order that the migrations made them,
/// so each comes after those that it refers to.
pub async fn tables(source: &mut Conn) -> Result<Vec<(String, u64)>> {
    let names: Vec<(String,)> = fetch_all!(
        source,
        "SELECT name FROM sqlite_schema WHERE type = 'table'
         AND name NOT LIKE 'sqlite%' AND name <> '_sqlx_migrations' ORDER BY rowid",
    )?;
    let mut tables = Vec::new();
    for (name,) in names {
        tables.push((name.clone(), count(source, &name).await?));
    }
    Ok(tables)
}

pub async fn count(conn: &mut Conn, table: &str) -> Result<u64> {
    let (rows,): (i64,) = fetch_one!(conn, AssertSqlSafe(format!("SELECT count(*) FROM {table}")))?;
    Ok(rows.unsigned_abs())
}

pub async fn table(
    source: &mut Conn,
    target: &mut Tx,
    table: &str,
    progress: impl Fn(u64),
) -> Result<()> {
    let Conn::Sqlite(source) = source else { bail!("only SQLite can be copied from") };
    let columns: Vec<(String, String)> = fetch_all!(
        target,
        "SELECT quote_ident(column_name), CAST(data_type AS TEXT) FROM information_schema.columns
         WHERE table_schema = current_schema() AND table_name = $1 ORDER BY ordinal_position",
        table,
    )?;
    let names = columns.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ");
    // The rows that triggers would add are copied like all others.
    execute!(target, AssertSqlSafe(format!("ALTER TABLE {table} DISABLE TRIGGER USER")))?;
    // Migrations give some tables a first row.
    execute!(target, AssertSqlSafe(format!("DELETE FROM {table}")))?;

    let placeholders: Vec<_> = (1..=columns.len()).map(|number| format!("${number}")).collect();
    let insert = format!("INSERT INTO {table} ({names}) VALUES ({})", placeholders.join(", "));
    let select = sqlx::query(AssertSqlSafe(format!("SELECT {names} FROM {table}")));
    let mut batches = select.fetch(&mut **source).try_chunks(BATCH);
    while let Some(batch) = batches.next().await {
        let rows: Vec<_> = batch?.iter().map(|row| values(row, &columns)).collect::<Result<_>>()?;
        progress(rows.len() as u64);
        bulk::write(target, &insert, rows).await?;
    }
    execute!(target, AssertSqlSafe(format!("ALTER TABLE {table} ENABLE TRIGGER USER")))?;
    if columns.iter().any(|(name, _)| name == "id") {
        bulk::resume_ids(target, table).await?;
    }
    Ok(())
}

fn values(row: &SqliteRow, columns: &[(String, String)]) -> Result<Vec<Value>> {
    let value = |(index, (name, kind)): (usize, &(String, String))| {
        Ok(match kind.as_str() {
            "bigint" => Value::Integer(row.try_get(index)?),
            "boolean" => Value::Boolean(row.try_get(index)?),
            "text" => Value::Text(row.try_get(index)?),
            "bytea" => Value::Bytes(row.try_get(index)?),
            _ => bail!("cannot copy the {kind} column {name}"),
        })
    };
    columns.iter().enumerate().map(value).collect()
}
