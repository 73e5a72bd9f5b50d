//! Backup, restore and the backup before a migration.

use std::{fs, path::PathBuf, sync::Mutex};

use crate::support::{Site, eventually};

fn database(site: &Site) -> PathBuf {
    site.folder.path().join("data/cardduel.db")
}

#[tokio::test]
async fn a_backup_made_during_play_restores_over_a_crash() {
    let mut site = Site::start_with(&[("RATE_LIMITS", "off")]).await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let played = Mutex::new(Vec::new());
    let play = async {
        loop {
            let game = mina.duel(&jun).await;
            played.lock().unwrap().push(game);
        }
    };
    let back_up = async {
        eventually("some games are played", async || played.lock().unwrap().len() > 3).await;
        let before = played.lock().unwrap().clone();
        let mut command = tokio::process::Command::from(site.binary());
        assert!(command.args(["backup", "copy.db"]).output().await.unwrap().status.success());
        before
    };
    let before = tokio::select! { () = play => unreachable!(), before = back_up => before };
    let after = mina.duel(&jun).await;
    assert!(site.refusal(&["backup", "copy.db"]).contains("already exists"));
    assert!(site.refusal(&["restore", "copy.db"]).contains("Stop the site first"));
    assert_eq!(site.backups(), [""; 0]);

    site.kill();
    assert!(
        site.db.is_postgres() || fs::metadata(site.path("data/cardduel.db-wal")).unwrap().len() > 0
    );
    site.manage(&["restore", "copy.db"]);
    site.manage(&["check"]);
    site.run().await;
    for game in &before {
        assert_eq!(mina.status(game).await["status"], "FINISHED");
    }
    mina.get(&after).await.is(404);

    // What was replaced is whole, with the game that only its WAL held.
    site.kill();
    let replaced = site.backups().into_iter().find(|name| name.ends_with(".db")).unwrap();
    site.manage(&["restore", "--exact", &format!("data/backups/{replaced}")]);
    site.run().await;
    assert_eq!(mina.status(&after).await["status"], "FINISHED");
}

#[tokio::test]
async fn a_bad_file_is_not_restored() {
    let site = Site::on(None, &[]);
    site.manage(&["demo", "--password", "x"]);
    site.manage(&["backup", "good.db"]);
    let good = fs::read(site.folder.path().join("good.db")).unwrap();
    let mut holed = good.clone();
    holed[good.len() / 2..][..20_000].fill(0xFF);
    let before = fs::read(database(&site)).unwrap();

    for bytes in [&b""[..], b"not a database at all", &good[..good.len() / 2], &holed] {
        fs::write(site.folder.path().join("bad.db"), bytes).unwrap();
        assert!(site.refusal(&["restore", "bad.db"]).contains("bad.db is no usable backup"));
    }
    assert!(site.refusal(&["restore", "missing.db"]).contains("there is no file"));
    assert!(fs::read(database(&site)).unwrap() == before);
}

#[tokio::test]
async fn a_migration_is_preceded_by_a_backup() {
    let site = Site::on(None, &[]);
    fs::create_dir(site.folder.path().join("data")).unwrap();
    let pool = sqlx::SqlitePool::connect(&format!("{}?mode=rwc", site.db.url)).await.unwrap();
    sqlx::migrate!("migrations/sqlite").run_to(4, &pool).await.unwrap();
    pool.close().await;
    site.db
        .execute(
            "INSERT INTO players (name, name_key, created_at, active_at) VALUES ('a', 'a', 0, 0)",
        )
        .await;

    assert!(site.refusal(&["check"]).contains("Run `cardduel migrate`"));
    site.manage(&["migrate"]);
    site.manage(&["migrate"]);
    let [backup] = &site.backups()[..] else { panic!("{:?}", site.backups()) };
    assert!(backup.starts_with("before-migration-"));
    site.manage(&["restore", &format!("data/backups/{backup}")]);
    site.manage(&["check"]);
    assert_eq!(site.db.number("SELECT count(*) FROM players").await, 1);
}
