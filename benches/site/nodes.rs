//! Whether duels that share no player run side by side, when PostgreSQL is on another machine.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::future::join_all;

use crate::{
    history,
    http::Connection,
    rates::Rates,
    relay::Relay,
    report::Report,
    support::Site,
    work::{Player, chosen_database, demo_site, duel, log_in},
};

const PAIRS: usize = 16;
const DELAY: Duration = Duration::from_millis(5);
const ROUNDS: usize = 5;
const BURST: Duration = Duration::from_secs(2);

/// How many duels these pairs play in a burst, and how many a second. They alternate between nodes.
async fn play(nodes: &[Site], players: &[Player]) -> (f64, f64) {
    let started = Instant::now();
    let pairs = players.chunks(2).zip(nodes.iter().cycle()).map(async |(pair, node)| {
        let (mut connection, mut duels) = (Connection::to(node).await, 0.0);
        while started.elapsed() < BURST {
            duel(&mut connection, &pair[0], &pair[1]).await;
            duels += 1.0;
        }
        (duels, duels / started.elapsed().as_secs_f64())
    });
    join_all(pairs).await.iter().fold((0.0, 0.0), |all, pair| (all.0 + pair.0, all.1 + pair.1))
}

pub async fn duels_at_a_distance(report: &mut Report) {
    let Some(db) = chosen_database().await else {
        return println!("This case is for PostgreSQL.");
    };
    let mut nearby = demo_site(Some(Arc::clone(&db)), 1000, 10_000);
    history::settle(&nearby).await;
    nearby.run().await;
    let players = log_in(&nearby, 1..=2 * PAIRS).await;
    nearby.kill();

    let relay = Relay::start(&db.url, DELAY);
    let settings = [("RATE_LIMITS", "off"), ("DATABASE_URL", &relay.url)];
    let mut nodes = [(); 2].map(|()| Site::on(Some(Arc::clone(&db)), &settings));
    join_all(nodes.iter_mut().map(Site::run)).await;
    // The nodes open their connections, and prepare each statement on each of them.
    for _ in 0..3 {
        play(&nodes, &players).await;
    }

    let [mut alone, mut together, mut trips] = <[Rates; 3]>::default();
    for _ in 0..ROUNDS {
        let trips_before = relay.trips();
        let (duels, rate) = play(&nodes, &players[..2]).await;
        trips.0.push((relay.trips() - trips_before) as f64 / duels);
        alone.0.push(rate);
        together.0.push(play(&nodes, &players).await.1);
    }
    report.note("Trips to PostgreSQL in a whole duel", trips.typical(), "");
    report.note("Duels of one pair", alone.typical(), " a second");
    report.note("Duels of 16 pairs on two nodes", together.typical(), " a second");
    report.at_least(
        "16 pairs against one",
        together.percent_of(&alone) / 100.0,
        " times",
        8.0,
        Some(14.0),
    );
    nearby.manage(&["check"]);
}
