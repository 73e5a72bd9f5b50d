//! A final's moves with nobody watching, and while 998 phones watch and guess every round.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use rand::random_range;
use tokio::time::sleep;

use crate::{
    bluff::Table,
    http::Connection,
    phone::Phone,
    rates::{median, milliseconds_since, percentile},
    report::Report,
    support::{Site, Tournament, eventually},
    tournament::{SHORTEST_ROUND, let_guests_in},
    work::{chosen_database, demo_site},
};

const MOVES: usize = 16;
/// How long a finalist thinks, and how long after the attack a phone guesses.
const THINKING_MS: std::ops::Range<u64> = 4000..6000;
const GUESSING_MS: std::ops::Range<u64> = 300..2500;

/// Draws the tournament's page at each of its versions, and guesses once each attack is on the table.
async fn watch(site: &Site, path: &str, cookie: &str, guesses: &Cell<u32>) {
    let (phone, mut connection) = (Phone::new(cookie), Connection::to(site).await);
    let (mut query, mut guessed) = (String::new(), String::new());
    connection.gzip = true;
    loop {
        let shortest = sleep(SHORTEST_ROUND);
        let asked = phone.poll(&mut connection, path, &query).await;
        let page = phone.receive(&mut connection, asked).await;
        query = page.poll_query() + "&wait=20";
        let round = page.as_reply().find("name=\"round\" value=\"", '"').unwrap_or_default();
        if page.html.contains("data-moves=\"1\"") && !round.is_empty() && round != guessed {
            sleep(Duration::from_millis(random_range(GUESSING_MS))).await;
            let owner = page.as_reply().find("data-me=\"", '"').unwrap();
            let form = format!("rule=LOW&round={round}&form_id={owner}.");
            let asked = phone.send(&mut connection, &format!("{path}/guess"), &form).await;
            phone.receive(&mut connection, asked).await;
            guesses.set(guesses.get() + 1);
            guessed = round;
        }
        shortest.await;
    }
}

struct Finalists<'a> {
    site: &'a Site,
    tournament: &'a Tournament,
    phones: [Phone<'a>; 2],
}

impl Finalists<'_> {
    /// Makes the next move of the game in play, if there is one. Gives its milliseconds, and whether
    /// it was a counter.
    async fn make_move(&self, thinking: Duration) -> Option<(f64, bool)> {
        let (mut connection, path) = (Connection::to(self.site).await, &self.tournament.path);
        connection.gzip = true;
        for phone in &self.phones {
            let query = format!("tournament={0}&room={0}", path.rsplit('/').next().unwrap());
            let asked = phone.poll(&mut connection, path, &query).await;
            let page = phone.receive(&mut connection, asked).await;
            let is_in_game = page.address != *path;
            let Some(form) = is_in_game.then(|| Table::read(&page.as_reply()).form).flatten()
            else {
                continue;
            };
            let owner = page.as_reply().find("data-me=\"", '"').unwrap();
            sleep(thinking).await;
            let (sent_at, form) = (Instant::now(), format!("{form}&form_id={owner}."));
            let asked = phone.send(&mut connection, &format!("{}/move", page.address), &form).await;
            phone.receive(&mut connection, asked).await;
            return Some((milliseconds_since(sent_at), page.html.contains("data-against")));
        }
        sleep(SHORTEST_ROUND).await;
        None
    }

    /// Gives the time of each move, and the number of rounds. A final has at least twelve moves.
    async fn play(&self) -> (Vec<f64>, u32) {
        let (mut times, mut rounds) = (Vec::new(), 0);
        while times.len() < MOVES && self.tournament.state().await["status"] == "FINAL" {
            if let Some((time, is_counter)) =
                self.make_move(Duration::from_millis(random_range(THINKING_MS))).await
            {
                times.push(time);
                rounds += u32::from(is_counter);
            }
        }
        (times, rounds)
    }
}

/// Gives the times of the finalists' moves, and the guesses that were taken in a round.
async fn final_of_two(is_watched: bool) -> (Vec<f64>, f64) {
    let mut site = demo_site(chosen_database().await, 100, 1000);
    site.run().await;
    let tournament = Tournament::create(&site.admin().await, &[("final", "2")]).await;
    let guests = let_guests_in(&site, &tournament).await;
    let (players, audience) = guests.split_at(2);
    let mut connection = Connection::to(&site).await;
    for cookie in audience {
        connection.post(&format!("{}/pause", tournament.path), cookie, "").await;
    }
    let phones = [0, 1].map(|seat| Phone::new(&players[seat]));
    let finalists = Finalists { site: &site, tournament: &tournament, phones };
    tournament.press("start").await;
    eventually("the arena has a move", async || {
        finalists.make_move(Duration::ZERO).await.is_some()
    })
    .await;
    tournament.press("end").await;
    while tournament.state().await["status"] != "FINAL" {
        finalists.make_move(Duration::ZERO).await;
    }

    let guesses = Cell::new(0);
    let watching =
        join_all(audience.iter().map(|cookie| watch(&site, &tournament.path, cookie, &guesses)));
    let (times, rounds) = tokio::select! {
        played = finalists.play() => played,
        _ = watching, if is_watched => unreachable!(),
    };
    site.manage(&["check"]);
    (times, f64::from(guesses.get()) / f64::from(rounds))
}

pub async fn guessing(report: &mut Report) {
    let ((alone, _), (watched, guesses)) = (final_of_two(false).await, final_of_two(true).await);
    report.note("A finalist's move with no audience, median", median(&alone), " ms");
    report.note("With the audience", median(&watched), " ms");
    report.note("The slowest with the audience", percentile(&watched, 100), " ms");
    report.at_least("Guesses taken in a round", guesses, "", 998.0, None);
    report.at_most(
        "With the audience, against none",
        median(&watched) / median(&alone),
        " times",
        3.0,
        None,
    );
}
