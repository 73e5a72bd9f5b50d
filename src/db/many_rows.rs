//! Running one statement for many rows, which both databases can read from JSON.

use serde::Serialize;

use super::{Result, Tx, execute};

const ROWS_PER_STATEMENT: usize = 10_000;

/// The statement finds each row as `value` in `json_each(json(CAST($1 AS TEXT)))`, in this order.
/// SQLite needs a `WHERE` between that and an `ON CONFLICT`.
pub async fn execute_for_rows(
    tx: &mut Tx,
    sql: &'static str,
    rows: &[impl Serialize + Sync],
) -> Result<()> {
    for some in rows.chunks(ROWS_PER_STATEMENT) {
        // PostgreSQL's `json_each` takes only an object.
        let member = |(index, row)| format!("\"{index}\":{}", serde_json::json!(row));
        let members: Vec<_> = some.iter().enumerate().map(member).collect();
        execute!(tx, sql, format!("{{{}}}", members.join(",")))?;
    }
    Ok(())
}
