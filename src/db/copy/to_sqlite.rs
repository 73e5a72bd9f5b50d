//! Replacing the rows of a SQLite database with those of another that has the same schema.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use futures_util::{StreamExt, TryStreamExt};
use sqlx::AssertSqlSafe;

use super::{BATCH, Table};
use crate::db::{Conn, Progress, bulk, fetch_all, ids, migrate, on_both, sqlite};

/// Writes one moment of a PostgreSQL database to a new file. The file gets the version of the
/// schema that `source` has, and `source` must then be dropped.
pub async fn from_postgres(source: &mut Conn, file: &Path, progress: Progress<'_>) -> Result<()> {
    source.control("BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY").await?;
    let applied = migrate::count_applied(source).await?;
    ensure!(applied > 0, "it is empty. Check DATABASE_URL");
    let mut target = Conn::Sqlite(sqlite::unjournaled(file).await?);
    migrate::create_on_sqlite(&mut target, applied).await?;
    target.control("BEGIN").await?;
    to_sqlite(source, &mut target, progress).await?;
    target.control("COMMIT").await?;
    Ok(target.close().await?)
}

/// `target` must be in a transaction, with which every statement here is undone.
pub async fn to_sqlite(source: &mut Conn, target: &mut Conn, progress: Progress<'_>) -> Result<()> {
    target.control("PRAGMA defer_foreign_keys = ON").await?;
    // The rows that triggers would add are copied like all others, and indexes are quicker to build whole.
    let sql = "SELECT format('DROP %s \"%w\"', type, name), sql FROM sqlite_schema
               WHERE type IN ('index', 'trigger') AND sql IS NOT NULL ORDER BY rowid";
    let set_aside: Vec<(String, String)> = fetch_all!(target, sql)?;
    for (drop, _) in &set_aside {
        target.control(drop).await?;
    }
    let mut tables = Table::all(target).await?;
    // Migrations give some tables a first row.
    for table in &tables {
        target.control(format!("DELETE FROM {}", table.name)).await?;
    }
    let (total, mut done) = (Table::count_all(&mut tables, source).await?, 0);
    for table in &tables {
        let report = |rows| progress("Backing up", done + rows, total);
        let copying = copy_table(source, target, table, report);
        copying.await.with_context(|| format!("cannot copy {}", table.name))?;
        done += table.rows;
    }
    for (number, (_, create)) in (1..).zip(&set_aside) {
        target.control(create).await?;
        progress("Indexing", number, set_aside.len() as u64);
    }
    Ok(ids::raise(target, &ids::highest(source).await?).await?)
}

async fn copy_table(
    source: &mut Conn,
    target: &mut Conn,
    table: &Table,
    report: impl Fn(u64),
) -> Result<()> {
    let (name, columns) = (&table.name, table.column_names());
    // SQLite appends rows that come in the order of their key.
    let mut key: Vec<_> = table.columns.iter().filter(|column| column.key_position > 0).collect();
    key.sort_by_key(|column| column.key_position);
    let key: Vec<_> = key.iter().map(|column| column.name.as_str()).collect();
    let select = format!("SELECT {columns} FROM {name} ORDER BY {}", key.join(", "));

    let mut done = 0;
    on_both!(source, |native| {
        let mut batches = sqlx::query(AssertSqlSafe(select)).fetch(native).try_chunks(BATCH);
        while let Some(batch) = batches.next().await {
            let rows: Vec<_> = batch?.iter().map(|row| table.read(row)).collect::<Result<_>>()?;
            done += rows.len() as u64;
            bulk::insert(target, &format!("{name} ({columns})"), rows).await?;
            report(done);
        }
    });
    ensure!(done == table.rows, "it did not arrive whole");
    Ok(())
}
