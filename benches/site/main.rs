//! The whole site under load on loopback, as `docs/performance.md` reports it.
//!
//! It measures SQLite, or PostgreSQL with one and two nodes when `TEST_DATABASE_URL` is set.
//! On SQLite it fails if a figure misses its floor.

#![allow(
    clippy::expect_used,
    clippy::indexing_slicing,
    clippy::panic,
    reason = "it stops at a fault"
)]
#![allow(clippy::unreachable, clippy::unwrap_used, reason = "it stops at a fault")]

mod crowds;
mod http;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../../tests/site/support/mod.rs"]
mod support;
mod work;

use std::{process::ExitCode, sync::Arc, time::Duration};

use crowds::peak_memory;
use support::Database;
use work::{Stage, Work, Work::*};

const SMALL: usize = 1_000;
const LARGE: usize = 100_000;
const ROUNDS: usize = 5;
const BURST: Duration = Duration::from_secs(1);
const PAGES: [Work; 11] =
    [Healthz, Status, Detail, List, Attack, Board, Profile, Search, LastPage, MyPage, BoardGzip];

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median rate of each kind of work on each stage. They take turns, so drift hits all alike.
async fn rates<const N: usize>(stages: [&Stage; N], kinds: &[Work]) -> Vec<(Work, [f64; N])> {
    let mut samples = vec![[const { Vec::new() }; N]; kinds.len()];
    for _ in 0..ROUNDS {
        for (work, samples) in kinds.iter().zip(&mut samples) {
            for (stage, samples) in stages.iter().zip(samples) {
                samples.push(stage.rate(*work, BURST).await);
            }
        }
    }
    kinds.iter().copied().zip(samples.into_iter().map(|samples| samples.map(median))).collect()
}

/// Prints the figures, and gives those that miss their floor.
async fn on_sqlite() -> Vec<String> {
    let (small, large) = (Stage::new(SMALL, None).await, Stage::new(LARGE, None).await);
    let site = &large.nodes[0];
    let (page_memory, mut table) = peak_memory(site, rates([&small, &large], &PAGES)).await;
    table.extend(rates([&small, &large], &[Duel]).await);
    let of = |kind| table.iter().find(|(work, _)| *work == kind).unwrap().1;

    let mut misses = Vec::new();
    let mut require = |holds: bool, what: String| misses.extend((!holds).then_some(what));
    println!(
        "\n| Work | Small, a second | Of the baseline | Large, a second | Of the small |\n|---|--:|--:|--:|--:|"
    );
    for &(work, [small, large]) in &table {
        let (share, scale) = (100.0 * small / of(Healthz)[0], 100.0 * large / small);
        println!("| {work:?} | {small:.0} | {share:.1}% | {large:.0} | {scale:.0}% |");
        let (least_share, least_scale) = match work {
            Status | Detail | List | Attack | Board => (15.0, 70.0),
            Duel => (1.0, 70.0),
            Profile | Search => (0.0, 70.0),
            Healthz | LastPage | MyPage | BoardGzip => (0.0, 0.0),
        };
        require(share >= least_share && scale >= least_scale, format!("{work:?}"));
    }
    println!();
    for work in [LastPage, MyPage] {
        let share = 100.0 * of(work)[1] / of(Board)[1];
        println!("{work:?}, large site: {share:.0}% of the first page's rate");
        require(share >= 100.0 / 3.0, format!("{work:?}"));
    }

    let (login_memory, (seconds, pages)) = peak_memory(site, crowds::logins(&large)).await;
    let (usual, slowest) = (median(pages.clone()), pages.into_iter().fold(0.0, f64::max));
    println!(
        "200 logins: {seconds:.1} s; pages meanwhile took {usual:.1} ms, and {slowest:.0} ms at worst"
    );
    let (poll_memory, (counter, wake)) = peak_memory(site, crowds::wake_up(&large)).await;
    println!(
        "With 10,000 polls: a counter takes {counter:.2} ms, and wakes the attacker in {wake:.2} ms"
    );
    require(wake <= 2.0 * counter, "the wake-up".into());
    for (load, used, limit) in [
        ("pages", page_memory, 64.0),
        ("logins", login_memory, 192.0),
        ("polls", poll_memory, 256.0),
    ] {
        println!("Memory under {load}: {used:.0} MiB");
        require(used <= limit, format!("memory under {load}"));
    }
    small.nodes[0].manage(&["check"]);
    misses
}

async fn on_postgres(first: Database) {
    let second = Database::postgres().await.map(Arc::new);
    let (mut small, mut large) =
        (Stage::new(SMALL, Some(Arc::new(first))).await, Stage::new(LARGE, second).await);
    for nodes in 1..=2 {
        println!("\n| Work, {nodes} node(s) | Small, a second | Large, a second |\n|---|--:|--:|");
        for kinds in [&PAGES[..8], &[Duel]] {
            for (work, [small, large]) in rates([&small, &large], kinds).await {
                println!("| {work:?} | {small:.0} | {large:.0} |");
            }
        }
        let (counter, wake) = crowds::wake_up(&large).await;
        println!(
            "\nWith 10,000 polls: a counter takes {counter:.2} ms, and wakes the attacker in {wake:.2} ms"
        );
        small.add_node().await;
        large.add_node().await;
    }
    small.nodes[0].manage(&["check"]);
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    #[cfg(unix)]
    {
        use rustix::process::{Resource::Nofile, Rlimit, getrlimit, setrlimit};
        setrlimit(Nofile, Rlimit { current: getrlimit(Nofile).maximum, ..getrlimit(Nofile) })
            .unwrap();
    }
    // `cargo bench --bench site -- Attack Duel` is a quick look at some work on the small site.
    let named = |work: &Work| std::env::args().any(|argument| argument == format!("{work:?}"));
    let chosen: Vec<Work> = PAGES.into_iter().chain([Duel]).filter(named).collect();
    if !chosen.is_empty() {
        for (work, [rate]) in rates([&Stage::new(SMALL, None).await], &chosen).await {
            println!("{work:?}: {rate:.0} a second");
        }
        return ExitCode::SUCCESS;
    }
    if let Some(database) = Database::postgres().await {
        on_postgres(database).await;
        return ExitCode::SUCCESS;
    }
    let misses = on_sqlite().await;
    misses.iter().for_each(|miss| println!("MISSED: {miss}"));
    if misses.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
