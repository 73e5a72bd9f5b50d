//! Reading SQLite's plans.

use std::collections::BTreeSet;

use regex::Regex;
use sqlx::{AssertSqlSafe, Connection, Row, SqliteConnection};

use super::SMALL;
use crate::support::{Database, captures};

pub async fn scans(url: &str, statements: &[&str]) -> Vec<Vec<String>> {
    let mut conn = SqliteConnection::connect(url).await.unwrap();
    let mut scans = Vec::new();
    for sql in statements {
        // An insert's plan lists searches for orphaned rows, which run only while there are any.
        let checks_keys = !sql.starts_with("INSERT");
        let pragma = AssertSqlSafe(format!("PRAGMA foreign_keys = {checks_keys}"));
        sqlx::query(pragma).execute(&mut conn).await.unwrap();
        let explain = sqlx::query(AssertSqlSafe(format!("EXPLAIN QUERY PLAN {sql}")));
        let plan =
            explain.fetch_all(&mut conn).await.unwrap_or_else(|error| panic!("{error} in {sql}"));
        let mut steps: Vec<String> = plan.iter().map(|row| row.get("detail")).collect();
        let results = intermediate_results(sql, &steps);
        steps.retain(|step| is_scan(sql, step, &results));
        scans.push(steps);
    }
    scans
}

/// The names and aliases of a statement's subqueries, whose own steps are judged by themselves.
fn intermediate_results(sql: &str, steps: &[String]) -> BTreeSet<String> {
    let names = captures(r"(?:MATERIALIZE|CO-ROUTINE) (\S+)", &steps.join("\n"));
    let aliases = |name: &String| {
        captures(&format!(r"(?-u:\b){} (?:AS )?([a-z_]+)", regex::escape(name)), sql)
    };
    names.iter().flat_map(aliases).chain(names.clone()).collect()
}

fn is_scan(sql: &str, step: &str, intermediate_results: &BTreeSet<String>) -> bool {
    let [verb @ ("SCAN" | "SEARCH"), table, ..] = step.split(' ').collect::<Vec<_>>()[..] else {
        return false;
    };
    let has_no_table =
        ["CONSTANT ROW", "VALUES", "VIRTUAL TABLE"].iter().any(|kind| step.contains(kind));
    let is_small = step.split(' ').any(|word| SMALL.contains(&word));
    if has_no_table || is_small || intermediate_results.contains(table) {
        return false;
    }
    // Looking for waiting games among all of a player's would slow with a long career.
    let whole_career = step.contains(" matches_sent") || step.contains(" matches_received");
    verb == "SCAN"
        || step.contains("AUTOMATIC")
        || (whole_career && (sql.contains("ended_at IS NULL") || sql.contains("_unseen")))
}

/// Each statement of each trigger, with placeholders for the values of its row.
pub async fn trigger_statements(db: &Database) -> Vec<(String, String)> {
    let row_value = Regex::new(r"(?-u:\b)(?:NEW|OLD)\.\w+").unwrap();
    let comment = Regex::new("--.*").unwrap();
    let mut found = Vec::new();
    for trigger in db.texts("SELECT sql FROM sqlite_schema WHERE type = 'trigger'").await {
        let trigger = comment.replace_all(&trigger, "");
        let (head, body) = trigger.split_once("BEGIN").unwrap();
        for sql in row_value.replace_all(body, "$$1").split(';').map(str::trim) {
            if sql != "END" {
                found.push((head.trim().to_owned(), sql.to_owned()));
            }
        }
    }
    assert!(!found.is_empty());
    found
}
