//! What an open page costs while nothing happens.

use crate::{
    http::Connection,
    report::Report,
    support::until_polls_are_open,
    work::{chosen_database, demo_site, log_in},
};

const POLLS: u32 = 10_000;

pub async fn memory(report: &mut Report) {
    let mut site = demo_site(chosen_database().await, 100, 0);
    let metrics = site.run_with_metrics().await;
    let players = log_in(&site, 1..=32).await;
    let (before, mut polls) = (site.memory_kib("RssAnon"), Vec::new());
    for player in players.iter().cycle().take(POLLS as usize) {
        let mut connection = Connection::to(&site).await;
        connection.send("GET", "/games/news?wait=25&since=0", &player.cookie, "").await;
        polls.push(connection);
    }
    until_polls_are_open(&metrics, polls.len()).await;
    let grown = site.memory_kib("RssAnon") - before;
    report.note("Memory for each of 10,000 open polls", grown as f64 / f64::from(POLLS), " KiB");
}
