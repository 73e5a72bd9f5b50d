//! A full bluff tournament with its big screen. Each player sends what their browser would.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::Rc,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use rand::random_range;
use tokio::time::sleep;

use crate::{
    bluff::{self, Table},
    crowds::peak_memory,
    http::{Connection, Traffic},
    phone::{LivePage, Phone},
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
pub const SHORTEST_ROUND: Duration = Duration::from_millis(400);
/// A result stays for the longer time, unless the next game has begun.
const RESULT_SHOWN: [Duration; 2] = [Duration::from_millis(2200), Duration::from_secs(4)];

#[derive(Default)]
struct Figures {
    /// The milliseconds from the start until each player learnt of their first game.
    first_pairings: Vec<f64>,
    /// The milliseconds from asking after a result until the player had their next game.
    later_pairings: Vec<f64>,
    /// The milliseconds from sending a move until the opponent has the page that shows it.
    deliveries: Vec<f64>,
}

/// Whose cookie sent the move on each version of each match, and when.
type SentMoves<'a> = HashMap<(String, u32), (&'a str, Instant)>;

struct Hall<'a> {
    site: &'a Site,
    path: &'a str,
    present: Cell<usize>,
    started: Cell<Instant>,
    traffic: Rc<Traffic>,
    sent: RefCell<SentMoves<'a>>,
    figures: RefCell<Figures>,
}

impl<'a> Hall<'a> {
    async fn connect(&self) -> Connection {
        let mut connection = Connection::to(self.site).await;
        (connection.gzip, connection.traffic) = (true, Some(Rc::clone(&self.traffic)));
        connection
    }

    async fn show_big_screen(&self, cookie: &str) {
        let (phone, mut polls) = (Phone::new(cookie), Connection::to(self.site).await);
        let (screen, mut query) = (format!("{}/screen", self.path), String::new());
        polls.gzip = true;
        loop {
            let shortest = sleep(SHORTEST_ROUND);
            let asked = phone.poll(&mut polls, &screen, &query).await;
            query = phone.receive(&mut polls, asked).await.poll_query() + "&wait=20";
            shortest.await;
        }
    }

    async fn take_part(&self, cookie: &'a str) {
        let (phone, mut moves, mut polls) =
            (Phone::new(cookie), self.connect().await, self.connect().await);
        let lobby = self.ask_for_tournament(&phone, &mut polls).await;
        self.present.set(self.present.get() + 1);
        let mut game = self.next_game(&phone, &mut polls, lobby).await;
        self.figures.borrow_mut().first_pairings.push(milliseconds_since(self.started.get()));
        loop {
            self.play(&phone, &mut moves, &mut polls, game).await;
            sleep(RESULT_SHOWN[0]).await;
            let asked = Instant::now();
            let page = self.ask_for_tournament(&phone, &mut polls).await;
            if page.address == self.path {
                sleep(RESULT_SHOWN[1] - RESULT_SHOWN[0]).await;
            }
            game = self.next_game(&phone, &mut polls, page).await;
            self.figures.borrow_mut().later_pairings.push(milliseconds_since(asked));
        }
    }

    async fn ask_for_tournament(&self, phone: &Phone<'_>, polls: &mut Connection) -> LivePage {
        let query = format!("tournament={}", self.path.rsplit('/').next().unwrap());
        let asked = phone.poll(polls, self.path, &query).await;
        phone.receive(polls, asked).await
    }

    async fn next_game(
        &self,
        phone: &Phone<'_>,
        polls: &mut Connection,
        mut page: LivePage,
    ) -> LivePage {
        while page.address == self.path {
            let shortest = sleep(SHORTEST_ROUND);
            let asked = phone.poll(polls, self.path, &(page.poll_query() + "&wait=20")).await;
            page = phone.receive(polls, asked).await;
            if page.address == self.path {
                shortest.await;
            }
        }
        page
    }

