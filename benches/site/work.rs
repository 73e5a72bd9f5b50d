//! A site with demo data and logged-in players, and the kinds of work to put on it.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use rand::{random_range, seq::IndexedRandom};

use crate::{
    http::Connection,
    korean,
    support::{Database, PASSWORD, Site},
};

pub const CONNECTIONS: usize = 32;
const LOGGED_IN: usize = 256;
/// Only the first players are attacked, which leaves the rest free to hold quiet polls.
pub const DUELLISTS: usize = LOGGED_IN / 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Work {
    Healthz,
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
    Duel,
    /// A duel whose forms carry a `form_id`, as a browser's do.
    BrowserDuel,
    SearchGivenName,
    SearchInitials,
    SearchHalfTyped,
}

pub struct Player {
    pub id: usize,
    pub cookie: String,
    games: Vec<String>,
}

pub struct Stage {
    pub nodes: Vec<Site>,
    pub players: Vec<Player>,
    size: usize,
}

impl Stage {
    /// A site of `size` players with ten times as many games, on SQLite unless `db` is given.
    pub async fn new(size: usize, db: Option<Arc<Database>>) -> Self {
        let mut site = Site::on(db, &[("RATE_LIMITS", "off")]);
        let (players, games, started) = (size.to_string(), (size * 10).to_string(), Instant::now());
        site.manage(&["demo", "--players", &players, "--games", &games, "--password", PASSWORD]);
        let seconds = started.elapsed().as_secs_f64();
        site.run().await;
        let idle = site.memory_kib("VmRSS") / 1024;
        println!(
            "{size} players: demo took {seconds:.1} s, and the idle site holds {idle} MiB in all."
        );

        let mut players = Vec::new();
        for id in (1..=size).step_by(size / LOGGED_IN).take(LOGGED_IN) {
            let client = site.visitor();
            client.log_in(&format!("player{id}"), PASSWORD).await.is(303);
            client.get("/games/attack").await.is(200);
            let games = client.get("/games").await.attributes(".game-link", "href");
            players.push(Player { id, cookie: client.cookie_header(), games });
        }
        Self { nodes: vec![site], players, size }
    }

    pub async fn add_node(&mut self) {
        let mut node = Site::on(Some(Arc::clone(&self.nodes[0].db)), &[("RATE_LIMITS", "off")]);
        node.run().await;
        self.nodes.push(node);
    }

    /// How many times a second the work gets done.
    pub async fn rate(&self, work: Work, duration: Duration) -> f64 {
        let started = Instant::now();
        let lanes = self.players.chunks(LOGGED_IN / CONNECTIONS).zip(self.nodes.iter().cycle());
        let counts = join_all(lanes.map(async |(own, node)| {
            let mut connection = Connection::to(node).await;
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

    pub async fn once(&self, work: Work, connection: &mut Connection, me: &Player) {
        let game = || me.games.choose(&mut rand::rng()).unwrap();
        let path = match work {
            Work::Healthz => "/healthz".into(),
            Work::Status => format!("{}/status", game()),
            Work::Detail => game().clone(),
            Work::List => "/games".into(),
            Work::Attack => "/games/attack".into(),
            Work::Board | Work::BoardGzip => "/rankings".into(),
            Work::Profile => format!("/players/{}", random_range(1..=self.size)),
            // A prefix that has a full page of matches on either site.
            Work::Search => format!("/games/attack?q=player{}", random_range(1..self.size / 10)),
            Work::LastPage => format!("/rankings?page={}", self.size / 20),
            Work::MyPage => "/rankings/me".into(),
            Work::SearchGivenName | Work::SearchInitials | Work::SearchHalfTyped => {
                korean::search_path(work)
            }
            Work::Duel | Work::BrowserDuel => {
                connection.form_ids = work == Work::BrowserDuel;
                let (game, defender, form) = self.start_duel(connection, me).await;
                connection.post(&format!("{game}/counter"), &defender.cookie, &form).await;
                connection.get(&game, &defender.cookie).await;
                game
            }
        };
        connection.get(&path, if work == Work::Healthz { "" } else { &me.cookie }).await;
    }

    /// Goes as far as the counter. Gives the game, its defender and the form that they would send.
    pub async fn start_duel(
        &self,
        connection: &mut Connection,
        me: &Player,
    ) -> (String, &Player, String) {
        let mut others = std::iter::repeat_with(|| &self.players[random_range(0..DUELLISTS)]);
        let defender = others.find(|other| other.id != me.id).unwrap();
        let page = connection.get("/games/attack", &me.cookie).await;
        let hand = page.find("name=\"hand\" value=\"", '"').unwrap();
        let form = format!("hand={hand}&card={}&opponent={}", page.card(), defender.id);
        let game = connection
            .post("/games/attack", &me.cookie, &form)
            .await
            .find("location: ", '\r')
            .unwrap();
        connection.get(&game, &me.cookie).await;
        let card = connection.get(&game, &defender.cookie).await.card();
        (game, defender, format!("card={card}"))
    }
}
