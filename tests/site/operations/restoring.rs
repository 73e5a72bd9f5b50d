//! `restore` through symbolic links, from read-only folders, and as another user.

use std::{
    fs,
    os::unix::{fs::MetadataExt, process::CommandExt},
    process::Command,
};

use crate::support::Site;

const NOBODY: u32 = 65534;

/// The binary as a user whom file permissions bind, and who is given the site's folder.
fn unprivileged(site: &Site) -> impl Fn() -> Command + use<> {
    site.shell(&format!("cp '{}' cardduel", env!("CARGO_BIN_EXE_cardduel")));
    let is_root = rustix::process::geteuid().is_root();
    if is_root {
        site.shell(&format!("chown -R {NOBODY} ."));
    }
    let (folder, settings) = (site.path(""), site.settings.clone());
    move || {
        let mut command = Command::new(folder.join("cardduel"));
        command.current_dir(&folder).env_clear().envs(&settings);
        if is_root {
            command.uid(NOBODY);
        }
        command
    }
}

/// Plays a duel after a backup to `copy.db`, and kills the site, so that only its WAL has the duel.
async fn crash_after_a_backup(site: &mut Site) {
    site.run().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    site.manage(&["backup", "copy.db"]);
    mina.duel(&jun).await;
    site.kill();
}

async fn games(site: &Site) -> i64 {
    site.db.number("SELECT count(*) FROM matches").await
}

#[tokio::test]
async fn a_linked_database_is_locked_and_restored_like_a_plain_file() {
    let mut site = Site::on(None, &[]);
    site.shell("mkdir data disk && ln -s ../disk/real.db data/cardduel.db");
    crash_after_a_backup(&mut site).await;
    site.run().await;
    let by_target = format!("sqlite://{}", site.path("disk/real.db").display());
    let by_target = Site::on(None, &[("DATABASE_URL", &by_target)]);
    let copy = site.path("copy.db");
    assert!(by_target.refusal(&["restore", copy.to_str().unwrap()]).contains("Stop the site"));
    assert!(by_target.refusal(&[]).contains("another site is already running"));
    site.kill();

    site.manage(&["restore", "copy.db"]);
    assert!(site.path("data/cardduel.db").is_symlink());
    assert_eq!(games(&site).await, 0);
    site.manage(&["restore", &format!("data/backups/{}", site.backups()[0])]);
    assert_eq!(games(&site).await, 1);
}

#[tokio::test]
async fn a_replaced_database_is_restored_from_a_read_only_folder() {
    let mut site = Site::on(None, &[]);
    crash_after_a_backup(&mut site).await;
    site.manage(&["restore", "copy.db"]);
    let replaced = format!("saved/{}", site.backups()[0]);
    let binary = unprivileged(&site);
    site.shell("mv data/backups saved && rm -f saved/*-shm && chmod -R a-w saved");

    let output = binary().args(["restore", &replaced]).output().unwrap();
    site.shell("chmod -R u+w saved");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(games(&site).await, 1);
}

#[tokio::test]
async fn what_root_restores_or_backs_up_belongs_to_the_user_of_the_site() {
    let mut site = Site::on(None, &[]);
    crash_after_a_backup(&mut site).await;
    let binary = unprivileged(&site);
    let user = fs::metadata(site.path("data")).unwrap().uid();
    for accident in ["true", "rm -r data"] {
        site.shell(accident);
        site.manage(&["restore", "copy.db"]);
        site.manage(&["backup", "data/backups/manual.db"]);
        site.shell(&format!("test -z \"$(find data ! -user {user})\""));
        site.run_as(binary()).await;
        site.players(["sora"]).await;
        site.kill();
    }
}
