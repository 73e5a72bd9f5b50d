//! A site with demo data and logged-in players, and the kinds of work to put on it.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use rand::{random_range, seq::IndexedRandom};

use crate::{
    bluff,
    http::Connection,
    korean,
    release::{self, Build},
    support::{Database, PASSWORD, Site},
};

pub const CONNECTIONS: usize = 32;
const LOGGED_IN: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Work {
    Lobby,
    Status,
    Detail,
    List,
    Attack,
    Board,
    Profile,
    Search,
    LastPage,
    MyPage,
    BoardGzip,
    BluffStatus,
    /// A bluff match in play.
    BluffTable,
    /// A finished bluff match, with its review.
    BluffResult,
    BluffChallenge,
    BluffBoard,
    Duel,
    SearchGivenName,
    SearchInitials,
    SearchHalfTyped,
}

#[derive(Default)]
pub struct Player {
    pub id: usize,
    pub cookie: String,
    games: Vec<String>,
    open_bluff: String,
    finished_bluff: String,
}

pub struct Stage {
    pub site: Site,
    pub players: Vec<Player>,
    size: usize,
}

/// A site with demo data, which has not started. It is on SQLite unless `db` is given.
pub fn demo_site(db: Option<Arc<Database>>, players: usize, games: usize) -> Site {
    demo_site_of(Build::Current, db, players, games)
}

pub fn demo_site_of(build: Build, db: Option<Arc<Database>>, players: usize, games: usize) -> Site {
    let mut site = Site::on(db, &[("RATE_LIMITS", "off")]);
    if build == Build::Released {
        site.executable = release::binary();
    }
    let (players, games) = (players.to_string(), games.to_string());
    site.manage(&["demo", "--players", &players, "--games", &games, "--password", PASSWORD]);
    site
}

/// A new PostgreSQL database, if the benchmark runs on PostgreSQL.
pub async fn chosen_database() -> Option<Arc<Database>> {
    Database::postgres().await.map(Arc::new)
}

/// Logs in the demo's players with these ids.
pub async fn log_in(site: &Site, ids: impl IntoIterator<Item = usize>) -> Vec<Player> {
    let mut players = Vec::new();
    for id in ids {
        let client = site.visitor();
        client.log_in(&format!("player{id}"), PASSWORD).await.is(303);
        // The first visit deals a hand.
        client.get("/games/attack").await.is(200);
        let mut games = client.get("/games").await.attributes(".game-link", "href");
        games.retain(|game| game.starts_with("/games/"));
        players.push(Player { id, cookie: client.cookie_header(), games, ..Player::default() });
    }
    players
}

/// All seven requests of a duel, with the hidden fields that its pages have.
pub async fn duel(connection: &mut Connection, me: &Player, defender: &Player) {
    let page = connection.get("/games/attack", &me.cookie).await;
    let (hand, card) = (page.find("name=\"hand\" value=\"", '"').unwrap(), page.card().unwrap());
    let form =
        format!("hand={hand}&card={card}&opponent={}&form_id={}", defender.id, page.form_id());
    let game = connection.post("/games/attack", &me.cookie, &form).await.location();
    connection.get(&game, &me.cookie).await;
    let page = connection.get(&game, &defender.cookie).await;
    let form = format!("card={}&form_id={}", page.card().unwrap(), page.form_id());
    connection.post(&format!("{game}/counter"), &defender.cookie, &form).await;
    connection.get(&game, &defender.cookie).await;
    connection.get(&game, &me.cookie).await;
}

impl Stage {
    /// A site of `size` players with ten times as many games, on SQLite.
    pub async fn new(build: Build, size: usize) -> Self {
        let mut site = demo_site_of(build, None, size, size * 10);
        site.run().await;
        let mut players = log_in(&site, (1..=size).step_by(size / LOGGED_IN).take(LOGGED_IN)).await;
        let mut connection = Connection::to(&site).await;
        // A season adds to the writes of every result.
        site.manage(&["admin", "grant", "player1"]);
        connection.post("/admin/seasons", &players[0].cookie, "name=Spring").await;
        for pair in players.chunks_mut(2) {
            let finished = bluff::play_match(&mut connection, pair).await;
            let open = bluff::deal(&mut connection, pair).await;
            for player in pair {
                (player.finished_bluff, player.open_bluff) = (finished.clone(), open.clone());
            }
        }
        Self { site, players, size }
    }

    /// How many times a second the work gets done.
    pub async fn rate(&self, work: Work, duration: Duration) -> f64 {
        let started = Instant::now();
        let lanes = self.players.chunks(LOGGED_IN / CONNECTIONS);
        let counts = join_all(lanes.map(async |own| {
            let mut connection = Connection::to(&self.site).await;
            connection.gzip = work == Work::BoardGzip;
            let mut count = 0;
            while started.elapsed() < duration {
                // A connection has players of its own, so no two play the same hand.
                self.once(work, &mut connection, &own[count % own.len()]).await;
                count += 1;
            }
            count
        }));
        counts.await.iter().sum::<usize>() as f64 / started.elapsed().as_secs_f64()
    }

    async fn once(&self, work: Work, connection: &mut Connection, me: &Player) {
        let game = || me.games.choose(&mut rand::rng()).unwrap();
        let path = match work {
            Work::Lobby => "/".into(),
            Work::Status => format!("{}/status", game()),
            Work::Detail => game().clone(),
            Work::List => "/games".into(),
            Work::Attack => "/games/attack".into(),
            Work::Board | Work::BoardGzip => "/rankings".into(),
            Work::BluffStatus => format!("{}/status", me.open_bluff),
            Work::BluffTable => me.open_bluff.clone(),
            Work::BluffResult => me.finished_bluff.clone(),
            Work::BluffChallenge => "/bluff/new".into(),
            Work::BluffBoard => "/rankings/bluff".into(),
            Work::Profile => format!("/players/{}", random_range(1..=self.size)),
            // A prefix that has a full page of matches on either site.
            Work::Search => format!("/games/attack?q=player{}", random_range(1..self.size / 10)),
            Work::LastPage => format!("/rankings?page={}", self.size / 20),
            Work::MyPage => "/rankings/me".into(),
            Work::SearchGivenName | Work::SearchInitials | Work::SearchHalfTyped => {
                korean::search_path(work)
            }
            Work::Duel => return duel(connection, me, self.any_defender(me)).await,
        };
        connection.get(&path, &me.cookie).await;
    }

    fn any_defender(&self, me: &Player) -> &Player {
        let mut others = std::iter::repeat_with(|| &self.players[random_range(0..LOGGED_IN)]);
        others.find(|other| other.id != me.id).unwrap()
    }
}
