//! What one player's heavy work does to the others who are playing.

use std::{
    cell::Cell,
    fs,
    rc::Rc,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use tokio::time::sleep;

use crate::{
    history::{self, Duels},
    http::{Connection, Traffic},
    rates::{median, percentile},
    report::Report,
    support::Site,
    work::{Player, chosen_database, demo_site, duel, log_in},
};

/// `docs/backups.md` states this bound.
const LARGEST_WAL_MB: f64 = 100.0;
/// Each writes about 40 kB, so with far fewer even a WAL that only grows would pass.
const WAL_DUELS: i64 = 4000;
const WAL_PATIENCE: Duration = Duration::from_secs(120);
const LATEST_MATCH: &str = "SELECT max(id) FROM matches";

struct Play {
    /// The milliseconds of every attack and counter.
    moves: Vec<f64>,
    refusals: u32,
}

/// Each pair of these players plays one duel after another, until `work` is done.
async fn play_during(site: &Site, players: &[Player], work: impl Future<Output = ()>) -> Play {
    let (is_done, traffic) = (Cell::new(false), Rc::new(Traffic::default()));
    let pairs = join_all(players.chunks(2).map(async |pair| {
        let mut connection = Connection::to(site).await;
        connection.traffic = Some(Rc::clone(&traffic));
        while !is_done.get() {
            duel(&mut connection, &pair[0], &pair[1]).await;
        }
        connection.post_times
    }));
    let (moves, ()) = tokio::join!(pairs, async {
        work.await;
        is_done.set(true);
    });
    Play { moves: moves.concat(), refusals: traffic.refusals.get() }
}

/// The site may finish a removal after it has answered, and that time counts too.
async fn until_none_is_left(site: &Site, rows: &str) {
    let started = Instant::now();
    let left = format!("SELECT count(*) FROM ({rows} LIMIT 1) AS remaining");
    loop {
        sleep(Duration::from_millis(250)).await;
        if site.db.number(&left).await == 0 {
            return;
        }
        assert!(started.elapsed() < Duration::from_secs(180), "the removal did not finish");
    }
}

pub async fn removal(report: &mut Report) {
    let waiting = ("10,000 waiting games", 10_000, Duels::Waiting);
    let practice = ("50,000 practice games", 50_000, Duels::Practice);
    let cases = [
        ("Suspending", waiting),
        ("Deleting", waiting),
        ("Suspending", practice),
        ("Deleting", practice),
    ];
    let mut site = demo_site(chosen_database().await, 1000, 1000);
    let mut histories = Vec::new();
    for (player, (_, (_, count, duels))) in (1..).zip(cases) {
        histories.push(history::add(&site, player, count, duels).await);
    }
    site.run().await;
    let admin = site.admin().await.cookie_header();
    // These four are among the opponents of the waiting games.
    let (leavers, others) = (log_in(&site, 1..=4).await, log_in(&site, 101..=104).await);

    let calm = play_during(&site, &others, sleep(Duration::from_secs(3))).await;
    let usual = median(&calm.moves);
    report.note("A usual move", usual, " ms");
    report.note("The slowest move while nobody is removed", percentile(&calm.moves, 100), " ms");
    for ((leaver, history), (verb, (games, ..))) in leavers.iter().zip(histories).zip(cases) {
        let suspend = format!("/admin/players/{}/suspend", leaver.id);
        let (path, cookie, removed) = match verb {
            "Suspending" => (suspend.as_str(), &admin, "ended_at IS NULL"),
            _ => ("/accounts/delete", &leaver.cookie, "(ended_at IS NULL OR against_bot)"),
        };
        let started = Instant::now();
        let play = play_during(&site, &others, async {
            Connection::to(&site).await.post(path, cookie, "").await;
            until_none_is_left(&site, &format!("{history} AND {removed}")).await;
        })
        .await;
        let slowest = percentile(&play.moves, 100);
        report.note(
            &format!("{verb} a player with {games}"),
            started.elapsed().as_secs_f64(),
            " s",
        );
        let what = format!("  The slowest move meanwhile, {slowest:.0} ms, against the usual");
        report.at_most(&what, slowest / usual, " times", 20.0, None);
        report.at_most("  Answers of 503", play.refusals.into(), "", 0.0, None);
    }
    site.manage(&["check"]);
}

/// SQLite can start its WAL again only while nobody reads an old snapshot.
pub async fn wal_growth(report: &mut Report) {
    if chosen_database().await.is_some() {
        return println!("This case is for SQLite.");
    }
    let mut site = demo_site(None, 1000, 1000);
    history::add(&site, 1, 50_000, Duels::Finished).await;
    site.run().await;
    let (readers, others) = (log_in(&site, [1]).await, log_in(&site, 11..=42).await);

    let (largest, reloads) = (Cell::new(0), Cell::new(0));
    let reload = async |path| {
        let mut connection = Connection::to(&site).await;
        loop {
            connection.get(path, &readers[0].cookie).await;
            reloads.set(reloads.get() + 1);
        }
    };
    let watch = async {
        let (started, before) = (Instant::now(), site.db.number(LATEST_MATCH).await);
        while site.db.number(LATEST_MATCH).await - before < WAL_DUELS
            && started.elapsed() < WAL_PATIENCE
        {
            for _ in 0..20 {
                sleep(Duration::from_millis(50)).await;
                let size = fs::metadata(site.path("data/cardduel.db-wal")).unwrap().len();
                largest.set(largest.get().max(size));
            }
        }
    };
    let play = play_during(&site, &others, async {
        // Several tabs keep a read under way at nearly every moment.
        let deep_page = "/games?status=finished&page=6000";
        let tabs = join_all(["/accounts/export", deep_page, deep_page, deep_page].map(&reload));
        tokio::select! { () = watch => {}, _ = tabs => {} }
    })
    .await;
    report.at_least("Duels played", play.moves.len() as f64 / 2.0, "", WAL_DUELS as f64, None);
    let what = format!("The largest WAL, during {} reloads", reloads.get());
    report.at_most(&what, largest.get() as f64 / 1e6, " MB", LARGEST_WAL_MB, None);
    report.note("The slowest move", percentile(&play.moves, 100), " ms");
    report.at_most("Answers of 503", play.refusals.into(), "", 0.0, None);
}
