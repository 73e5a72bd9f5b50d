//! Memory and latency with many clients at once. Memory is read from Linux's `/proc`.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use tokio::time::sleep;

use crate::{
    http::Connection,
    rates::median,
    support::{PASSWORD, Site},
    work::{DUELLISTS, Stage, Work},
};

const POLLS: usize = 10_000;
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

/// With 10,000 other polls open: the median milliseconds from sending a counter to its own
/// answer, and to the answer of the attacker's poll. On two nodes, those are on different ones.
pub async fn wake_up(stage: &Stage) -> (f64, f64) {
    let (near, far) = (&stage.nodes[0], stage.nodes.last().unwrap());
    let mut quiet = Vec::new();
    for player in &stage.players[DUELLISTS..] {
        let news = Connection::to(near)
            .await
            .get("/games/news", &player.cookie)
            .await
            .find("\"news\":", ',');
        quiet.push((format!("/games/news?wait=25&since={}", news.unwrap()), &player.cookie));
    }
    let mut polls = Vec::new();
    for (path, cookie) in quiet.iter().cycle().take(POLLS) {
        let mut connection = Connection::to(near).await;
        connection.send("GET", path, cookie, "").await;
        polls.push(connection);
    }
    sleep(Duration::from_secs(3)).await;

    let (mut attacker, mut defender) = (Connection::to(near).await, Connection::to(far).await);
    let (mut counters, mut wakes) = (Vec::new(), Vec::new());
    for me in &stage.players[..DUELLISTS] {
        let (game, other, form) = stage.start_duel(&mut attacker, me).await;
        attacker.send("GET", &format!("{game}/status?wait=25"), &me.cookie, "").await;
        sleep(Duration::from_millis(10)).await;
        let (started, path) = (Instant::now(), format!("{game}/counter"));
        let elapsed = || started.elapsed().as_secs_f64() * 1000.0;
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
    (median(counters), median(wakes))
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
            pages.push(asked.elapsed().as_secs_f64() * 1000.0);
            sleep(Duration::from_millis(10)).await;
        }
    };
    tokio::select! { _ = crowd => {}, () = browse => {} }
    (started.elapsed().as_secs_f64(), pages)
}
