//! The highest id that each table has ever given out. It outlives its row, so no id is used twice.

use std::collections::BTreeMap;

use sqlx::AssertSqlSafe;

use super::{Conn, Result, Tx, execute, execute_unchecked, fetch_all, fetch_one};

/// By the table's name.
pub type HighestIds = BTreeMap<String, i64>;

pub async fn highest(conn: &mut Conn) -> Result<HighestIds> {
    match conn {
        Conn::Sqlite(_) => {
            let sql = "SELECT name, coalesce(seq, 0) FROM sqlite_schema LEFT JOIN sqlite_sequence USING (name)
                       WHERE type = 'table'";
            Ok(fetch_all!(conn, sql)?.into_iter().collect())
        }
        Conn::Postgres(_) => highest_on_postgres(conn).await,
    }
}

async fn highest_on_postgres(conn: &mut Conn) -> Result<HighestIds> {
    let mut ids = HighestIds::new();
    for (table, sequence) in sequences(conn).await? {
        let sql = format!("SELECT last_value - CAST(NOT is_called AS INT) FROM {sequence}");
        let (id,) = fetch_one!(conn, AssertSqlSafe(sql))?;
        ids.insert(table, id);
    }
    Ok(ids)
}

/// Makes a SQLite database skip these ids too.
pub async fn raise(sqlite: &mut Conn, ids: &HighestIds) -> Result<()> {
    for (table, id) in ids {
        let sql = "INSERT INTO sqlite_sequence (name, seq) SELECT name, 0 FROM sqlite_schema
                   WHERE name = $1 AND sql LIKE '%AUTOINCREMENT%' AND name NOT IN (SELECT name FROM sqlite_sequence)";
        execute_unchecked!(sqlite, sql, table)?;
        let sql = "UPDATE sqlite_sequence SET seq = max(seq, $2) WHERE name = $1";
        execute_unchecked!(sqlite, sql, table, id)?;
    }
    Ok(())
}

/// Makes new rows follow both these ids and the stored rows. Unlike `setval`, it can be rolled back.
pub async fn restart_on_postgres(tx: &mut Tx, ids: &HighestIds) -> Result<()> {
    for (table, sequence) in sequences(tx).await? {
        // A table that is not listed is another program's.
        let Some(id) = ids.get(&table) else { continue };
        let sql = format!("SELECT greatest(max(id), $1) + 1 FROM \"{table}\"");
        let (next,): (i64,) = fetch_one!(tx, AssertSqlSafe(sql), id)?;
        execute!(tx, AssertSqlSafe(format!("ALTER SEQUENCE {sequence} RESTART WITH {next}")))?;
    }
    Ok(())
}

/// Each PostgreSQL table whose `id` the site may also set itself, with the sequence of that column.
async fn sequences(conn: &mut Conn) -> Result<Vec<(String, String)>> {
    let sql = "SELECT CAST(table_name AS TEXT), pg_get_serial_sequence(quote_ident(table_name), 'id')
               FROM information_schema.columns
               WHERE table_schema = current_schema() AND column_name = 'id' AND identity_generation = 'BY DEFAULT'";
    fetch_all!(conn, sql)
}
