//! `check`, `demo`, `migrate`, and starting in the wrong place.

use std::fs;

use crate::support::{PASSWORD, Site};

#[tokio::test]
async fn demo_data_adds_up_and_can_be_played_on() {
    let mut site = Site::prepare(&[]).await;
    let demo = ["demo", "--players", "20", "--games", "300", "--password", PASSWORD];
    site.manage(&demo);
    assert!(site.refusal(&demo).contains("already has players"));
    site.run().await;
    let [newcomer] = site.players(["newcomer"]).await;
    let mut veteran = site.visitor();
    veteran.log_in("player20", PASSWORD).await;
    veteran.identify().await;
    // The demo has also made 30 bluff matches.
    assert_eq!((newcomer.id, newcomer.duel(&veteran).await), (21, "/games/331".into()));
    site.manage(&["check"]);
}

#[tokio::test]
async fn check_names_each_kind_of_fault() {
    let site = Site::prepare(&[]).await;
    site.manage(&["demo", "--players", "5", "--games", "100", "--password", PASSWORD]);
    let faults = [
        ("UPDATE score_counts SET players = players + 1", "rank counts"),
        ("UPDATE score_history SET score = score + 1", "score charts"),
        (
            "UPDATE totals SET score = score + 1 WHERE player_id = 1",
            "not the sum of their games: 1",
        ),
        ("UPDATE rivalries SET draws = draws + 1", "head-to-head"),
        ("DELETE FROM daily_games", "daily totals"),
        ("UPDATE duels SET rule = 'LOW'", "does not follow from their cards"),
        (
            "UPDATE players SET status = 'SUSPENDED';
             UPDATE matches SET status = 'WAITING', summary = NULL, ended_at = NULL, winner = NULL,
                                challenger_points = 0, opponent_points = 0 WHERE id = 1",
            "waiting games of suspended",
        ),
        (
            "INSERT INTO events VALUES ('a', 1, 'b', 0, 0), ('a', 3, 'b', 0, 0)",
            "a gap between their events",
        ),
    ];
    site.manage(&["check"]);
    let mut last = String::new();
    for (sql, named) in faults {
        assert!(!last.contains(named));
        site.db.execute(sql).await;
        last = site.refusal(&["check"]);
        assert!(last.contains(named), "{last}");
    }
}

#[tokio::test]
async fn a_database_from_a_newer_version_is_refused_untouched() {
    let site = Site::prepare(&[]).await;
    site.manage(&["migrate"]);
    site.db.execute("UPDATE _sqlx_migrations SET version = 999 WHERE version = 5").await;
    let file = || fs::read(site.folder.path().join("data/cardduel.db")).ok();
    let before = file();
    for command in [&["migrate"][..], &["check"], &[]] {
        assert!(site.refusal(command).contains("newer version"));
    }
    assert!(file() == before);
    assert_eq!(site.db.number("SELECT count(*) FROM _sqlx_migrations WHERE version = 5").await, 0);
}

#[test]
fn a_command_in_the_wrong_folder_names_the_path_and_creates_nothing() {
    let site = Site::on(None, &[("DATABASE_URL", "")]);
    for command in [
        &["admin", "grant", "mina"][..],
        &["admin", "reset-link", "mina"],
        &["check"],
        &["backup", "x.db"],
    ] {
        let folder = site.folder.path().file_name().unwrap().to_str().unwrap();
        let complaint = site.refusal(command);
        assert!(complaint.contains(folder) && complaint.contains("cardduel.db"), "{complaint}");
    }
    assert_eq!(fs::read_dir(site.folder.path()).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_written_is_named_with_the_uid_and_the_fix() {
    use std::os::unix::{fs::PermissionsExt, process::CommandExt};

    let site = Site::on(None, &[]);
    let (data, binary) = (site.folder.path().join("data"), site.folder.path().join("cardduel"));
    fs::create_dir(&data).unwrap();
    // Copied by another process: a file that this one held open could be busy when it is run.
    assert!(
        site.program("cp")
            .arg(env!("CARGO_BIN_EXE_cardduel"))
            .arg(&binary)
            .status()
            .unwrap()
            .success()
    );
    fs::set_permissions(site.folder.path(), PermissionsExt::from_mode(0o755)).unwrap();
    fs::set_permissions(&data, PermissionsExt::from_mode(0o555)).unwrap();

    let uid = Some(rustix::process::geteuid().as_raw()).filter(|uid| *uid != 0).unwrap_or(65534);
    let output = site.program(binary.to_str().unwrap()).uid(uid).output().unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success());
    assert!(complaint.contains(&format!("chown -R {uid} {}", data.display())), "{complaint}");
}
