//! Everything that takes a lock, at once and among a few players, in search of a deadlock.

use futures_util::future::join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use sqlx::{Connection, Executor, PgConnection};

use crate::support::{Client, Cluster, Database, Page};

const TURNS: usize = 12;

/// Any step may be refused, since an opponent can block, leave or be suspended at any moment.
/// None may fail.
async fn send(player: &Client, path: &str, form: &[(&str, &str)]) -> Option<String> {
    let answer = player.post(path, form).await;
    assert_ne!(answer.status, 500, "{path}");
    (answer.status == 303)
        .then(|| answer.location().to_owned())
        .filter(|to| !to.starts_with("/accounts"))
}

async fn open(player: &Client, path: &str) -> Option<Page> {
    let page = player.get(path).await;
    assert_ne!(page.status, 500, "{path}");
    Some(page).filter(|page| page.status == 200)
}

async fn attack(me: &Client, opponent: &str) -> Option<String> {
    let page = open(me, "/games/attack").await?;
    let form = [("hand", &*page.field("hand")), ("card", &page.cards()[0]), ("opponent", opponent)];
    send(me, "/games/attack", &form).await
}

async fn take_turn(me: &Client, other: &Client, roll: u32) -> Option<String> {
    let id = other.id.to_string();
    match roll {
        0..5 => {
            let game = attack(me, &id).await?;
            let card = open(other, &game).await?.cards().pop()?;
            send(other, &format!("{game}/counter"), &[("card", &card)]).await
        }
        5..8 => {
            let game = send(me, "/bluff/new", &[("opponent", &id)]).await?;
            send(other, &format!("{game}/accept"), &[]).await?;
            send(me, &format!("{game}/resign"), &[]).await
        }
        // These stay open, for a block, a suspension or a deletion to end.
        8 => attack(me, &id).await,
        9 => {
            let game = send(me, "/bluff/new", &[("opponent", &id)]).await?;
            send(other, &format!("{game}/accept"), &[]).await
        }
        10 => attack(me, "bot").await,
        _ => {
            send(me, &format!("/players/{id}/block"), &[]).await;
            send(me, &format!("/players/{id}/unblock"), &[]).await
        }
    }
}

#[tokio::test]
async fn games_blocks_suspensions_and_deletions_at_once_keep_the_data_sound() {
    let site = Cluster::start_with(&[("RATE_LIMITS", "off")]).await;
    let players = site.players(["p1", "p2", "p3", "p4", "p5", "p6", "p7", "p8"]).await;
    let admin = site.admin().await;
    join_all((0..).zip(&players).map(async |(seed, me)| {
        let mut rng = StdRng::seed_from_u64(seed);
        for turn in 0..TURNS {
            take_turn(me, players.choose(&mut rng).unwrap(), rng.random_range(0..12)).await;
            match (me.id, turn) {
                (1 | 2, 6) => send(&admin, &format!("/admin/players/{}/suspend", me.id), &[]).await,
                (1, 7) => send(&admin, "/admin/players/1/restore", &[]).await,
                (3 | 4, 6) => send(me, "/accounts/delete", &[]).await,
                _ => None,
            };
        }
    }))
    .await;
    for rows in ["score_history", "rating_history", "players WHERE status <> 'ACTIVE'"] {
        assert!(site.db.number(format!("SELECT count(*) FROM {rows}")).await > 0, "{rows}");
    }
    site.manage(&["check"]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
#[should_panic(expected = "PostgreSQL counted deadlocks")]
async fn a_deadlock_fails_any_test() {
    let db = Database::postgres().await.expect("TEST_DATABASE_URL");
    let mut one = PgConnection::connect(&db.url).await.unwrap();
    let mut two = PgConnection::connect(&db.url).await.unwrap();
    one.execute("BEGIN; SELECT pg_advisory_xact_lock(1)").await.unwrap();
    two.execute("BEGIN; SELECT pg_advisory_xact_lock(2)").await.unwrap();
    let (first, second) = tokio::join!(
        one.execute("SELECT pg_advisory_xact_lock(2)"),
        two.execute("SELECT pg_advisory_xact_lock(1)"),
    );
    assert_ne!(first.is_ok(), second.is_ok());
}
