//! No statement reads a whole table or index. The test asks the database for the plan of every
//! statement in `src`, so it covers each route and background job without having to run it.

mod postgres;
mod sqlite;

use regex::Regex;

use crate::support::{Site, production_sources, statements};

/// Tables and partial indexes that stay small, however many players and games there are.
const SMALL: &[&str] = &[
    "admins_by_status",
    "daily_games",
    "matches_open_in_tournament",
    "players_suspended",
    "tournaments_open",
];

/// Part of each statement that may scan, and the reason.
const MAY_SCAN: &[(&str, &str)] = &[
    ("SELECT EXISTS (SELECT 1 FROM players)", "it stops at the first row"),
    (
        "ORDER BY active_at DESC, id DESC LIMIT 5",
        "the first few entries of the index are the answer",
    ),
    (
        "FROM tournaments WHERE ended_at IS NOT NULL",
        "only admins make tournaments, and so there are few",
    ),
    (
        "DELETE FROM score_counts WHERE players = 0",
        "the table has a row for each score, not each player",
    ),
    ("WHERE m.ended_at IS NULL ORDER BY m.id", "a restore looks at every open duel"),
    ("WHERE ended_at IS NULL AND kind = 'BLUFF'", "a restore looks at every open bluff match"),
];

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
    let site = Site::prepare(&[]).await;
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
    for (part, _) in MAY_SCAN {
        let before = statements.len();
        statements.retain(|(_, sql)| !on_one_line(sql).contains(part));
        assert!(statements.len() < before, "no statement has {part:?} any more");
    }
    let texts: Vec<_> = statements.iter().map(|(_, sql)| sql.as_str()).collect();
    let found: Vec<_> = (statements.iter().zip(scans(&site, &texts).await))
        .filter(|(_, steps)| !steps.is_empty())
        .map(|((place, sql), steps)| format!("{place}: {steps:?} in {}", on_one_line(sql)))
        .collect();
    assert!(found.is_empty(), "{}", found.join("\n\n"));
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
