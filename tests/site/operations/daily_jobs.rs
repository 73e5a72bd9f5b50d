//! The daily backup and the emptying of the WAL, on a clock that the test moves.

use std::fs;

use cardduel::internal::{Clock, Time};

use crate::support::{DAY, MINUTE, Site, eventually};

/// Noon of 2027-01-10 in Seoul.
const START: Time = Time(1_799_550_000);

async fn start(site: &mut Site) -> Clock {
    let clock = site.new_clock();
    clock.set(START);
    site.run_on(&clock).await;
    clock
}

/// Lets time pass, until the folder has exactly these daily backups.
async fn until_backups_are(site: &Site, clock: &Clock, names: &[&str]) {
    eventually(&names.join(", "), async || {
        // The date stays, however many tries it takes.
        if clock.calendar.local(clock.now()).hour() < 23 {
            clock.advance(MINUTE / 4);
        }
        site.backups().iter().filter(|name| !name.contains("earlier-")).eq(names)
    })
    .await;
}

#[tokio::test]
async fn a_backup_is_made_each_day_and_those_of_the_release_are_pruned() {
    let mut site = Site::on(None, &[("BACKUPS_KEPT", "2")]);
    let clock = start(&mut site).await;
    site.players(["mina"]).await;
    assert_eq!(site.backups(), [""; 0], "the first backup waits for a minute");
    for name in ["daily-2027-01-08.db", "daily-2027-01-09.db", "daily-mine.db"] {
        site.manage(&["backup", &format!("data/backups/{name}")]);
    }
    let first = ["daily-2027-01-09.db", "daily-2027-01-10.db", "daily-mine.db"];
    until_backups_are(&site, &clock, &first).await;

    site.players(["jun"]).await;
    clock.advance(DAY);
    let second = ["daily-2027-01-10.db", "daily-2027-01-11.db", "daily-mine.db"];
    until_backups_are(&site, &clock, &second).await;
    site.kill();
    for (name, players) in [(second[0], 1), (second[1], 2)] {
        site.manage(&["restore", &format!("data/backups/{name}")]);
        assert_eq!(site.db.number("SELECT count(*) FROM players").await, players);
    }
}

#[tokio::test]
async fn a_backup_dated_in_the_future_does_not_push_out_todays() {
    let mut site = Site::on(None, &[("BACKUPS_KEPT", "1")]);
    let clock = start(&mut site).await;
    site.players(["mina"]).await;
    for name in ["daily-2027-01-09.db", "daily-2056-03-01.db"] {
        site.manage(&["backup", &format!("data/backups/{name}")]);
    }
    until_backups_are(&site, &clock, &["daily-2027-01-10.db", "daily-2056-03-01.db"]).await;
}

#[tokio::test]
async fn a_date_that_has_only_just_jumped_prunes_no_backup() {
    let mut site = Site::on(None, &[("BACKUPS_KEPT", "1")]);
    let clock = start(&mut site).await;
    site.players(["mina"]).await;
    until_backups_are(&site, &clock, &["daily-2027-01-10.db"]).await;
    clock.set(START.plus(i64::from(31 * DAY)));
    site.kill();
    assert_eq!(site.backups()[..2], ["daily-2027-01-10.db", "daily-2027-02-10.db"]);
}

#[tokio::test]
async fn databases_in_one_folder_have_backups_of_their_own() {
    let mut first = Site::on(None, &[("BACKUPS_KEPT", "1")]);
    let clock = start(&mut first).await;
    let mut others = ["class", "club"].map(|name| {
        let url = first.db.url.replace("cardduel.db", &format!("{name}.db"));
        Site::on(None, &[("DATABASE_URL", &url), ("BACKUPS_KEPT", "1")])
    });
    for site in &mut others {
        site.run_on(&clock).await;
        site.players(["mina"]).await;
    }
    first.players(["mina"]).await;
    for day in ["10", "11"] {
        let names = ["class.db-", "club.db-", ""].map(|of| format!("{of}daily-2027-01-{day}.db"));
        until_backups_are(&first, &clock, &names.each_ref().map(String::as_str)).await;
        clock.advance(DAY);
    }
}

#[tokio::test]
async fn a_deleted_name_leaves_the_files_of_a_running_site_within_a_day() {
    let mut site = Site::on(None, &[("BACKUPS_KEPT", "0")]);
    let clock = start(&mut site).await;
    let [_, leaver] = site.players(["mina", "vanishing"]).await;
    leaver.post("/accounts/delete", &[]).await.is(303);
    // Another process reads the files, since closing one here would release the site's locks.
    let is_stored = || site.program("grep").args(["-rq", "vanishing", "data"]).status().unwrap();
    assert!(is_stored().success());

    clock.advance(DAY);
    eventually("the name is gone", async || is_stored().code() == Some(1)).await;
    site.players(["jun"]).await;
    assert!(fs::exists(site.path("data/cardduel.db-wal")).unwrap());
    site.manage(&["check"]);
}
