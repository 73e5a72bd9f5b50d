//! A final's moves with nobody watching, and while 998 phones watch and guess every round.

use std::{
    cell::Cell,
    future::pending,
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
    tournament::{FULL_HALL, SHORTEST_ROUND, let_guests_in},
    work::{chosen_database, demo_site},
};

const MOVES: usize = 16;
/// How long a finalist thinks, and how long after seeing the attack a phone guesses. They overlap,
/// so that the counter comes while guesses are still arriving, and some of those are too late.
const THINKING_MS: std::ops::Range<u64> = 4000..6000;
const GUESSING_MS: std::ops::Range<u64> = 300..4000;

#[derive(Default)]
struct Guesses {
    sent: Cell<u32>,
    too_late: Cell<u32>,
}

/// Draws the tournament's page at each of its versions, and guesses once each attack is on the table.
async fn watch(site: &Site, path: &str, cookie: &str, guesses: &Guesses) {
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
            phone.send(&mut connection, &format!("{path}/guess"), &form).await;
            guesses.sent.update(|count| count + 1);
            if connection.was_refused().await {
                guesses.too_late.update(|count| count + 1);
            }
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

    /// Gives the times of all moves, and of the counters. A final has at least twelve moves.
    async fn play(&self) -> (Vec<f64>, Vec<f64>) {
        let (mut times, mut counters) = (Vec::new(), Vec::new());
        while times.len() < MOVES && self.tournament.state().await["status"] == "FINAL" {
            if let Some((time, is_counter)) =
                self.make_move(Duration::from_millis(random_range(THINKING_MS))).await
            {
                times.push(time);
                counters.extend(is_counter.then_some(time));
            }
        }
        // The last round's guesses are still on their way.
        sleep(Duration::from_millis(GUESSING_MS.end)).await;
        (times, counters)
    }
}

/// Gives the times of the finalists' moves, and of their counters. With `guesses`, the room watches.
async fn final_of_two(guesses: Option<&Guesses>) -> (Vec<f64>, Vec<f64>) {
    let mut site = demo_site(chosen_database().await, 100, 1000);
    site.run().await;
    let tournament = Tournament::create(&site.admin().await, &[("final", "2")]).await;
    let guests = let_guests_in(&site, &tournament, FULL_HALL).await;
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

    let watching = async {
        let Some(guesses) = guesses else { return pending().await };
        join_all(audience.iter().map(|cookie| watch(&site, &tournament.path, cookie, guesses)))
            .await
    };
    let played =
        tokio::select! { played = finalists.play() => played, _ = watching => unreachable!() };
    site.manage(&["check"]);
    played
}

pub async fn guessing(report: &mut Report) {
    let guesses = Guesses::default();
    let (alone, _) = final_of_two(None).await;
    let (watched, counters) = final_of_two(Some(&guesses)).await;
    let in_a_round = |count: Cell<u32>| f64::from(count.get()) / counters.len() as f64;
    report.note("A finalist's move with no audience, median", median(&alone), " ms");
    report.note("With the audience", median(&watched), " ms");
    report.note("The counters alone, which meet the guesses", median(&counters), " ms");
    report.note("The slowest with the audience", percentile(&watched, 100), " ms");
    report.at_least("Guesses in a round", in_a_round(guesses.sent), "", 998.0, None);
    report.note("Those that came after the counter", in_a_round(guesses.too_late), "");
    let slowdown = median(&watched) / median(&alone);
    report.at_most("With the audience, against none", slowdown, " times", 3.0, None);
}
