//! Running one statement for many rows, which both databases can read from JSON.

use serde::Serialize;

use super::{Result, Tx, execute};

const ROWS_PER_STATEMENT: usize = 10_000;

/// A statement finds each of these rows as `value` in `json_each(json(CAST($1 AS TEXT)))`, in this order.
pub fn as_json_rows(rows: impl IntoIterator<Item: Serialize>) -> String {
    // PostgreSQL's `json_each` takes only an object.
    let member = |(index, row)| format!("\"{index}\":{}", serde_json::json!(row));
    let members: Vec<_> = rows.into_iter().enumerate().map(member).collect();
    format!("{{{}}}", members.join(","))
}

/// Runs a statement that takes [`as_json_rows`]. SQLite needs a `WHERE` between `json_each` and an
/// `ON CONFLICT`.
pub async fn execute_for_rows(
    tx: &mut Tx,
    sql: &'static str,
    rows: &[impl Serialize + Sync],
) -> Result<()> {
    for some in rows.chunks(ROWS_PER_STATEMENT) {
        execute!(tx, sql, as_json_rows(some))?;
    }
    Ok(())
}
