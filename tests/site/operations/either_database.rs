//! One backup file serves SQLite and PostgreSQL alike, and both are backed up by themselves.

use std::{fs, path::PathBuf, sync::Arc};

use crate::support::{CASINO, Client, Database, PASSWORD, Site, Tournament, eventually};

/// Every row of every table of a backup, apart from the site time and who was here.
async fn rows(site: &Site, file: &str) -> Vec<String> {
    let db = Database::at(format!("sqlite://{}", site.path(file).display()));
    let sql = "SELECT format('SELECT ''%s '' || %s FROM %s', t.name, group_concat('quote(\"' || c.name || '\")', ' || '','' || '), t.name)
               FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'
               AND t.name NOT IN ('_sqlx_migrations', 'site_time', 'sqlite_sequence') GROUP BY t.name";
    let mut rows = Vec::new();
    for select in db.texts(sql).await {
        rows.extend(db.texts(select.leak()).await);
    }
    rows.sort();
    rows
}

async fn next_game_id(mina: &Client, jun: &Client) -> i64 {
    mina.duel(jun).await.trim_start_matches("/games/").parse().unwrap()
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_site_goes_to_postgres_and_back_with_every_row_and_uses_no_id_twice() {
    let mut sqlite = Site::on_sqlite().await;
    let [mina, jun, leaver] = sqlite.players(["\"민아\", \\.", "jun", "leaver"]).await;
    let admin = sqlite.admin().await;
    admin.post("/admin/seasons", &[("name", "Spring")]).await.is(303);
    admin.post("/admin/site", &[("privacy", "One line,\n\\.\n\"another\"")]).await.is(303);
    mina.play_out(&jun, &mina.deal_with(&jun).await).await;
    let (waiting, last) = (mina.attack(&jun).await, next_game_id(&mina, &jun).await + 1);
    mina.sit(CASINO, "10").await;
    leaver.try_attack("bot").await.is(303);
    leaver.post("/accounts/delete", &[]).await.is(303);
    Tournament::create(&admin, &[]).await.press("cancel").await;
    sqlite.kill();
    sqlite.manage(&["backup", "first.db"]);

    let (mut restored, mut copied) = (Site::prepare(&[]).await, Site::prepare(&[]).await);
    restored.manage(&["restore", "--exact", sqlite.path("first.db").to_str().unwrap()]);
    sqlite.manage(&["copy-to-postgres", &copied.db.url]);
    for postgres in [&mut restored, &mut copied] {
        postgres.manage(&["backup", "second.db"]);
        assert_eq!(rows(postgres, "second.db").await, rows(&sqlite, "first.db").await);
        postgres.run().await;
        let (mina, jun) = (mina.at(postgres), jun.at(postgres));
        jun.counter(&waiting).await.redirects_to(&waiting);
        assert_eq!(next_game_id(&mina, &jun).await, last + 1);
        postgres.players(["sora"]).await;
        postgres.manage(&["check"]);
    }
    sqlite.lose_database().await;
    sqlite.restore(&["--exact", restored.path("second.db").to_str().unwrap()]).await;
    assert_eq!(next_game_id(&mina, &jun).await, last + 1);
    sqlite.manage(&["check"]);
}

#[cfg(unix)]
#[tokio::test]
async fn a_site_that_runs_for_one_evening_leaves_a_backup_of_all_of_it() {
    let mut site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let first = mina.duel(&jun).await;
    site.terminate().await;
    site.run().await;
    let second = mina.duel(&jun).await;
    assert!(site.terminate().await.success());

    site.lose_database().await;
    assert!(site.refusal(&[]).contains("a site has had data here"));
    let backups = site.backups();
    let latest = backups.iter().rfind(|name| name.contains("daily-")).unwrap();
    site.restore(&[&format!("data/backups/{latest}")]).await;
    mina.log_in("mina", PASSWORD).await;
    for game in [&first, &second] {
        assert_eq!(mina.status(game).await["status"], "FINISHED");
    }

    // The stop has not written over the backup from before it.
    site.restore(&[&format!(
        "data/backups/{}",
        backups.iter().find(|name| *name != latest).unwrap()
    )])
    .await;
    mina.log_in("mina", PASSWORD).await;
    mina.get(&first).await.is(200);
    mina.get(&second).await.is(404);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn one_node_makes_the_daily_backups_and_another_takes_over() {
    let db = Arc::new(Database::postgres().await.expect("TEST_DATABASE_URL"));
    let [mut one, mut two] =
        [(); 2].map(|()| Site::on(Some(Arc::clone(&db)), &[("BACKUPS_KEPT", "1")]));
    let clock = one.new_clock();
    one.run_on(&clock).await;
    one.players(["mina"]).await;
    let name = db.url.rsplit('/').next().unwrap();
    let has_backup = |folder: PathBuf| {
        let mut files = fs::read_dir(folder.join("data/backups")).into_iter().flatten().flatten();
        files.any(|file| file.file_name().to_string_lossy().starts_with(&format!("{name}-daily-")))
    };
    clock.advance(120);
    eventually("the first node has made one", async || has_backup(".".into())).await;

    for is_alone in [false, true] {
        if is_alone {
            one.kill();
        }
        two.run().await;
        two.terminate().await;
        assert_eq!(has_backup(two.path("")), is_alone);
    }
}

#[tokio::test]
async fn a_restore_that_is_killed_leaves_the_old_site_whole() {
    let mut site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.duel(&jun).await;
    site.kill();
    let large = Site::on(None, &[]);
    large.manage(&["demo", "--players", "200", "--games", "9", "--password", "x"]);
    large.manage(&["backup", "other.db"]);
    let file = large.path("other.db");

    // Each database is held at the last moment before the restore would take effect.
    let mut holder = None;
    if site.db.is_postgres() {
        use sqlx::{Connection, Executor};

        let conn = holder.insert(sqlx::PgConnection::connect(&site.db.url).await.unwrap());
        conn.execute("BEGIN; LOCK TABLE tournament_games IN ACCESS SHARE MODE").await.unwrap();
    } else {
        let stall = "CREATE TRIGGER stall AFTER DELETE ON logins BEGIN
                         SELECT count(*) FROM (WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n);
                     END;
                     INSERT INTO logins (id_hash, player_id, expires_at) VALUES (x'01', 1, 0)";
        Database::at(format!("sqlite://{}", file.display())).execute(stall).await;
    }
    let mut restore = site.binary().args(["restore", file.to_str().unwrap()]).spawn().unwrap();
    let is_waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted AND database = (SELECT oid FROM pg_database WHERE datname = current_database()) AND locktype = 'relation'";
    eventually("the restore is held", async || match site.db.is_postgres() {
        true => site.db.number(is_waiting).await > 0,
        false => site.backups().iter().any(|name| name.starts_with("replaced-")),
    })
    .await;
    assert!(site.refusal(&[]).contains("Try again after it"));
    restore.kill().unwrap();
    restore.wait().unwrap();
    drop(holder);

    site.run().await;
    assert_eq!(mina.status(&game).await["status"], "FINISHED");
    assert_eq!(next_game_id(&mina, &jun).await, 2);
    site.manage(&["backup", "own.db"]);
    site.restore(&["own.db"]).await;
    let mut left = fs::read_dir(site.path("data")).unwrap().flatten();
    assert!(left.all(|file| !file.file_name().to_string_lossy().contains("restoring")));
}
