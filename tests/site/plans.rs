//! No page scans a table. The test asks SQLite for the plan of every statement that the site logs.

use std::collections::BTreeSet;

use sqlx::{AssertSqlSafe, Connection, Row, SqliteConnection};

use crate::support::{PASSWORD, Site, Tournament};

/// The names that the queries give to their own bounded intermediate results.
const NOT_TABLES: [&str; 9] =
    ["CONSTANT", "VALUES", "active", "latest", "recent", "offered", "page", "running", "steps"];

/// The steps of a plan that read more than they should.
async fn scans(conn: &mut SqliteConnection, sql: &str) -> Vec<String> {
    let plan =
        sqlx::query(AssertSqlSafe(format!("EXPLAIN QUERY PLAN {sql}"))).fetch_all(conn).await;
    let steps = plan.unwrap().into_iter().map(|row| row.get::<String, _>("detail"));
    let is_scan = |step: &String| {
        let words: Vec<_> = step.split(' ').collect();
        let bounded =
            words.iter().any(|word| NOT_TABLES.contains(word) || word.starts_with("(subquery"));
        // The first few entries of this index are the answer.
        let bounded =
            bounded || (step.ends_with("players_by_activity") && sql.contains("DESC LIMIT 5"));
        // This index holds only the tournaments that are not over.
        let bounded = bounded || step.ends_with("tournaments_open");
        // Looking for waiting games among all of a player's would slow with a long career.
        let whole_career = step.contains(" matches_sent") || step.contains(" matches_received");
        (words[0] == "SCAN" && !bounded)
            || step.contains("AUTOMATIC")
            || (whole_career && (sql.contains("ended_at IS NULL") || sql.contains("_unseen")))
    };
    steps.filter(is_scan).collect()
}

#[tokio::test]
async fn no_query_of_a_page_or_a_move_scans_a_table() {
    let mut site = Site::on(None, &[("LOG_LEVEL", "debug"), ("LOG_FORMAT", "json")]);
    site.manage(&["demo", "--players", "60", "--games", "600", "--password", PASSWORD]);
    site.run().await;
    let ([mina, jun], admin) = (site.players(["mina", "jun"]).await, site.admin().await);
    mina.log_in("mina", PASSWORD).await.is(303);
    let game = mina.duel(&jun).await;
    let (linked, link) = mina.make_link().await;
    jun.get(&link).await.is(200);
    jun.post(&link, &[]).await.redirects_to(&linked);
    jun.end(&linked, "decline").await.is(303);
    mina.end(mina.try_attack("random").await.location(), "cancel").await.is(303);
    mina.post("/games/attack", &[]).await.is(422);
    mina.status(&game).await;
    let bluff = mina.deal_with(&jun).await;
    mina.play_out(&jun, &bluff).await;
    mina.post("/bluff/new", &[("opponent", "62"), ("rematch", "on")]).await.is(303);
    mina.challenge("bot").await;
    mina.sit("/blackjack/classic", "deal pass save").await;
    site.stack(&mina, "/blackjack/casino", 1000, "T 9 T T").await;
    mina.sit("/blackjack/casino", "10 stand").await;
    let tournament = Tournament::create(&admin, &[]).await;
    tournament.enter(&mina).await;
    tournament.guest(&site, "guest").await;
    for path in ["", "/screen", "/status"].map(|page| format!("{}{page}", tournament.path)) {
        mina.get(&path).await.is(200);
    }
    let pages = "/ /games /games?status=waiting /games?status=finished /games?status=my-turn \
                 /games?status=unseen /games/attack?opponent=1 \
                 /games/attack?q=pl /games/attack?q=ayer1 /games/news /rankings /rankings?page=3 /rankings/me /rankings/week?page=2 \
                 /bluff/new /rankings/bluff /rankings/bluff?page=2 /rankings/bluff/me \
                 /rankings/week /rankings/week/me /players/1 /blackjack/casino/records /accounts/settings /accounts/export";
    for path in pages.split(' ').chain([&*game, &bluff]) {
        assert_eq!(mina.get(path).await.status, 200, "{path}");
    }
    for path in [
        "/admin/players?q=p",
        "/admin/players?q=ayer",
        "/admin/games",
        "/admin/games?player=1",
        "/admin/log",
        "/admin/site",
        "/admin/invitations",
    ] {
        admin.get(path).await.is(200);
    }
    mina.post("/players/62/block", &[]).await.is(303);
    admin.post("/admin/players/62/suspend", &[]).await.is(303);
    mina.post("/accounts/delete", &[]).await.is(303);

    let log = site.log();
    let lines = log.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let statements: BTreeSet<String> = lines
        .filter(|line| line["span"].is_object())
        .filter_map(|line| {
            let texts = ["db.statement", "summary"]
                .map(|field| line[field].as_str().unwrap_or_default().trim());
            texts.into_iter().find(|text| !text.is_empty()).map(String::from)
        })
        .flat_map(|sql| sql.split_terminator(';').map(String::from).collect::<Vec<_>>())
        .collect();
    assert!(statements.len() > 60, "{}", statements.len());

    let mut conn = SqliteConnection::connect(&site.db.url).await.unwrap();
    assert!(!scans(&mut conn, "SELECT 1 FROM duels WHERE salt = $1").await.is_empty());
    let mut found = Vec::new();
    // A new player's plan lists searches for orphaned rows, which run only while there are any.
    for sql in statements.iter().filter(|sql| !sql.starts_with("INSERT INTO players")) {
        found
            .extend(scans(&mut conn, sql).await.into_iter().map(|step| format!("{step} in {sql}")));
    }
    assert!(found.is_empty(), "{}", found.join("\n\n"));
}
