//! A backup of any release restores into either database.

use super::{Fixture, text};
use crate::support::{PASSWORD, Site};

const RELEASES: [Fixture; 2] = [Fixture("format-1"), Fixture("format-2")];

async fn assert_plays_on(site: &Site, shown: &serde_json::Value) {
    let [mut mina, mut jun] = [site.visitor(), site.visitor()];
    for (player, name) in [(&mut mina, "민아"), (&mut jun, "jun")] {
        player.log_in(name, PASSWORD).await.redirects_to("/");
        player.identify().await;
    }
    assert_eq!(mina.status(text(shown, "unseen_game")).await["status"], "FINISHED");
    assert_eq!(mina.status(&mina.duel(&jun).await).await["status"], "FINISHED");
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_backup_that_a_release_made_restores_into_an_empty_database() {
    for release in RELEASES {
        let shown = release.install(&Site::on(None, &[])).await;
        let mut site = Site::prepare(&[]).await;
        site.restore(&[release.file("sqlite.db").to_str().unwrap()]).await;
        assert_plays_on(&site, &shown).await;
    }
}

#[tokio::test]
async fn the_backup_from_before_an_upgrade_restores() {
    for release in RELEASES {
        let mut site = Site::prepare(&[]).await;
        let shown = release.install(&site).await;
        site.manage(&["migrate"]);
        let backup = site.backups().remove(0);
        assert!(backup.contains("before-migration-schema-"), "{backup}");
        let printed = site.restore(&[&format!("data/backups/{backup}")]).await;
        assert!(!printed.contains("in doubt"), "{printed}");
        assert_plays_on(&site, &shown).await;
    }
}
