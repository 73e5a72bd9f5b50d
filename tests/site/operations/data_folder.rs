//! Accidents in the data folder of a SQLite site.

use std::fs::{self, File};

use crate::support::{PASSWORD, Site, eventually};

fn cut(site: &Site, bytes: u64) {
    let file = File::options().write(true).open(site.path("data/cardduel.db")).unwrap();
    file.set_len(bytes).unwrap();
}

/// A stopped site with games, whose whole database is in its main file.
fn played_in() -> Site {
    let site = Site::on(None, &[]);
    site.manage(&["demo", "--password", PASSWORD]);
    site
}

#[tokio::test]
async fn no_move_is_acknowledged_once_the_files_are_deleted_or_replaced() {
    for accident in [
        "rm -r data",
        "mv data old && cp -r old data",
        "rm data/cardduel.db-wal",
        "cp data/cardduel.db copy && mv copy data/cardduel.db",
    ] {
        let site = Site::on_sqlite().await;
        let [mina, jun] = site.players(["mina", "jun"]).await;
        let game = mina.attack(&jun).await;
        let card = &jun.get(&game).await.cards()[0];
        site.shell(accident);

        jun.play(&game, card).await.is(503);
        mina.get("/readyz").await.is(503);
        assert_eq!(mina.status(&game).await["status"], "WAITING");
        assert!(site.log().contains("was deleted, moved or replaced"), "{accident}");
    }
}

#[tokio::test]
async fn a_folder_that_is_moved_back_or_copied_has_every_acknowledged_move() {
    let mut site = Site::on_sqlite().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    site.shell("mv data old");
    mina.get("/readyz").await.is(503);
    site.shell("mv old data");
    let game = mina.duel(&jun).await;

    site.shell("mv data old && cp -r old data");
    assert!(site.terminate().await.success());
    site.run().await;
    assert_eq!(mina.status(&game).await["status"], "FINISHED");
    site.manage(&["check"]);
}

#[tokio::test]
async fn no_new_site_starts_beside_the_backups_of_a_lost_one() {
    for accident in [": > data/cardduel.db", "rm data/cardduel.db*"] {
        let mut site = played_in();
        site.manage(&["backup", "data/backups/daily-2027-01-09.db"]);
        site.shell(accident);
        for command in [&[][..], &["migrate"], &[]] {
            let complaint = site.refusal(command);
            assert!(complaint.contains("cardduel restore") && complaint.contains("start afresh"));
        }
        site.refusal(&["backup", "empty.db"]);
        site.manage(&["restore", "data/backups/daily-2027-01-09.db"]);
        assert_eq!(site.db.number("SELECT count(*) FROM players").await, 50);

        site.shell(&format!("{accident} && mv data/backups elsewhere"));
        site.run().await;
        assert_eq!(site.db.number("SELECT count(*) FROM players").await, 0);
    }
}

#[tokio::test]
async fn a_database_that_is_cut_short_is_not_ready_and_names_restore() {
    for bytes in [0, 8192, 300 * 1024] {
        let mut site = played_in();
        site.manage(&["backup", "good.db"]);
        assert!(fs::metadata(site.path("data/cardduel.db")).unwrap().len() > bytes);
        site.run().await;
        site.visitor().get("/readyz").await.is(200);
        cut(&site, bytes);

        site.visitor().get("/readyz").await.is(503);
        site.visitor().sign_up("late").await.is(503);
        assert_ne!(site.visitor().get("/rankings").await.status, 500);
        assert!(site.log().contains("cardduel restore"));
        site.kill();
        if bytes <= 8192 {
            for command in [&[][..], &["check"], &["backup", "bad.db"]] {
                let complaint = site.refusal(command);
                assert!(complaint.contains("cardduel restore"), "{command:?}: {complaint}");
            }
        }
        site.manage(&["restore", "good.db"]);
        site.manage(&["check"]);
    }
}

#[tokio::test]
async fn a_vacuum_beside_the_site_is_not_taken_for_damage() {
    let mut site = played_in();
    site.db.execute("CREATE TABLE filler AS SELECT zeroblob(1000000); DROP TABLE filler").await;
    site.run().await;
    site.visitor().get("/readyz").await.is(200);
    site.shell("test $(wc -c < data/cardduel.db) -gt 1000000");
    site.db.execute("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)").await;
    site.shell("test $(wc -c < data/cardduel.db) -lt 1000000");
    site.visitor().get("/readyz").await.is(200);
}

#[tokio::test]
async fn of_sites_that_start_together_on_one_file_only_one_serves() {
    let first = Site::on(None, &[]);
    let second = Site::on(Some(first.db.clone()), &[]);
    let mut started = [&first, &second].map(|site| {
        let mut command = tokio::process::Command::from(site.binary());
        command.stderr(File::create(site.path("log")).unwrap()).kill_on_drop(true);
        (site, command.spawn().unwrap())
    });
    eventually("one of them stops", async || {
        started.sort_by_cached_key(|(site, _)| !site.log().contains("error: "));
        started[0].1.try_wait().unwrap().is_some()
    })
    .await;
    let [(refused, _), (serving, _)] = &started;
    assert!(refused.log().contains("another site is already running"), "{}", refused.log());
    eventually("the other serves", async || serving.visitor().try_get("/readyz").await.is_ok())
        .await;
    serving.admin().await;
    for command in [&["migrate"][..], &["check"], &["backup", "copy.db"]] {
        refused.manage(command);
    }
}

#[tokio::test]
async fn an_upgrade_that_keeps_failing_keeps_one_fresh_copy() {
    let site = Site::on(None, &[]);
    fs::create_dir(site.path("data")).unwrap();
    let release = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1/sqlite.db");
    fs::copy(release, site.path("data/cardduel.db")).unwrap();

    // A site of the release holds this lock while it runs.
    let lock = File::create(site.path("data/cardduel.db.lock")).unwrap();
    lock.lock_shared().unwrap();
    assert!(site.refusal(&["migrate"]).contains("Stop the site first"));
    lock.unlock().unwrap();

    site.db.execute("CREATE TABLE flows (attempt BIGINT)").await;
    for _ in 0..3 {
        site.db.execute("INSERT INTO flows VALUES (1)").await;
        assert!(site.refusal(&[]).contains("the upgrade failed"));
    }
    assert_eq!(site.backups(), ["before-migration-schema-6.db"]);
    site.shell("rm data/cardduel.db* && cp data/backups/before-* data/cardduel.db");
    assert_eq!(site.db.number("SELECT count(*) FROM flows").await, 3);
}
