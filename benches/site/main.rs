//! The whole site under load on loopback, as `docs/performance.md` reports it.
//!
//! Its arguments name the cases to run, and without any it runs them all. It measures SQLite, or
//! PostgreSQL when `TEST_DATABASE_URL` is set, and fails if a figure misses what it must reach.

#![allow(
    clippy::expect_used,
    clippy::indexing_slicing,
    clippy::panic,
    reason = "it stops at a fault"
)]
#![allow(clippy::unreachable, clippy::unwrap_used, reason = "it stops at a fault")]

mod audience;
mod bluff;
mod classes;
mod history;
mod http;
mod korean;
mod lopsided;
mod nodes;
mod pages;
mod phone;
mod polls;
mod rates;
mod relay;
mod release;
mod report;
mod stalls;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../../tests/site/support/mod.rs"]
mod support;
mod tournament;
mod usage;
mod work;

use std::{process::ExitCode, time::Instant};

use report::Report;
use work::Work;

const CASES: [&str; 11] = [
    "nodes", "career", "ties", "removal", "wal", "polls", "room", "hall", "audience", "classes",
    "pages",
];

async fn run(case: &str, report: &mut Report) {
    match case {
        "nodes" => nodes::duels_at_a_distance(report).await,
        "career" => lopsided::long_career(report).await,
        "ties" => lopsided::ties(report).await,
        "removal" => stalls::removal(report).await,
        "wal" => stalls::wal_growth(report).await,
        "polls" => polls::memory(report).await,
        "room" => tournament::of(report, 40).await,
        "hall" => tournament::of(report, tournament::FULL_HALL).await,
        "audience" => audience::guessing(report).await,
        "classes" => classes::school(report).await,
        "pages" => pages::on_both_sites(report).await,
        _ => unreachable!(),
    }
}

/// How long this virtual machine's cores have waited for its host, which spoils any latency.
fn stolen_seconds() -> f64 {
    let counters = std::fs::read_to_string("/proc/stat").unwrap();
    counters.split_whitespace().nth(8).unwrap().parse::<f64>().unwrap() / 100.0
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    #[cfg(unix)]
    {
        use rustix::process::{Resource::Nofile, Rlimit, getrlimit, setrlimit};
        setrlimit(Nofile, Rlimit { current: getrlimit(Nofile).maximum, ..getrlimit(Nofile) })
            .unwrap();
    }
    // Cargo adds `--bench`.
    let mut names: Vec<_> = std::env::args().skip(1).filter(|name| name != "--bench").collect();
    if names.is_empty() {
        names = CASES.map(String::from).into();
    }
    let all_work = [&pages::PAGES[..], &[Work::Duel]].concat();
    let (mut cases, mut kinds) = (Vec::new(), Vec::new());
    for name in &names {
        match all_work.iter().find(|work| format!("{work:?}") == *name) {
            Some(work) => kinds.push(*work),
            None if CASES.contains(&name.as_str()) => cases.push(name),
            None => {
                eprintln!("{name} is neither a case {CASES:?} nor a kind of work {all_work:?}");
                return ExitCode::FAILURE;
            }
        }
    }

    let mut report = Report::default();
    if !kinds.is_empty() {
        pages::on_small_site(&mut report, &kinds).await;
    }
    for case in cases {
        println!("\n## {case}");
        let (started, stolen_before) = (Instant::now(), stolen_seconds());
        run(case, &mut report).await;
        let (seconds, stolen) = (started.elapsed().as_secs_f64(), stolen_seconds() - stolen_before);
        println!(
            "The case took {seconds:.0} s. The host withheld {stolen:.1} s of processor time."
        );
    }
    report.exit_code()
}
