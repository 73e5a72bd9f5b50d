//! What a step reads, and whom it holds up.

use sqlx::{AssertSqlSafe, Connection, PgConnection, Row, SqliteConnection};

use crate::support::{
    Night, Site, eventually, production_sources, resign_after_a_move, statements,
};

/// The key of the lock that a transaction on the whole site needs to itself.
const SITE_LOCK: i64 = 1_667_330_660;

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn after_100_000_games_a_step_reads_none_of_them() {
    let mut night = Night::new(&[]).await;
    let [mina, jun] = night.guests(["mina", "jun"]).await;
    let past_games = format!(
        "INSERT INTO tournament_games (tournament_id, first_id, second_id, result, ended_at)
         SELECT 1, {}, {}, 'DRAW', 1 FROM generate_series(1, 100000)",
        mina.id, jun.id
    );
    night.site.db.execute(past_games).await;
    night.press("start").await;
    let game = night.next_game(3, &[&mina, &jun]).await;
    mina.play_out(&jun, &game).await;
    night.next_game(3, &[&mina, &jun]).await;
    assert_eq!(night.state().await["standings"][0]["games"], 1);

    // A connection reports what it has read when it ends.
    night.site.kill();
    let others = "SELECT count(*) FROM pg_stat_activity
                  WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'";
    eventually("the site has gone", async || night.site.db.number(others).await == 0).await;
    let read = "SELECT seq_tup_read + CAST((SELECT sum(idx_tup_read) FROM pg_stat_user_indexes WHERE relid = t.relid) AS BIGINT)
                FROM pg_stat_user_tables t WHERE relname = 'tournament_games'";
    let rows = night.site.db.number(read).await;
    assert!((1..1000).contains(&rows), "{rows}");
}

/// SQLite does not count what it reads, but its plans show the part of the index that it takes.
#[tokio::test]
async fn no_statement_reads_all_games_of_a_tournament() {
    let site = Site::on(None, &[]);
    site.manage(&["migrate"]);
    let mut conn = SqliteConnection::connect(&site.db.url).await.unwrap();
    let mut reads_all = async |sql: &str| {
        let explain = sqlx::query(AssertSqlSafe(format!("EXPLAIN QUERY PLAN {sql}")));
        let plan = explain.fetch_all(&mut conn).await.unwrap();
        plan.iter().map(|step| step.get::<&str, _>("detail")).any(|step| {
            step.ends_with("tournament_games_by_end (tournament_id=?)")
                || (step.contains("ended_at>?") && !sql.contains("LIMIT"))
        })
    };
    assert!(reads_all("SELECT result FROM tournament_games WHERE tournament_id = $1").await);
    // The audits, the report and the deletion of a rehearsal are meant to read everything.
    let mut sources = production_sources();
    sources.retain(|(path, _)| {
        !["audits.rs", "report/rounds.rs", "rehearsal.rs"].iter().any(|end| path.ends_with(end))
    });
    for sql in sources.into_iter().flat_map(|(_, source)| statements(&source)) {
        assert!(!sql.contains("tournament_games") || !reads_all(&sql).await, "{sql}");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_step_does_not_wait_for_the_move_of_someone_else() {
    let night = Night::new(&[]).await;
    let [mina, jun] = night.guests(["mina", "jun"]).await;
    night.press("start").await;
    let mut slow_move = PgConnection::connect(&night.site.db.url).await.unwrap();
    let locks = "SELECT pg_advisory_lock_shared($1), pg_advisory_lock(-$2)";
    sqlx::query(locks).bind(SITE_LOCK).bind(night.host.id).execute(&mut slow_move).await.unwrap();
    let game = night.next_game(3, &[&mina, &jun]).await;
    resign_after_a_move(&[&mina, &jun], &game, &jun).await;
    night.step().await;
    assert_eq!(mina.status(&night.path).await["me"]["points"], 2);
}
