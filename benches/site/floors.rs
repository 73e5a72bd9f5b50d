//! Pages, duels, growth and memory on uniform data. Only SQLite's figures have floors.

use std::sync::Arc;

use crate::{
    crowds::{self, peak_memory},
    korean,
    rates::{Rates, measure, median, percentile},
    report::Report,
    support::Database,
    work::{Stage, Work, Work::*},
};

const SMALL: usize = 1_000;
const LARGE: usize = 100_000;
const MAIN_PAGES: [Work; 5] = [Status, Detail, List, Attack, Board];
const BLUFF_PAGES: [Work; 5] = [BluffStatus, BluffTable, BluffResult, BluffChallenge, BluffBoard];
const OTHER_PAGES: [Work; 5] = [Profile, Search, LastPage, MyPage, BoardGzip];

pub fn pages() -> Vec<Work> {
    [MAIN_PAGES, BLUFF_PAGES, OTHER_PAGES].concat()
}

async fn on_sqlite(report: &mut Report) {
    let (small, large) = (Stage::new(SMALL, None).await, Stage::new(LARGE, None).await);
    let (site, kinds) = (&large.nodes[0], [vec![Healthz], pages()].concat());
    let (page_memory, pages) = peak_memory(site, measure([&small, &large], &kinds)).await;
    // Duels come last, since they make the sites grow.
    let duels = measure([&small, &large], &[Healthz, Duel, BrowserDuel]).await;
    for table in [&pages, &duels] {
        let [baseline, _] = &table[0].1;
        for (work, rates) in table {
            judge_rate(report, *work, &rates[0], baseline);
            judge_growth(report, *work, rates);
        }
    }
    let on_large = |kind| &pages.iter().find(|(work, _)| *work == kind).unwrap().1[1];
    for work in [LastPage, MyPage] {
        let what = format!("{work:?} on the large site, against the first page");
        report.at_least(&what, on_large(work).percent_of(on_large(Board)), "%", 33.4, None);
    }

    let (login_memory, (seconds, pages)) = peak_memory(site, crowds::logins(&large)).await;
    report.note("200 logins at once", seconds, " s");
    report.note("A usual page meanwhile", median(&pages), " ms");
    report.note("The slowest page meanwhile", percentile(&pages, 100), " ms");
    let (poll_memory, (counter, wake)) = peak_memory(site, crowds::wake_up(&large)).await;
    let what = format!(
        "With 10,000 polls, a wake-up of {wake:.2} ms against the counter's {counter:.2} ms"
    );
    report.at_most(&what, wake / counter, " times", 2.0, None);
    report.at_most("Memory under pages", page_memory, " MiB", 64.0, None);
    report.at_most("Memory under logins", login_memory, " MiB", 192.0, None);
    report.at_most("Memory under polls", poll_memory, " MiB", 256.0, None);
    small.nodes[0].manage(&["check"]);

    korean::rename_players(&small).await;
    korean::rename_players(&large).await;
    let searches = [SearchGivenName, SearchInitials, SearchHalfTyped];
    for (work, rates) in measure([&small, &large], &searches).await {
        judge_growth(report, work, &rates);
    }
}

async fn on_postgres(first: Database) {
    let second = Database::postgres().await.map(Arc::new);
    let (mut small, mut large) =
        (Stage::new(SMALL, Some(Arc::new(first))).await, Stage::new(LARGE, second).await);
    for nodes in 1..=2 {
        println!("\n| Work, {nodes} node(s) | Small, a second | Large, a second |\n|---|--:|--:|");
        for kinds in [&[Healthz, Status, Detail, List, Attack, Board, Profile, Search][..], &[Duel]]
        {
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

/// A quick look at some kinds of work, on the small site alone.
pub async fn on_small_site(report: &mut Report, kinds: &[Work]) {
    let small = Stage::new(SMALL, None).await;
    let table = measure([&small], &[&[Healthz], kinds].concat()).await;
    let [baseline] = &table[0].1;
    for (work, [rates]) in &table[1..] {
        judge_rate(report, *work, rates, baseline);
    }
}

pub async fn on_both_sites(report: &mut Report) {
    match Database::postgres().await {
        Some(database) => on_postgres(database).await,
        None => on_sqlite(report).await,
    }
}

fn judge_rate(report: &mut Report, work: Work, rates: &Rates, baseline: &Rates) {
    let what = format!("{work:?}, {:.0} a second, against the baseline", rates.typical());
    let share = rates.percent_of(baseline);
    match work {
        _ if MAIN_PAGES.contains(&work) || BLUFF_PAGES.contains(&work) => {
            report.at_least(&what, share, "%", 15.0, Some(50.0));
        }
        Duel => report.at_least(&what, share, "%", 1.0, Some(3.0)),
        _ => report.note(&what, share, "%"),
    }
}

fn judge_growth(report: &mut Report, work: Work, [small, large]: &[Rates; 2]) {
    let what =
        format!("{work:?}, {:.0} a second on the large site, against the small", large.typical());
    match work {
        Healthz | LastPage | MyPage | BoardGzip | BrowserDuel => {
            report.note(&what, large.percent_of(small), "%");
        }
        _ => report.at_least(&what, large.percent_of(small), "%", 70.0, None),
    }
}
