//! Reading PostgreSQL's plans.
//!
//! The test plans each statement with the site's own settings, as for any values.

use std::collections::HashMap;

use cardduel::internal::PLANNER_SETTINGS;
use serde_json::Value;
use sqlx::{AssertSqlSafe, Connection, PgConnection, Row, postgres::PgRow};

use super::may_read_whole;
use crate::support::captures;

pub async fn scans(url: &str, statements: &[&str]) -> Vec<Vec<String>> {
    let mut conn = PgConnection::connect(url).await.unwrap();
    for (name, value) in PLANNER_SETTINGS {
        execute(&mut conn, format!("SET {name} = '{value}'")).await;
    }
    let sql =
        "SELECT indexrelid::regclass::text, pg_get_indexdef(indexrelid, 1, TRUE) FROM pg_index";
    let first_columns =
        sqlx::query_as(sql).fetch_all(&mut conn).await.unwrap().into_iter().collect();
    let mut scans = Vec::new();
    for sql in statements {
        let mut found = Vec::new();
        // Sorting a few rows can seem cheaper than the index that has them in order.
        for sorting in ["on", "off"] {
            let begin = format!("DEALLOCATE ALL; BEGIN; SET LOCAL enable_sort = {sorting}");
            execute(&mut conn, format!("{begin}; PREPARE planned AS {sql}")).await;
            found = unavoidable_scans(&mut conn, sql, &first_columns).await;
            execute(&mut conn, "ROLLBACK".into()).await;
            if found.is_empty() {
                break;
            }
        }
        scans.push(found);
    }
    scans
}

/// An empty partial index is cheaper to read whole than any other is to search. So each index
/// that the plan reads whole is dropped, to see whether the statement then finds a better one.
async fn unavoidable_scans(
    conn: &mut PgConnection,
    sql: &str,
    first_columns: &HashMap<String, String>,
) -> Vec<String> {
    let nulls = vec!["NULL"; captures(r"\$(\d+)", sql).len()].join(", ");
    let values = if nulls.is_empty() { nulls } else { format!("({nulls})") };
    loop {
        let rows = execute(conn, format!("EXPLAIN (FORMAT JSON) EXECUTE planned{values}")).await;
        let plan: Value = serde_json::from_str(rows[0].get_unchecked(0)).unwrap();
        let mut scans = scans_below(&plan[0]["Plan"], first_columns);
        scans.retain(|name| !may_read_whole(name, sql));
        let Some(name) = scans.first() else { return scans };
        // This fails for a table, and for a primary key.
        let drop_index = sqlx::raw_sql(AssertSqlSafe(format!("DROP INDEX {name}")));
        if drop_index.execute(&mut *conn).await.is_err() {
            return scans;
        }
    }
}

async fn execute(conn: &mut PgConnection, sql: String) -> Vec<PgRow> {
    let rows = sqlx::raw_sql(AssertSqlSafe(sql.clone())).fetch_all(conn).await;
    rows.unwrap_or_else(|error| panic!("{error} in {sql}"))
}

/// The tables and indexes that are read whole, as an index is without a condition on its first column.
fn scans_below(node: &Value, first_columns: &HashMap<String, String>) -> Vec<String> {
    let text = |key: &str| node[key].as_str().unwrap_or_default();
    let scan = match node["Index Name"].as_str() {
        Some(index) => {
            let columns = captures(r#"\("?(\w+)"?\)?[ ,]"#, text("Index Cond"));
            let column = first_columns[index].trim_matches('"');
            (!columns.contains(column)).then(|| index.to_owned())
        }
        None => (text("Node Type") == "Seq Scan").then(|| text("Relation Name").to_owned()),
    };
    let children = node["Plans"].as_array().into_iter().flatten();
    scan.into_iter().chain(children.flat_map(|child| scans_below(child, first_columns))).collect()
}
