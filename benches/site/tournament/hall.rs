//! A room of phones in a bluff tournament with its big screen, and what is measured there.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::Rc,
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use rand::random_range;
use tokio::time::sleep;

use super::released_phone;
use crate::{
    http::{Connection, Traffic},
    rates::milliseconds_since,
    release::Build,
    support::{Database, Site, Tournament, eventually},
    usage::{peak_memory, processor_time},
    work::demo_site_of,
};

const LENGTH: Duration = Duration::from_secs(40);
/// A match has a move every 1.5 seconds, and so each of its players has one every 3.
const THINKING_MS: std::ops::Range<u64> = 1000..2000;
/// The page of a tournament asks for its status this often at most.
pub const SHORTEST_ROUND: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Figures {
    /// The milliseconds from the start until each player learnt of their first game.
    pub first_pairings: Vec<f64>,
    /// The milliseconds from asking after a result until the player had their next game.
    pub later_pairings: Vec<f64>,
    /// The milliseconds from sending a move until the opponent has the page that shows it.
    pub deliveries: Vec<f64>,
    pub moves_a_second: f64,
    /// All of the site's work from the start on, divided by the moves.
    pub processor_ms: f64,
    pub requests: f64,
    pub bytes: f64,
    pub memory: f64,
    pub refusals: u32,
}

/// Whose cookie sent the move on each version of each match, and when.
type SentMoves<'a> = HashMap<(String, u32), (&'a str, Instant)>;

pub struct Hall<'a> {
    pub site: &'a Site,
    pub path: &'a str,
    pub present: Cell<usize>,
    pub started: Cell<Instant>,
    pub figures: RefCell<Figures>,
    traffic: Rc<Traffic>,
    sent: RefCell<SentMoves<'a>>,
}

impl<'a> Hall<'a> {
    pub async fn connect(&self) -> Connection {
        let mut connection = Connection::to(self.site).await;
        (connection.gzip, connection.traffic) = (true, Some(Rc::clone(&self.traffic)));
        connection
    }

    /// Waits as a player does, and notes that the move is then sent.
    pub async fn think(&self, me: &'a str, game: &str, version: u32) {
        sleep(Duration::from_millis(random_range(THINKING_MS))).await;
        self.sent.borrow_mut().insert((game.into(), version), (me, Instant::now()));
    }

    pub fn time_deliveries(&self, me: &str, game: &str, versions: std::ops::Range<u32>) {
        let sent = self.sent.borrow();
        let moves = versions.filter_map(|version| sent.get(&(game.into(), version)));
        let theirs = moves.filter(|(mover, _)| *mover != me);
        let times = theirs.map(|(_, sent_at)| milliseconds_since(*sent_at));
        self.figures.borrow_mut().deliveries.extend(times);
    }
}

/// Gives each guest's cookies.
pub async fn let_guests_in(site: &Site, tournament: &Tournament, players: usize) -> Vec<String> {
    let doors = join_all((0..4).map(async |door| {
        let (phone, mut cookies) = (site.visitor(), Vec::new());
        for number in (door..players).step_by(4) {
            phone.cookies.lock().unwrap().clear();
            let form = [("username", &*format!("guest{number}"))];
            phone.post(&tournament.door, &form).await.redirects_to(&tournament.path);
            cookies.push(phone.cookie_header());
        }
        cookies
    }));
    doors.await.concat()
}

/// Gives the site too, which has stopped being played on.
pub async fn play(build: Build, db: Option<Arc<Database>>, players: usize) -> (Site, Figures) {
    let mut site = demo_site_of(build, db, 100, 1000);
    site.run().await;
    let tournament = Tournament::create(&site.admin().await, &[("move_seconds", "10")]).await;
    let (guests, host) =
        (let_guests_in(&site, &tournament, players).await, tournament.host.cookie_header());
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
        eventually("everyone is present", async || hall.present.get() == players).await;
        sleep(Duration::from_secs(2)).await;
        let before = processor_time(&site);
        hall.started.set(Instant::now());
        hall.traffic.requests.set(0);
        hall.traffic.bytes_received.set(0);
        hall.connect().await.post(&format!("{}/start", hall.path), &host, "").await;
        sleep(LENGTH).await;
        processor_time(&site) - before
    };
    let room = async {
        if build == Build::Current {
            tokio::join!(
                join_all(guests.iter().map(|cookie| hall.take_part(cookie))),
                hall.show_big_screen(&host)
            );
        } else {
            let phones = guests.iter().map(|cookie| released_phone::take_part(&hall, cookie));
            tokio::join!(join_all(phones), released_phone::show_big_screen(&hall, &host));
        }
    };
    let (memory, processor_ms) = peak_memory(&site, async {
        tokio::select! { used = hosting => used, () = room => unreachable!() }
    })
    .await;
    let moves = hall.sent.borrow().len() as f64;
    let figures = Figures {
        moves_a_second: moves / LENGTH.as_secs_f64(),
        processor_ms: processor_ms / moves,
        requests: f64::from(hall.traffic.requests.get()) / moves,
        bytes: hall.traffic.bytes_received.get() as f64 / moves,
        memory,
        refusals: hall.traffic.refusals.get(),
        ..hall.figures.take()
    };
    (site, figures)
}
