//! No request can be timed to join a chosen group, so these go to the database directly.

use std::{future::pending, time::Duration};

use futures_util::{FutureExt, future::join_all};
use tempfile::TempDir;

use crate::db::{self, Db, Scope, Topic, Tx, execute, fetch_all, is_outage};

async fn open() -> (Db, TempDir) {
    let (db, folder) = Db::temporary().await;
    let create = "CREATE TABLE days (day BIGINT PRIMARY KEY)";
    db.transaction(Scope::NO_PLAYER, async |tx| execute!(tx, create)).await.unwrap();
    (db, folder)
}

/// Fails if the day is there already.
async fn add(tx: &mut Tx, day: i64) -> db::Result<()> {
    execute!(tx, "INSERT INTO days (day) VALUES ($1)", day).map(drop)
}

async fn visible(db: &Db) -> Vec<(i64,)> {
    fetch_all!(&mut db.read().await.unwrap(), "SELECT day FROM days ORDER BY day").unwrap()
}

#[tokio::test]
async fn a_failure_is_undone_alone_and_nobody_is_answered_before_the_commit() {
    let (db, _folder) = open().await;
    let answers = join_all([1, 2, 3].map(async |day| {
        let mut poll = db.wakeups().subscribe(Topic::new("day", day));
        let outcome = db.transaction(Scope::NO_PLAYER, async |tx| {
            add(tx, day).await?;
            tx.wake(Topic::new("day", day));
            assert_eq!(visible(&db).await, [], "the three did not share a commit");
            if day == 2 { add(tx, 1).await } else { Ok(()) }
        });
        (outcome.await.is_ok(), poll.woken().now_or_never().is_some(), visible(&db).await)
    }));
    assert_eq!(answers.await, [true, false, true].map(|kept| (kept, kept, vec![(1,), (3,)])));
}

#[tokio::test]
async fn a_transaction_may_change_megabytes_of_stored_rows() {
    let (db, _folder) = open().await;
    let fill = "WITH RECURSIVE n (day) AS (SELECT 1 UNION ALL SELECT day + 1 FROM n LIMIT 100000)
                INSERT INTO days SELECT day FROM n";
    for sql in [fill, "DELETE FROM days WHERE day > 1"] {
        db.transaction(Scope::NO_PLAYER, async |tx| execute!(tx, sql)).await.unwrap();
    }
    assert_eq!(visible(&db).await, [(1,)]);
}

#[tokio::test]
async fn a_transaction_that_is_dropped_or_hangs_is_undone() {
    let (db, _folder) = open().await;
    let (halfway, leave) = tokio::sync::oneshot::channel();
    let abandoned = db.transaction(Scope::NO_PLAYER, async |tx| {
        add(tx, 1).await?;
        halfway.send(()).unwrap();
        pending::<db::Result<()>>().await
    });
    tokio::select! { _ = abandoned => panic!("it cannot end"), _ = leave => {} }

    let hanging = db.transaction_within(Duration::from_millis(20), Scope::NO_PLAYER, async |tx| {
        add(tx, 2).await?;
        pending::<db::Result<()>>().await
    });
    assert!(is_outage(&hanging.await.unwrap_err()));

    db.transaction(Scope::NO_PLAYER, async |tx| add(tx, 3).await).await.unwrap();
    assert_eq!(visible(&db).await, [(3,)]);
}

#[tokio::test]
async fn when_the_database_undoes_a_whole_group_its_members_hear_of_an_outage() {
    for culprit_notices in [true, false] {
        let (db, _folder) = open().await;
        let (kept, refused, culprit, next) = tokio::join!(
            biased;
            db.transaction(Scope::NO_PLAYER, async |tx| add(tx, 1).await),
            db.transaction(Scope::NO_PLAYER, async |tx| add(tx, 1).await),
            db.transaction(Scope::NO_PLAYER, async |tx| {
                // What SQLite does by itself on a full disk.
                execute!(tx, "ROLLBACK")?;
                if culprit_notices { Err(sqlx::Error::RowNotFound) } else { Ok(()) }
            }),
            db.transaction(Scope::NO_PLAYER, async |tx| add(tx, 4).await),
        );
        assert!(is_outage(&kept.unwrap_err()) && is_outage(&refused.unwrap_err()));
        assert_eq!(matches!(culprit.unwrap_err(), sqlx::Error::RowNotFound), culprit_notices);
        assert!(next.is_ok());
        assert_eq!(visible(&db).await, [(4,)]);
    }
}
