//! SQLite's files stay locked and private.

use std::{fs, os::unix::fs::MetadataExt};

use crate::support::Site;

#[tokio::test]
async fn every_start_holds_its_lock_on_the_database() {
    let mut site = Site::on_sqlite().await;
    let inode = fs::metadata(site.path("data/cardduel.db")).unwrap().ino();
    for start in 0..40 {
        site.run().await;
        // Each open file lists its locks, which `/proc/locks` can miss while other tests change it.
        let files = fs::read_dir(format!("/proc/{}/fdinfo", site.pid())).unwrap().flatten();
        let about: String = files.filter_map(|file| fs::read_to_string(file.path()).ok()).collect();
        let is_held = |line: &str| line.contains("POSIX") && line.contains(&format!(":{inode} "));
        assert!(about.lines().any(is_held), "start {start}");
    }
}

#[tokio::test]
async fn the_files_are_private_in_a_public_folder_also_after_an_earlier_release() {
    let mut site = Site::on(None, &[]);
    let assert_private = |site: &Site| {
        site.shell("test -s data/cardduel.db-wal && test -z \"$(find data -type f -perm /077)\"")
    };
    site.shell("mkdir -m 755 data data/backups");
    site.run().await;
    site.players(["mina"]).await;
    site.manage(&["backup", "data/backups/manual.db"]);
    assert_private(&site);

    site.kill();
    site.shell("chmod 644 data/cardduel.db*");
    site.run().await;
    assert_private(&site);
}
