//! Replacing the rows of a PostgreSQL database with those of a SQLite one that has the same schema.

use std::fmt::Write;

use anyhow::{Context, Result, bail, ensure};
use futures_util::{StreamExt, TryStreamExt};
use sqlx::AssertSqlSafe;

use super::{BATCH, Table};
use crate::db::{Conn, Progress, Tx, bulk::Value, execute, fetch_all, ids};

/// Every statement here is undone with the transaction.
pub async fn to_postgres(source: &mut Conn, target: &mut Tx, progress: Progress<'_>) -> Result<()> {
    let mut tables = Table::all(source).await?;
    let (total, mut done) = (Table::count_all(&mut tables, source).await?, 0);
    let names = tables.iter().map(|table| table.name.as_str()).collect::<Vec<_>>().join(", ");

    // A running node's queries would deadlock with locks that were taken one by one.
    execute!(target, AssertSqlSafe(format!("LOCK TABLE {names}")))?;
    // A foreign key is much quicker to verify for a whole table than for each row.
    let foreign_keys: Vec<(String, String)> = fetch_all!(
        target,
        "SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', CAST(conrelid AS regclass), conname),
                format('ALTER TABLE %s ADD CONSTRAINT %I %s', CAST(conrelid AS regclass), conname, pg_get_constraintdef(oid))
         FROM pg_constraint WHERE contype = 'f'
           AND conrelid IN (SELECT to_regclass(name) FROM unnest(string_to_array($1, ', ')) AS name)",
        &names,
    )?;
    for (drop, _) in &foreign_keys {
        execute!(target, AssertSqlSafe(drop.clone()))?;
    }
    execute!(target, AssertSqlSafe(format!("TRUNCATE {names}")))?;
    for table in &tables {
        let name = &table.name;
        // The rows that triggers would add are copied like all others.
        execute!(target, AssertSqlSafe(format!("ALTER TABLE {name} DISABLE TRIGGER USER")))?;
        let copying =
            copy_table(source, target, table, |rows| progress("Loading", done + rows, total));
        copying.await.with_context(|| format!("cannot copy {name}"))?;
        execute!(target, AssertSqlSafe(format!("ALTER TABLE {name} ENABLE TRIGGER USER")))?;
        done += table.rows;
    }
    for (number, (_, add)) in (1..).zip(&foreign_keys) {
        execute!(target, AssertSqlSafe(add.clone()))?;
        progress("Linking", number, foreign_keys.len() as u64);
    }
    ids::restart_on_postgres(target, &ids::highest(source).await?).await?;
    Ok(target.finish_bulk_load().await?)
}

async fn copy_table(
    source: &mut Conn,
    target: &mut Conn,
    table: &Table,
    report: impl Fn(u64),
) -> Result<()> {
    let (Conn::Sqlite(source), Conn::Postgres(target)) = (source, target) else {
        bail!("the source must be SQLite, and the target PostgreSQL");
    };
    let (name, columns) = (&table.name, table.column_names());
    let mut copy =
        target.copy_in_raw(&format!("COPY {name} ({columns}) FROM STDIN (FORMAT csv)")).await?;
    let select = sqlx::query(AssertSqlSafe(format!("SELECT {columns} FROM {name}")));
    let (mut batches, mut done) = (select.fetch(&mut **source).try_chunks(BATCH), 0);
    while let Some(batch) = batches.next().await {
        let mut lines = String::new();
        for row in batch? {
            write_line(&mut lines, &table.read(&row)?)?;
            done += 1;
        }
        copy.send(lines.as_bytes()).await?;
        report(done);
    }
    ensure!(copy.finish().await? == table.rows, "it did not arrive whole");
    Ok(())
}

/// In PostgreSQL's CSV, a null is an empty field without quotation marks.
fn write_line(lines: &mut String, values: &[Value]) -> std::fmt::Result {
    for (index, value) in values.iter().enumerate() {
        lines.push_str(if index > 0 { "," } else { "" });
        match value {
            Value::Integer(Some(number)) => write!(lines, "{number}")?,
            Value::Boolean(Some(is_true)) => write!(lines, "{is_true}")?,
            Value::Text(Some(text)) => write!(lines, "\"{}\"", text.replace('"', "\"\""))?,
            Value::Bytes(Some(bytes)) => write!(lines, "\\x{}", hex::encode(bytes))?,
            Value::Integer(None)
            | Value::Boolean(None)
            | Value::Text(None)
            | Value::Bytes(None) => {}
        }
    }
    writeln!(lines)
}
