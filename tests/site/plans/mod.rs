//! No statement reads a whole table or index. The test asks the database for the plan of every
//! statement in `src`, so it covers each route and background job without having to run it.

mod postgres;
mod sqlite;

use regex::Regex;

use crate::support::{Site, production_sources, statements};

/// Tables and partial indexes that stay small, however many players and games there are.
const SMALL: &[&str] = &[
    "admins_by_status",
    "classes",
    "daily_games",
    "matches_open_in_tournament",
    "players_suspended",
    "tournaments_open",
    "tournaments_weekly",
];

/// Indexes whose first few entries are the answer to a statement with a `LIMIT`.
const READ_FROM_THE_TOP: &[&str] = &["matches_recent_results", "players_by_activity"];

/// Part of each statement that may scan anything, and the reason.
const MAY_SCAN: &[(&str, &str)] = &[
    ("SELECT EXISTS (SELECT 1 FROM players)", "it stops at the first row"),
    ("FROM tournaments WHERE ended_at IS NOT NULL", "only hosts make tournaments, so they are few"),
    ("SELECT id, kind FROM matches", "only a restore looks for every open match"),
    ("SELECT id FROM matches WHERE status", "only a download does, and it reads a copy"),
    ("SELECT blocker_id, blocked_id FROM blocks", "only a restore reads every block"),
    ("FROM presence WHERE hidden", "only a restore looks for everyone who is hidden"),
    (
        "DELETE FROM players",
        "only the end of a rehearsal deletes a row, which its foreign keys check",
    ),
    ("DELETE FROM tournaments", "the same"),
    ("WHERE nickname IS NOT NULL", "only a restore looks for every erased guest"),
];

fn may_read_whole(table_or_index: &str, sql: &str) -> bool {
    // PostgreSQL may join the cup's entries to all tournaments, of which a site has few.
    let is_cups_join = table_or_index == "tournaments_pkey" && sql.contains("AS earned");
    is_cups_join
        || SMALL.contains(&table_or_index)
        || (READ_FROM_THE_TOP.contains(&table_or_index) && sql.contains("LIMIT"))
}

/// Each statement with its file. `db` works on any table, and an audit is meant to read everything.
fn site_statements() -> Vec<(String, String)> {
    let audit = Regex::new(r#"count:\s*"[^"]*""#).unwrap();
    let sources = production_sources().into_iter().filter(|(path, _)| !path.starts_with("db"));
    let mut found = Vec::new();
    for (path, source) in sources {
        for sql in statements(&audit.replace_all(&source, "")) {
            found.push((path.display().to_string(), sql));
        }
    }
    found
}

fn on_one_line(sql: &str) -> String {
    sql.split_whitespace().collect::<Vec<_>>().join(" ")
}

async fn migrated_site() -> Site {
    let site = Site::prepare_migrated(&[]).await;
    site.manage(&["migrate"]);
    site
}

/// For each statement, the steps of its plan that read more than they should.
async fn scans(site: &Site, statements: &[&str]) -> Vec<Vec<String>> {
    match site.db.is_postgres() {
        true => postgres::scans(&site.db.url, statements).await,
        false => sqlite::scans(&site.db.url, statements).await,
    }
}

#[tokio::test]
async fn no_statement_scans_a_table() {
    let (site, mut statements) = (migrated_site().await, site_statements());
    assert!(statements.len() > 150, "{}", statements.len());
    if !site.db.is_postgres() {
        statements.extend(sqlite::trigger_statements(&site.db).await);
    }
    // A restore empties some tables.
    let empties_table = Regex::new("^DELETE FROM [a-z_]+$").unwrap();
    statements.retain(|(_, sql)| !empties_table.is_match(sql));
    let mut faults = Vec::new();
    for (part, _) in MAY_SCAN {
        let before = statements.len();
        statements.retain(|(_, sql)| !on_one_line(sql).contains(part));
        if statements.len() == before {
            faults.push(format!("no statement has {part:?} any more"));
        }
    }
    let texts: Vec<_> = statements.iter().map(|(_, sql)| sql.as_str()).collect();
    for ((place, sql), steps) in statements.iter().zip(scans(&site, &texts).await) {
        if !steps.is_empty() {
            faults.push(format!("{place}: {steps:?} in {}", on_one_line(sql)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

/// One player's part of this index is no scan, but it grows with their career.
#[test]
fn a_career_is_read_only_a_page_at_a_time() {
    let mut readers = site_statements();
    readers.retain(|(_, sql)| sql.contains("FROM match_seats"));
    assert!(!readers.is_empty());
    for (place, sql) in readers {
        assert!(sql.contains("ORDER BY match_id DESC LIMIT"), "{place}: {sql}");
    }
}

#[tokio::test]
async fn each_kind_of_scan_is_found() {
    let cases = [
        (false, "SELECT salt FROM duels WHERE match_id = $1"),
        (true, "SELECT salt FROM duels WHERE salt = $1"),
        (true, "UPDATE duels SET salt = $1 WHERE attacker_card = $2"),
        // The whole of an index, and an index without its first column.
        (true, "SELECT count(*) FROM players"),
        (true, "SELECT score FROM score_history WHERE number = $1"),
        (true, "SELECT 1 FROM players p JOIN duels d ON d.salt = p.name WHERE p.id = $1"),
        (true, "WITH few AS (SELECT salt FROM duels ORDER BY salt LIMIT 3) SELECT * FROM few"),
        (
            false,
            "WITH few AS (SELECT salt FROM duels WHERE match_id > $1 LIMIT 3) SELECT * FROM few f ORDER BY salt",
        ),
    ];
    let found = scans(&migrated_site().await, &cases.map(|(_, sql)| sql)).await;
    for ((is_scan, sql), steps) in cases.into_iter().zip(found) {
        assert_eq!(!steps.is_empty(), is_scan, "{steps:?} in {sql}");
    }
}
