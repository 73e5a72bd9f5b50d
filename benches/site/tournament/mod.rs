//! The live move, in tournaments of 40 and of 1,000. Each phone sends what its page would.

mod hall;
mod phone;
mod released_phone;

use hall::Figures;
pub use hall::{SHORTEST_ROUND, let_guests_in};

use crate::{
    rates::{median, percentile},
    release::Build,
    report::Report,
    support::Site,
    work::chosen_database,
};

pub const FULL_HALL: usize = 1000;

/// On SQLite, the release plays the same tournament afterwards.
pub async fn of(report: &mut Report, players: usize) {
    let (site, current) = hall::play(Build::Current, chosen_database().await, players).await;
    judge_fairness(report, &site, &current, players).await;
    let is_postgres = site.db.is_postgres();
    drop(site);
    let figures = |figures: &Figures| {
        let Figures { deliveries, processor_ms, memory, .. } = figures;
        [median(deliveries), percentile(deliveries, 99), *processor_ms, *memory]
    };
    let rows = [
        ("From a move until the opponent can draw it, median", "ms", 50.0, 25.0),
        ("Its 99th percentile", "ms", 33.3, 10.0),
        ("Processor time for a move", "ms", 50.0, 33.3),
        ("Memory", "MiB", 100.0, 50.0),
    ];
    if is_postgres {
        for ((what, unit, ..), own) in rows.into_iter().zip(figures(&current)) {
            report.note(what, own, &format!(" {unit}"));
        }
        return;
    }
    let (_, released) = hall::play(Build::Released, None, players).await;
    note_traffic(report, "The release: ", &released);
    for (((what, unit, must, aim), own), other) in
        rows.into_iter().zip(figures(&current)).zip(figures(&released))
    {
        let what = format!("{what}, {own:.2} {unit} against the release's {other:.2}");
        report.at_most(&what, 100.0 * own / other, "%", must, Some(aim));
    }
}

fn note_traffic(report: &Report, whose: &str, figures: &Figures) {
    report.note(&format!("{whose}Moves a second"), figures.moves_a_second, "");
    report.note(&format!("{whose}Requests a move"), figures.requests, "");
    report.note(&format!("{whose}Bytes a move"), figures.bytes, "");
}

async fn judge_fairness(report: &mut Report, site: &Site, figures: &Figures, players: usize) {
    let late = "SELECT count(*) FROM matches WHERE challenger_missed OR opponent_missed";
    report.at_most("Players whose clock ran out", site.db.number(late).await as f64, "", 0.0, None);
    report.at_most("Answers of 503", figures.refusals.into(), "", 0.0, None);
    report.at_most(
        "Players who got no game",
        (players - figures.first_pairings.len()) as f64,
        "",
        0.0,
        None,
    );
    let seconds = |times, percent| percentile(times, percent) / 1000.0;
    report.at_most(
        "The slowest first pairing",
        seconds(&figures.first_pairings, 100),
        " s",
        3.0,
        None,
    );
    // The first and last players to finish may have nobody to be paired with.
    if players == FULL_HALL {
        report.at_most(
            "Later pairings, 99th percentile",
            seconds(&figures.later_pairings, 99),
            " s",
            3.0,
            None,
        );
    }
    note_traffic(report, "", figures);
    site.manage(&["check"]);
}
