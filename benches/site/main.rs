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
mod korean;
mod rates;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../../tests/site/support/mod.rs"]
mod support;
mod work;

use std::{process::ExitCode, sync::Arc};

use crowds::peak_memory;
use rates::{measure, median};
use support::Database;
use work::{Stage, Work, Work::*};

const SMALL: usize = 1_000;
const LARGE: usize = 100_000;
const PAGES: [Work; 11] =
    [Healthz, Status, Detail, List, Attack, Board, Profile, Search, LastPage, MyPage, BoardGzip];

/// Prints the figures, and gives those that miss their floor.
async fn on_sqlite() -> Vec<String> {
    let (mut small, mut large) = (Stage::new(SMALL, None).await, Stage::new(LARGE, None).await);
    let site = &large.nodes[0];
    let (page_memory, pages) = peak_memory(site, measure([&small, &large], &PAGES)).await;
    // Duels come last, since they make the sites grow.
    let duels = measure([&small, &large], &[Healthz, Duel, BrowserDuel]).await;

    let mut misses = Vec::new();
    let mut require = |holds: bool, what: String| misses.extend((!holds).then_some(what));
    println!(
        "\n| Work | Small, a second | Of the baseline | Large, a second | Of the small |\n|---|--:|--:|--:|--:|"
    );
    let rows =
        pages.iter().map(|row| (row, &pages[0])).chain(duels.iter().map(|row| (row, &duels[0])));
    for ((work, [small, large]), (_, [baseline, _])) in rows {
        let (share, scale) = (small.percent_of(baseline), large.percent_of(small));
        let (small, large) = (small.typical(), large.typical());
        println!("| {work:?} | {small:.0} | {share:.2}% | {large:.0} | {scale:.0}% |");
        let (least_share, least_scale) = match work {
            Status | Detail | List | Attack | Board => (15.0, 70.0),
            Duel => (1.0, 70.0),
            Profile | Search => (0.0, 70.0),
            _ => (0.0, 0.0),
        };
        require(share >= least_share && scale >= least_scale, format!("{work:?}"));
    }
    println!();
    let on_large = |kind| &pages.iter().find(|(work, _)| *work == kind).unwrap().1[1];
    for work in [LastPage, MyPage] {
        let share = on_large(work).percent_of(on_large(Board));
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

    korean::rename_players(&mut small).await;
    korean::rename_players(&mut large).await;
    for (work, [small, large]) in
        measure([&small, &large], &[SearchGivenName, SearchInitials, SearchHalfTyped]).await
    {
        let scale = large.percent_of(&small);
        println!("| {work:?} | {:.0} | | {:.0} | {scale:.0}% |", small.typical(), large.typical());
        require(scale >= 70.0, format!("{work:?}"));
    }
    misses
}

async fn on_postgres(first: Database) {
    let second = Database::postgres().await.map(Arc::new);
    let (mut small, mut large) =
        (Stage::new(SMALL, Some(Arc::new(first))).await, Stage::new(LARGE, second).await);
    for nodes in 1..=2 {
        println!("\n| Work, {nodes} node(s) | Small, a second | Large, a second |\n|---|--:|--:|");
        for kinds in [&PAGES[..8], &[Duel]] {
            for (work, [small, large]) in measure([&small, &large], kinds).await {
                println!("| {work:?} | {:.0} | {:.0} |", small.typical(), large.typical());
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
    let chosen: Vec<Work> = PAGES.into_iter().chain([Duel, BrowserDuel]).filter(named).collect();
    if !chosen.is_empty() {
        for (work, [rates]) in measure([&Stage::new(SMALL, None).await], &chosen).await {
            println!("{work:?}: {:.0} a second", rates.typical());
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
