//! Pages on lopsided data: one very long career, and a board on which nearly everyone is tied.
//! Each is compared with an ordinary page, and with itself on a tenth of the data.

use std::time::{Duration, Instant};

use futures_util::future::join_all;

use crate::{
    history::{self, Duels},
    http::Connection,
    rates::Rates,
    report::Report,
    support::Site,
    work::{CONNECTIONS, Player, chosen_database, demo_site, log_in},
};

const CAREER: usize = 50_000;
const TIES: usize = 30_000;
const ROUNDS: usize = 7;
const BURST: Duration = Duration::from_millis(200);

struct Visit<'a>(&'a Site, &'a Player, &'a str);

impl Visit<'_> {
    async fn rate(&self) -> f64 {
        let (Self(site, player, path), started) = (self, Instant::now());
        let counts = join_all((0..CONNECTIONS).map(async |_| {
            let (mut connection, mut count) = (Connection::to(site).await, 0);
            while started.elapsed() < BURST {
                connection.get(path, &player.cookie).await;
                count += 1;
            }
            count
        }));
        counts.await.iter().sum::<usize>() as f64 / started.elapsed().as_secs_f64()
    }
}

/// The lopsided page must not be ten times slower than either other.
async fn compare(report: &mut Report, what: &str, [lopsided, ordinary, tenth]: [Visit<'_>; 3]) {
    let mut rates: [Rates; 3] = Default::default();
    for _ in 0..ROUNDS {
        for (visit, rates) in [&lopsided, &ordinary, &tenth].into_iter().zip(&mut rates) {
            rates.0.push(visit.rate().await);
        }
    }
    let [own, ordinary, tenth] = rates;
    for (other, rates) in [("the ordinary page's", ordinary), ("a tenth of the data's", tenth)] {
        let what =
            format!("{what}, {:.0} a second against {other} {:.0}", own.typical(), rates.typical());
        report.at_least(&what, own.percent_of(&rates), "%", 10.0, None);
    }
}

/// A running site, its one player with this many games, and an ordinary player.
async fn with_career(games: usize) -> (Site, Vec<Player>) {
    let mut site = demo_site(chosen_database().await, 1000, games / 5);
    history::add(&site, 1, games, Duels::Finished).await;
    site.run().await;
    let players = log_in(&site, [1, 2]).await;
    (site, players)
}

pub async fn long_career(report: &mut Report) {
    let (large, on_large) = with_career(CAREER).await;
    let (small, on_small) = with_career(CAREER / 10).await;
    for path in ["/games", "/games?status=finished", "/games/attack", "/", "/players/1"] {
        let visits = [(&large, &on_large[0]), (&large, &on_large[1]), (&small, &on_small[0])];
        let visits = visits.map(|(site, player)| Visit(site, player, path));
        compare(report, &format!("{path} with 50,000 games"), visits).await;
    }
    large.manage(&["check"]);
}

struct TiedBoard {
    site: Site,
    /// A player in the middle of the ties, and the last of them.
    players: Vec<Player>,
    last_page_of_ties: String,
}

impl TiedBoard {
    /// A few players have played, so that the first page has leaders. The rest are tied at 0.
    async fn new(size: usize) -> Self {
        let mut site = demo_site(chosen_database().await, size, 50);
        site.run().await;
        history::settle(&site).await;
        let mut ids = Vec::new();
        for at_most in [size / 2, size] {
            let sql = format!(
                "SELECT max(player_id) FROM scores WHERE score = 0 AND player_id <= {at_most}"
            );
            ids.push(site.db.number(sql).await as usize);
        }
        let page = site.db.number("SELECT count(*) / 20 FROM scores WHERE score >= 0").await;
        let players = log_in(&site, ids).await;
        Self { site, players, last_page_of_ties: format!("/rankings?page={page}") }
    }

    fn visits(&self) -> [Visit<'_>; 3] {
        let Self { site, players, last_page_of_ties } = self;
        [
            Visit(site, &players[0], "/rankings/me"),
            Visit(site, &players[1], "/rankings/me"),
            Visit(site, &players[1], last_page_of_ties),
        ]
    }
}

pub async fn ties(report: &mut Report) {
    let (large, small) = (TiedBoard::new(TIES).await, TiedBoard::new(TIES / 10).await);
    let names = ["My page in the middle", "My page at the end", "The last page"];
    for ((name, lopsided), tenth) in names.into_iter().zip(large.visits()).zip(small.visits()) {
        let first_page = Visit(&large.site, lopsided.1, "/rankings");
        compare(report, &format!("{name} of 30,000 ties"), [lopsided, first_page, tenth]).await;
    }
    large.site.manage(&["check"]);
}
