//! A full bluff tournament with its big screen. Each player sends what their browser would.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::Rc,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use rand::random_range;
use tokio::time::{sleep, sleep_until};

use crate::{
    bluff::{self, Table},
    crowds::peak_memory,
    http::Connection,
    rates::{median, milliseconds_since, percentile},
    report::Report,
    support::{Site, Tournament, eventually},
    work::{chosen_database, demo_site, log_in},
};

const PLAYERS: usize = 1000;
const LENGTH: Duration = Duration::from_secs(40);
/// A match has a move every 1.5 seconds, and so each of its players has one every 3.
const THINKING_MS: std::ops::Range<u64> = 1000..2000;
/// The page of a tournament asks for its status this often at most.
const SHORTEST_ROUND: Duration = Duration::from_millis(400);
/// After this long, a result gives way to the tournament's page.
const RESULT_SHOWN: Duration = Duration::from_secs(4);

#[derive(Default)]
struct Figures {
    /// The milliseconds from the start until each player learnt of their first game.
    first_pairings: Vec<f64>,
    /// The milliseconds from a result until the player learnt of their next game.
    later_pairings: Vec<f64>,
    /// The milliseconds from sending a move to the answer of the opponent's poll.
    deliveries: Vec<f64>,
}

/// Whose cookie sent the move on each version of each match, and when.
type SentMoves<'a> = HashMap<(String, u32), (&'a str, Instant)>;

struct Hall<'a> {
    site: &'a Site,
    path: &'a str,
    present: Cell<usize>,
    started: Cell<Instant>,
    refusals: Rc<Cell<u32>>,
    sent: RefCell<SentMoves<'a>>,
    figures: RefCell<Figures>,
}

impl<'a> Hall<'a> {
    async fn connect(&self) -> Connection {
        let mut connection = Connection::to(self.site).await;
        connection.refusals = Some(Rc::clone(&self.refusals));
        connection
    }

    async fn show_big_screen(&self, cookie: &str) {
        let (mut connection, mut version) = (self.connect().await, String::new());
        loop {
            let shortest = sleep(SHORTEST_ROUND);
            let poll = format!("{}/status?since={version}&wait=20&watching=1", self.path);
            version = connection.get(&poll, cookie).await.number("version");
            connection.get(&format!("{}/screen", self.path), cookie).await;
            shortest.await;
        }
    }

    async fn take_part(&self, cookie: &'a str) {
        let (mut pages, mut polls) = (self.connect().await, self.connect().await);
        polls.get(&format!("{}/status", self.path), cookie).await;
        self.present.set(self.present.get() + 1);
        let mut game = self.next_game(&mut polls, cookie, Duration::ZERO).await;
        self.figures.borrow_mut().first_pairings.push(milliseconds_since(self.started.get()));
        loop {
            self.play(&mut pages, &mut polls, cookie, &game).await;
            let ended = Instant::now();
            game = self.next_game(&mut polls, cookie, RESULT_SHOWN).await;
            self.figures.borrow_mut().later_pairings.push(milliseconds_since(ended));
        }
    }

    /// After `page_after`, each answer without a game also fetches the tournament's page.
    async fn next_game(
        &self,
        polls: &mut Connection,
        cookie: &str,
        page_after: Duration,
    ) -> String {
        let (began, mut version) = (Instant::now(), String::new());
        loop {
            let next_round = tokio::time::Instant::now() + SHORTEST_ROUND;
            let status =
                polls.get(&format!("{}/status?since={version}&wait=20", self.path), cookie).await;
            if let Some(game) = status.find("\"my_game\":\"", '"') {
                return game;
            }
            version = status.number("version");
            if began.elapsed() >= page_after {
                polls.get(self.path, cookie).await;
            }
            sleep_until(next_round).await;
        }
    }

    /// The page holds a poll for news, and fetches itself unless its own move's answer shows that news.
    async fn play(
        &self,
        pages: &mut Connection,
        polls: &mut Connection,
        cookie: &'a str,
        game: &str,
    ) {
        let page = pages.get(game, cookie).await;
        let (mut table, mut news) = (Table::read(&page), page.find("data-news=\"", '"').unwrap());
        pages.get(&format!("{}/status", self.path), cookie).await;
        while !table.is_over {
            polls.send("GET", &format!("/games/news?since={news}&wait=25"), cookie, "").await;
            let mut answer = None;
            if let Some(form) = &table.form {
                sleep(Duration::from_millis(random_range(THINKING_MS))).await;
                self.sent
                    .borrow_mut()
                    .insert((game.into(), table.version), (cookie, Instant::now()));
                pages.post(&format!("{game}/move"), cookie, form).await;
                answer = Some(pages.get(game, cookie).await);
            }
            news = polls.receive("200").await.number("news");
            let (told, shown) = (Instant::now(), table.version);
            table = Table::read(&match answer {
                Some(page) if page.find("data-news=\"", '"').unwrap() == news => page,
                _ => pages.get(game, cookie).await,
            });
            self.time_deliveries(cookie, game, shown..table.version, told);
        }
    }

