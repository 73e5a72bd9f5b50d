//! Copying every table from one database to another. It reads the schema, so it knows no feature.

mod to_postgres;
mod to_sqlite;

use anyhow::{Result, bail};
use sqlx::{AssertSqlSafe, ColumnIndex, Decode, Row, Type};
pub use to_postgres::to_postgres;
pub(super) use to_sqlite::{from_postgres, to_sqlite};

use super::{Conn, bulk::Value, fetch_all, fetch_one};

/// How many rows are in memory at once.
const BATCH: usize = 2_000;

/// A table as SQLite declares it. PostgreSQL has the same columns.
struct Table {
    name: String,
    columns: Vec<Column>,
    /// How many rows there are to copy.
    rows: u64,
}

#[derive(sqlx::FromRow)]
struct Column {
    /// In quotation marks.
    name: String,
    kind: String,
    /// Its position in the primary key from 1, or else 0.
    key_position: i64,
}

impl Table {
    async fn all(sqlite: &mut Conn) -> Result<Vec<Self>> {
        let sql = "SELECT name FROM sqlite_schema WHERE type = 'table'
                   AND name NOT LIKE 'sqlite%' AND name <> '_sqlx_migrations' ORDER BY rowid";
        let names: Vec<(String,)> = fetch_all!(sqlite, sql)?;
        let mut tables = Vec::new();
        for (name,) in names {
            let sql = "SELECT format('\"%w\"', name) AS name, type AS kind, pk AS key_position
                       FROM pragma_table_info($1) ORDER BY cid";
            let columns = fetch_all!(sqlite, sql, &name)?;
            tables.push(Self {
                name: format!("\"{}\"", name.replace('"', "\"\"")),
                columns,
                rows: 0,
            });
        }
        Ok(tables)
    }

    /// Notes each table's number of rows in `source`, and gives the total.
    async fn count_all(tables: &mut [Self], source: &mut Conn) -> Result<u64> {
        for table in &mut *tables {
            let sql = format!("SELECT count(*) FROM {}", table.name);
            let (rows,): (i64,) = fetch_one!(source, AssertSqlSafe(sql))?;
            table.rows = rows.unsigned_abs();
        }
        Ok(tables.iter().map(|table| table.rows).sum())
    }

    fn column_names(&self) -> String {
        self.columns.iter().map(|column| column.name.as_str()).collect::<Vec<_>>().join(", ")
    }

    fn read<'r, R: Row>(&self, row: &'r R) -> Result<Vec<Value>>
    where
        usize: ColumnIndex<R>,
        i64: Decode<'r, R::Database> + Type<R::Database>,
        bool: Decode<'r, R::Database> + Type<R::Database>,
        String: Decode<'r, R::Database> + Type<R::Database>,
        Vec<u8>: Decode<'r, R::Database> + Type<R::Database>,
    {
        let value = |(index, Column { name, kind, .. }): (usize, &Column)| {
            Ok(match kind.as_str() {
                "BIGINT" | "INTEGER" => Value::Integer(row.try_get(index)?),
                "BOOLEAN" => Value::Boolean(row.try_get(index)?),
                "TEXT" => Value::Text(row.try_get(index)?),
                "BLOB" => Value::Bytes(row.try_get(index)?),
                _ => bail!("cannot copy the {kind} column {name}"),
            })
        };
        self.columns.iter().enumerate().map(value).collect()
    }
}
