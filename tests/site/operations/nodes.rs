//! Several nodes on one PostgreSQL, and the move there.

use std::sync::Arc;

use futures_util::future::join_all;

use crate::support::{Client, Database, Site, until_polls_are_open};

async fn postgres() -> Arc<Database> {
    Arc::new(Database::postgres().await.expect("TEST_DATABASE_URL"))
}

/// Two nodes that start together on an empty database, and the first one's metrics.
async fn two_nodes() -> (Site, Site, Client) {
    let db = postgres().await;
    let [mut one, mut two] =
        [(); 2].map(|()| Site::on(Some(Arc::clone(&db)), &[("RATE_LIMITS", "off")]));
    let (metrics, ()) = tokio::join!(one.run_with_metrics(), two.run());
    (one, two, metrics)
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_counter_wakes_a_poll_on_another_node_even_after_a_lost_connection() {
    let (one, two, metrics) = two_nodes().await;
    let [mina, jun] = one.players(["mina", "jun"]).await;
    for drop_connections in [false, true, false] {
        let game = mina.attack(&jun).await;
        let poll = format!("{game}/status?wait=25");
        let (answer, _) = tokio::join!(mina.get(&poll), async {
            until_polls_are_open(&metrics, 1).await;
            if drop_connections {
                let sql = "SELECT pg_terminate_backend(pid, 1000) FROM pg_stat_activity
                           WHERE datname = current_database() AND query LIKE 'LISTEN%'";
                one.db.execute(sql).await;
            }
            jun.at(&two).counter(&game).await.is(303).status
        });
        assert_eq!(answer.json()["status"], "FINISHED");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn crossed_counters_score_once_and_outlive_a_killed_node() {
    let (one, mut two, _) = two_nodes().await;
    let [mina, jun] = one.players(["mina", "jun"]).await;
    let mut moves = Vec::new();
    for (attacker, defender) in [(&mina, &jun), (&jun, &mina)].into_iter().cycle().take(20) {
        let game = attacker.attack(defender).await;
        let cards = defender.get(&game).await.cards();
        moves.push((defender.at(&one), format!("{game}/counter"), cards[0].clone()));
        moves.push((defender.at(&two), format!("{game}/counter"), cards[1].clone()));
    }
    let send = async |(node, path, card): &(Client, String, String)| {
        node.try_post(path, &[("card", card)]).await
    };
    let (calm, stormy) = moves.split_at(20);
    assert!(
        join_all(calm.iter().map(send))
            .await
            .iter()
            .flatten()
            .filter(|page| page.status == 303)
            .count()
            == 20
    );

    let (answers, ()) = tokio::join!(join_all(stormy.iter().map(send)), async {
        mina.get("/").await;
        two.kill();
    });
    assert!(answers.iter().step_by(2).all(|answer| answer.as_ref().unwrap().status == 303));
    assert_eq!(one.db.number("SELECT count(*) FROM matches WHERE status = 'FINISHED'").await, 20);
    one.manage(&["check"]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn logout_and_suspension_hold_on_every_node() {
    let (one, two, _) = two_nodes().await;
    let [mina, jun] = one.players(["mina", "jun"]).await;
    let there = [mina.copied().at(&two), jun.copied().at(&two)];
    assert_eq!(join_all(there.iter().map(Client::me)).await, [Some(1), Some(2)]);
    mina.post("/accounts/logout", &[]).await;
    one.admin().await.post("/admin/players/2/suspend", &[]).await;
    assert_eq!(join_all(there.iter().map(Client::me)).await, [None, None]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_sqlite_site_is_copied_whole_and_plays_on() {
    let mut old = Site::on_sqlite().await;
    let [mina, jun, gone] = old.players(["민아", "jun", "gone"]).await;
    mina.duel(&gone).await;
    gone.post("/accounts/delete", &[]).await.is(303);
    old.admin().await.post("/admin/invitations", &[]).await.is(303);
    let waiting = mina.attack(&jun).await;
    mina.try_attack("bot").await;
    mina.make_link().await;
    let before = mina.get("/accounts/export").await.without_presence().json();

    let mut new = Site::on(Some(postgres().await), &[]);
    let copy = ["copy-to-postgres", &new.db.url.clone()];
    assert!(old.refusal(&copy).contains("Stop the site first"));
    old.kill();
    old.db.execute("UPDATE totals SET wins = wins + 1").await;
    assert!(old.refusal(&copy).contains("the data has faults"));
    old.db.execute("UPDATE totals SET wins = wins - 1").await;
    old.manage(&copy);
    assert!(old.refusal(&copy).contains("already has players"));

    new.run().await;
    assert_eq!(mina.at(&new).get("/accounts/export").await.without_presence().json(), before);
    jun.at(&new).counter(&waiting).await.is(303);
    let [newcomer] = new.players(["newcomer"]).await;
    assert_eq!((newcomer.id, newcomer.duel(&jun.at(&new)).await), (5, "/games/5".into()));
    new.manage(&["check"]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_move_waits_for_its_own_players_and_for_no_others() {
    use sqlx::Connection;

    let (one, two, _) = two_nodes().await;
    let [mina, jun, sora, hana] = one.players(["mina", "jun", "sora", "hana"]).await;
    let game = mina.attack(&jun).await;
    // This is the lock that a transaction with mina in its scope holds.
    let mut other = sqlx::PgConnection::connect(&one.db.url).await.unwrap();
    sqlx::query("SELECT pg_advisory_lock(-1)").execute(&mut other).await.unwrap();
    sora.at(&two).duel(&hana).await;
    jun.counter(&game).await.is(503);

    other.close().await.unwrap();
    jun.counter(&game).await.is(303);
    one.manage(&["check"]);
}