    fn time_deliveries(&self, me: &str, game: &str, versions: std::ops::Range<u32>, told: Instant) {
        let sent = self.sent.borrow();
        let moves = versions.filter_map(|version| sent.get(&(game.into(), version)));
        for (_, sent_at) in moves.filter(|(mover, _)| *mover != me) {
            // A move that came after the poll's answer was delivered by the page.
            let time = told.checked_duration_since(*sent_at).unwrap_or_else(|| sent_at.elapsed());
            self.figures.borrow_mut().deliveries.push(time.as_secs_f64() * 1000.0);
        }
    }
}

/// The median milliseconds of a move while nobody else is on the site.
async fn idle_move(site: &Site) -> f64 {
    let (pair, mut connection) = (log_in(site, [1, 2]).await, Connection::to(site).await);
    let mut times = Vec::new();
    for _ in 0..20 {
        bluff::play_match(&mut connection, &pair).await;
        times.append(&mut connection.post_times);
    }
    median(&times)
}

/// Gives each guest's cookies.
async fn let_guests_in(site: &Site, tournament: &Tournament) -> Vec<String> {
    let doors = join_all((0..4).map(async |door| {
        let (phone, mut cookies) = (site.visitor(), Vec::new());
        for number in (door..PLAYERS).step_by(4) {
            phone.cookies.lock().unwrap().clear();
            let form = [("username", &*format!("guest{number}"))];
            phone.post(&tournament.door, &form).await.redirects_to(&tournament.path);
            cookies.push(phone.cookie_header());
        }
        cookies
    }));
    doors.await.concat()
}

pub async fn full_hall(report: &mut Report) {
    let mut site = demo_site(chosen_database().await, 100, 1000);
    site.run().await;
    let idle = idle_move(&site).await;
    let tournament = Tournament::create(&site.admin().await, &[("move_seconds", "10")]).await;
    let (guests, host) = (let_guests_in(&site, &tournament).await, tournament.host.cookie_header());

    let hall = Hall {
        site: &site,
        path: &tournament.path,
        present: Cell::new(0),
        started: Cell::new(Instant::now()),
        refusals: Rc::default(),
        sent: RefCell::default(),
        figures: RefCell::default(),
    };
    let hosting = async {
        eventually("everyone is present", async || hall.present.get() == PLAYERS).await;
        sleep(Duration::from_secs(2)).await;
        hall.started.set(Instant::now());
        hall.connect().await.post(&format!("{}/start", hall.path), &host, "").await;
        sleep(LENGTH).await;
    };
    let players = join_all(guests.iter().map(|cookie| hall.take_part(cookie)));
    let (memory, ()) = peak_memory(&site, async {
        tokio::select! { () = hosting => {}, _ = players => {}, () = hall.show_big_screen(&host) => {} }
    })
    .await;

    let late = "SELECT count(*) FROM tournament_entries WHERE missed_at IS NOT NULL";
    let late = site.db.number(late).await as f64;
    let Figures { first_pairings, later_pairings, deliveries } = hall.figures.take();
    report.note("An idle move", idle, " ms");
    report.note("Moves", deliveries.len() as f64 / LENGTH.as_secs_f64(), " a second");
    report.at_most("Players whose clock ran out", late, "", 0.0, None);
    report.at_most("Answers of 503", hall.refusals.get().into(), "", 0.0, None);
    report.at_most(
        "Players who got no game",
        (PLAYERS - first_pairings.len()) as f64,
        "",
        0.0,
        None,
    );
    let seconds = |times, percent| percentile(times, percent) / 1000.0;
    report.at_most("The slowest first pairing", seconds(&first_pairings, 100), " s", 3.0, None);
    // The first and last players to finish may have nobody to be paired with.
    report.at_most(
        "Later pairings, 99th percentile",
        seconds(&later_pairings, 99),
        " s",
        3.0,
        None,
    );
    report.note("The slowest later pairing", seconds(&later_pairings, 100), " s");
    report.note("From a move to the opponent's poll, median", median(&deliveries), " ms");
    let slow = percentile(&deliveries, 99);
    let what = format!("Its 99th percentile, {slow:.0} ms, against an idle move");
    report.at_most(&what, slow / idle, " times", 25.0, Some(10.0));
    report.at_most("Memory", memory, " MiB", 192.0, None);
    site.manage(&["check"]);
}