    /// The poll stays open through the player's own move, and answers with the opponent's.
    async fn play(
        &self,
        phone: &Phone<'a>,
        moves: &mut Connection,
        polls: &mut Connection,
        page: LivePage,
    ) {
        let (mut table, game) = (Table::read(&page.as_reply()), &page.address);
        let owner = page.as_reply().find("data-me=\"", '"').unwrap();
        let query = page.poll_query() + "&wait=20&called=0";
        while !table.is_over {
            let polling = phone.poll(polls, game, &query).await;
            while let Some(form) = table.form.take() {
                sleep(Duration::from_millis(random_range(THINKING_MS))).await;
                let sent = (phone.cookie, Instant::now());
                self.sent.borrow_mut().insert((game.clone(), table.version), sent);
                let form = format!("{form}&form_id={owner}.");
                let asked = phone.send(moves, &format!("{game}/move"), &form).await;
                table = Table::read(&phone.receive(moves, asked).await.as_reply());
            }
            if table.is_over {
                // A browser closes the connection of a poll that it gives up.
                *polls = self.connect().await;
                return;
            }
            let latest = Table::read(&phone.receive(polls, polling).await.as_reply());
            self.time_deliveries(phone.cookie, game, table.version..latest.version);
            table = latest;
        }
        // This marks a result that came by the poll as seen.
        polls.head(game, phone.cookie).await;
    }

    fn time_deliveries(&self, me: &str, game: &str, versions: std::ops::Range<u32>) {
        let sent = self.sent.borrow();
        let moves = versions.filter_map(|version| sent.get(&(game.into(), version)));
        let theirs = moves.filter(|(mover, _)| *mover != me);
        let times = theirs.map(|(_, sent_at)| milliseconds_since(*sent_at));
        self.figures.borrow_mut().deliveries.extend(times);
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
pub async fn let_guests_in(site: &Site, tournament: &Tournament) -> Vec<String> {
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
        traffic: Rc::default(),
        sent: RefCell::default(),
        figures: RefCell::default(),
    };
    let hosting = async {
        eventually("everyone is present", async || hall.present.get() == PLAYERS).await;
        sleep(Duration::from_secs(2)).await;
        hall.started.set(Instant::now());
        hall.traffic.requests.set(0);
        hall.traffic.bytes_received.set(0);
        hall.connect().await.post(&format!("{}/start", hall.path), &host, "").await;
        sleep(LENGTH).await;
    };
    let players = join_all(guests.iter().map(|cookie| hall.take_part(cookie)));
    let (memory, ()) = peak_memory(&site, async {
        tokio::select! { () = hosting => {}, _ = players => {}, () = hall.show_big_screen(&host) => {} }
    })
    .await;

    let late = "SELECT count(*) FROM matches WHERE challenger_missed OR opponent_missed";
    let late = site.db.number(late).await as f64;
    let Figures { first_pairings, later_pairings, deliveries } = hall.figures.take();
    report.note("An idle move", idle, " ms");
    report.note("Moves", deliveries.len() as f64 / LENGTH.as_secs_f64(), " a second");
    let per_move = |total: f64| total / hall.sent.borrow().len() as f64;
    let Traffic { requests, bytes_received, .. } = &*hall.traffic;
    report.at_most("Requests a move", per_move(requests.get().into()), "", 3.0, None);
    report.at_most("Bytes a move", per_move(bytes_received.get() as f64), "", 4000.0, None);
    report.at_most("Players whose clock ran out", late, "", 0.0, None);
    report.at_most("Answers of 503", hall.traffic.refusals.get().into(), "", 0.0, None);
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
    report.note("From a move until the opponent can draw it, median", median(&deliveries), " ms");
    let slow = percentile(&deliveries, 99);
    let what = format!("Its 99th percentile, {slow:.0} ms, against an idle move");
    report.at_most(&what, slow / idle, " times", 25.0, Some(10.0));
    report.at_most("Memory", memory, " MiB", 192.0, None);
    site.manage(&["check"]);
}
