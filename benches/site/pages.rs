//! The rates of pages and of whole duels, on a small and a large site, beside the release's.

use crate::{
    korean,
    rates::{Rates, measure},
    release::Build,
    report::Report,
    work::{Stage, Work, Work::*},
};

const SMALL: usize = 1_000;
const LARGE: usize = 100_000;
pub const PAGES: [Work; 16] = [
    Lobby,
    Status,
    Detail,
    List,
    Attack,
    Board,
    BluffStatus,
    BluffTable,
    BluffResult,
    BluffChallenge,
    BluffBoard,
    Profile,
    Search,
    LastPage,
    MyPage,
    BoardGzip,
];

/// A quick look at some kinds of work, on the small site alone.
pub async fn on_small_site(report: &mut Report, kinds: &[Work]) {
    let (current, released) =
        (Stage::new(Build::Current, SMALL).await, Stage::new(Build::Released, SMALL).await);
    for (work, [current, released]) in measure([&current, &released], kinds).await {
        against_release(report, work, "small", &current, &released);
    }
}

pub async fn on_both_sites(report: &mut Report) {
    let (small, released_small) =
        (Stage::new(Build::Current, SMALL).await, Stage::new(Build::Released, SMALL).await);
    let (large, released_large) =
        (Stage::new(Build::Current, LARGE).await, Stage::new(Build::Released, LARGE).await);
    // Duels come last, since they make the sites grow.
    for kinds in [&PAGES[..], &[Duel]] {
        for (work, rates) in
            measure([&small, &released_small, &large, &released_large], kinds).await
        {
            against_release(report, work, "small", &rates[0], &rates[1]);
            against_release(report, work, "large", &rates[2], &rates[3]);
            against_small(report, work, &rates[2], &rates[0]);
        }
    }
    small.site.manage(&["check"]);

    korean::rename_players(&small).await;
    korean::rename_players(&large).await;
    for (work, [small, large]) in
        measure([&small, &large], &[SearchGivenName, SearchInitials, SearchHalfTyped]).await
    {
        against_small(report, work, &large, &small);
    }
}

fn against_release(report: &mut Report, work: Work, site: &str, current: &Rates, released: &Rates) {
    let (own, other) = (current.typical(), released.typical());
    let what =
        format!("{work:?} on the {site} site, {own:.0} a second against the release's {other:.0}");
    let (must, aim) = if work == Duel { (150.0, 300.0) } else { (80.0, 120.0) };
    report.at_least(&what, current.percent_of(released), "%", must, Some(aim));
}

fn against_small(report: &mut Report, work: Work, large: &Rates, small: &Rates) {
    report.at_least(
        &format!("{work:?} on the large site, against the small"),
        large.percent_of(small),
        "%",
        10.0,
        None,
    );
}
