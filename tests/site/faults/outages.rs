//! A database that is locked, full or away. The site says so, and recovers by itself.

use std::{fs, sync::Arc};

use sqlx::{Connection, SqliteConnection};

use crate::support::{CASINO, Client, Database, OwnPostgres, Site, eventually};

/// Attacks, lets `fail` and `mend` happen around a refused counter, and counters again.
async fn survives(site: &Site, fail: impl AsyncFnOnce(), mend: impl AsyncFnOnce()) -> Client {
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.attack(&jun).await;
    let card = &jun.get(&game).await.cards()[0];
    let table = mina.get(CASINO).await;
    mina.get("/readyz").await.is(200);

    fail().await;
    let (counter, bet, ready) =
        tokio::join!(jun.play(&game, card), mina.press(&table, "10"), mina.get("/readyz"));
    for refused in [counter, bet] {
        assert!(!refused.is(503).says("Your games are safe").header("retry-after").is_empty());
    }
    ready.is(503);
    mina.get("/healthz").await.is(200);

    mend().await;
    eventually("the site is ready", async || mina.get("/readyz").await.status == 200).await;
    assert_eq!(mina.status(&game).await["status"], "WAITING");
    assert_eq!(mina.get(CASINO).await.position(), table.position());
    jun.play(&game, card).await.is(303);
    assert_eq!((mina.score().await, jun.score().await), mina.gains(&game).await);
    mina
}

#[tokio::test]
async fn a_database_locked_by_another_process() {
    let site = Site::on_sqlite().await;
    let other = tokio::sync::Mutex::new(SqliteConnection::connect(&site.db.url).await.unwrap());
    let run = async |sql| {
        sqlx::query(sql).execute(&mut *other.lock().await).await.unwrap();
    };
    let lock = async || {
        run("BEGIN IMMEDIATE").await;
        site.visitor().get("/rankings").await.is(200);
    };
    survives(&site, lock, async || run("ROLLBACK").await).await;
    site.manage(&["check"]);
}

#[tokio::test]
#[ignore = "needs Linux namespaces, to mount a small disk"]
async fn a_full_disk() {
    let mut site = Site::on(None, &[]);
    let mut command = site.program("unshare");
    let script = r#"mkdir data && mount -t tmpfs -o size=4m disk data && exec "$0""#;
    command.args([
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        script,
        env!("CARGO_BIN_EXE_cardduel"),
    ]);
    site.run_as(command).await;

    let filler = format!("/proc/{}/cwd/data/filler", site.pid());
    let fill = async || assert!(fs::write(&filler, vec![1; 4 << 20]).is_err());
    survives(&site, fill, async || fs::remove_file(&filler).unwrap()).await;

    let mut check = site.program("nsenter");
    check.args([
        "--target",
        &site.pid().to_string(),
        "--user",
        "--mount",
        "--preserve-credentials",
    ]);
    assert!(
        check.args([env!("CARGO_BIN_EXE_cardduel"), "check"]).output().unwrap().status.success()
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL's programs, to run a server of its own"]
async fn a_postgres_restart() {
    let server = OwnPostgres::start();
    let mut site = Site::on(Some(Arc::new(Database::at(server.url.clone()))), &[]);
    site.run().await;
    let stop = async || {
        server.control("stop");
        site.visitor().get("/rankings").await.is(503).says("Your games are safe");
    };
    let mina = survives(&site, stop, async || server.control("start")).await;

    // A restart that no request meets leaves dead connections in the pools.
    server.control("restart");
    mina.try_attack("2").await.is(303);
    site.manage(&["check"]);
}
