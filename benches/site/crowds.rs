//! Memory and latency with many clients at once. Memory is read from Linux's `/proc`.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use tokio::time::sleep;

use crate::{
    http::Connection,
    rates::{median, milliseconds_since},
    report::Report,
    support::{PASSWORD, Site, until_polls_are_open},
    work::{DUELLISTS, Player, Stage, Work, chosen_database, demo_site, log_in, start_duel},
};

const POLLS: usize = 10_000;
const WAVES: usize = 8;
const LOGINS: usize = 200;

/// The most MiB that the process held during `work`, not counting mapped files.
pub async fn peak_memory<T>(site: &Site, work: impl Future<Output = T>) -> (f64, T) {
    let peak = Cell::new(0);
    let watch = async {
        loop {
            peak.set(peak.get().max(site.memory_kib("RssAnon")));
            sleep(Duration::from_millis(5)).await;
        }
    };
    let result = tokio::select! { result = work => result, () = watch => unreachable!() };
    (peak.get() as f64 / 1024.0, result)
}

/// Opens 10,000 polls for news, shared among these players.
async fn open_polls(site: &Site, players: &[Player]) -> Vec<Connection> {
    let mut requests = Vec::new();
    for player in players {
        let news =
            Connection::to(site).await.get("/games/news", &player.cookie).await.number("news");
        requests.push((format!("/games/news?wait=25&since={news}"), &player.cookie));
    }
    let mut polls = Vec::new();
    for (path, cookie) in requests.iter().cycle().take(POLLS) {
        let mut connection = Connection::to(site).await;
        connection.send("GET", path, cookie, "").await;
        polls.push(connection);
    }
    polls
}

/// Every second wave is answered with news, and the clients of the others hang up.
pub async fn waves_of_polls(report: &mut Report) {
    let mut site = demo_site(chosen_database().await, 100, 1000);
    let metrics = site.run_with_metrics().await;
    let players = log_in(&site, 1..=32).await;
    let mut peaks = Vec::new();
    for wave in 1..=WAVES {
        let (peak, ()) = peak_memory(&site, async {
            let mut polls = open_polls(&site, &players).await;
            until_polls_are_open(&metrics, POLLS).await;
            if wave % 2 == 0 {
                let mut connection = Connection::to(&site).await;
                for pair in players.chunks(2) {
                    let form = format!("opponent={}", pair[1].id);
                    connection.post("/bluff/new", &pair[0].cookie, &form).await;
                }
                for poll in &mut polls {
                    poll.receive("200").await;
                }
            }
            drop(polls);
            until_polls_are_open(&metrics, 0).await;
        })
        .await;
        peaks.push(peak);
    }
    sleep(Duration::from_secs(2)).await;
    let after = site.memory_kib("RssAnon") as f64 / 1024.0;
    println!("     The peak of each wave, in MiB: {peaks:.0?}");
    report.at_most("Memory during the last wave", peaks[WAVES - 1], " MiB", 192.0, Some(96.0));
    report.at_most("Memory two seconds after it", after, " MiB", 192.0, Some(96.0));
}

/// With 10,000 other polls open: the median milliseconds from sending a counter to its own
/// answer, and to the answer of the attacker's poll. On two nodes, those are on different ones.
pub async fn wake_up(stage: &Stage) -> (f64, f64) {
    let (near, far) = (&stage.nodes[0], stage.nodes.last().unwrap());
    let polls = open_polls(near, &stage.players[DUELLISTS..]).await;
    sleep(Duration::from_secs(3)).await;

    let (mut attacker, mut defender) = (Connection::to(near).await, Connection::to(far).await);
    let (mut counters, mut wakes) = (Vec::new(), Vec::new());
    for me in &stage.players[..DUELLISTS] {
        let other = stage.any_defender(me);
        let (game, form) = start_duel(&mut attacker, me, other).await;
        attacker.send("GET", &format!("{game}/status?wait=25"), &me.cookie, "").await;
        sleep(Duration::from_millis(10)).await;
        let (started, path) = (Instant::now(), format!("{game}/counter"));
        let elapsed = || milliseconds_since(started);
        tokio::join!(
            async {
                defender.post(&path, &other.cookie, &form).await;
                counters.push(elapsed());
            },
            async {
                assert_eq!(
                    attacker.receive("200").await.find("\"status\":\"", '"').unwrap(),
                    "FINISHED"
                );
                wakes.push(elapsed());
            },
        );
    }
    assert!(polls.iter().all(Connection::is_waiting), "a poll did not stay open");
    (median(&counters), median(&wakes))
}

/// While 200 people log in at once: the seconds that it takes, and the milliseconds of each page
/// that another player opens meanwhile.
pub async fn logins(stage: &Stage) -> (f64, Vec<f64>) {
    let (site, started, mut pages) = (&stage.nodes[0], Instant::now(), Vec::new());
    let crowd = join_all((1..=LOGINS).map(async |id| {
        let form = format!("username=player{id}&password={}", PASSWORD.replace(' ', "+"));
        Connection::to(site).await.post("/accounts/login", "", &form).await;
    }));
    let browse = async {
        let mut connection = Connection::to(site).await;
        loop {
            let asked = Instant::now();
            stage.once(Work::List, &mut connection, &stage.players[0]).await;
            pages.push(milliseconds_since(asked));
            sleep(Duration::from_millis(10)).await;
        }
    };
    tokio::select! { _ = crowd => {}, () = browse => {} }
    (started.elapsed().as_secs_f64(), pages)
}
