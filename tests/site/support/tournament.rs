//! A tournament with its host, and one on a clock that the test moves a step at a time.

use std::ops::Deref;

use cardduel::internal::Clock;
use serde_json::Value;

use super::{Client, Page, Site, eventually};

pub struct Tournament {
    pub host: Client,
    pub path: String,
    /// The path that the QR code leads to.
    pub door: String,
}

impl Tournament {
    /// A long bluff tournament with guests and no final, unless `fields` say otherwise.
    pub async fn create(host: &Client, fields: &[(&str, &str)]) -> Self {
        let usual =
            [("name", "Club night"), ("minutes", "60"), ("move_seconds", "120"), ("final", "0")];
        let form = [&usual, &[("game", "bluff"), ("guests", "on")][..], fields].concat();
        let path = host.post("/tournaments", &form).await.location().to_owned();
        let door = format!("/join/{}", host.status(&path).await["code"].as_str().unwrap());
        Self { host: host.clone(), path, door }
    }

    pub async fn guest(&self, site: &Site, nickname: &str) -> Client {
        let mut guest = site.visitor();
        guest.post(&self.door, &[("username", nickname)]).await.redirects_to(&self.path);
        guest.id = guest.status(&self.path).await["me"]["player"].as_i64().unwrap();
        guest
    }

    pub async fn enter(&self, member: &Client) {
        member.post(&self.door, &[]).await.redirects_to(&self.path);
    }

    /// Presses one of the host's buttons, and gives the page that it leads to.
    pub async fn press(&self, verb: &str) -> Page {
        self.host.follow(&self.host.end(&self.path, verb).await).await
    }

    pub async fn state(&self) -> Value {
        self.host.status(&self.path).await
    }

    /// Asking also makes the player present.
    pub async fn game_of(&self, player: &Client) -> Option<String> {
        player.status(&self.path).await["my_game"].as_str().map(String::from)
    }
}

pub struct Night {
    pub site: Site,
    pub clock: Clock,
    pub tournament: Tournament,
}

impl Deref for Night {
    type Target = Tournament;

    fn deref(&self) -> &Tournament {
        &self.tournament
    }
}

impl Night {
    pub async fn new(fields: &[(&str, &str)]) -> Self {
        let (site, clock) = Site::start_with_clock(&[]).await;
        let tournament = Tournament::create(&site.admin().await, fields).await;
        Self { site, clock, tournament }
    }

    pub async fn guests<const N: usize>(&self, nicknames: [&str; N]) -> [Client; N] {
        let mut guests = Vec::new();
        for nickname in nicknames {
            guests.push(self.guest(&self.site, nickname).await);
        }
        guests.try_into().ok().unwrap()
    }

    /// Lets at least one second pass, and waits for its step.
    pub async fn step(&self) {
        self.clock.advance(1);
        let sql = format!(
            "SELECT count(*) FROM tournaments WHERE status IN ('RUNNING', 'FINAL') AND NOT held AND stepped_at < {}",
            self.clock.site_now().0
        );
        eventually("the step is taken", async || self.site.db.number(&sql).await == 0).await;
    }

    /// Fails unless `found` gives something within this many steps.
    pub async fn within<T>(&self, steps: u32, mut found: impl AsyncFnMut() -> Option<T>) -> T {
        for _ in 0..steps {
            if let Some(found) = found().await {
                return found;
            }
            self.step().await;
        }
        found().await.unwrap_or_else(|| panic!("it did not happen within {steps} steps"))
    }

    /// Keeps these players present until the first of them has a game.
    pub async fn next_game(&self, steps: u32, players: &[&Client]) -> String {
        self.within(steps, async || {
            for other in &players[1..] {
                self.game_of(other).await;
            }
            self.game_of(players[0]).await
        })
        .await
    }

    /// Starts the night, lets everyone play one game, and ends the arena. The players stay on a break.
    pub async fn play_one_round(&self, players: &[&Client]) {
        self.press("start").await;
        self.next_game(3, players).await;
        self.press("end").await;
        for player in players {
            player.end(&self.path, "pause").await.is(303);
        }
        for player in players {
            if let Some(game) = self.game_of(player).await {
                resign_after_a_move(players, &game, player).await;
            }
        }
    }

    /// Plays a short arena, and gives everyone in the order of their seeds.
    pub async fn reach_final<'a, const N: usize>(
        &self,
        mut players: [&'a Client; N],
    ) -> [&'a Client; N] {
        self.play_one_round(&players).await;
        let state = self.until_phase(3, "FINAL").await;
        let standings = state["standings"].as_array().unwrap();
        players.sort_by_key(|player| standings.iter().position(|row| row["player"] == player.id));
        players
    }

    pub async fn resume(&self, players: &[&Client]) {
        for player in players {
            player.end(&self.path, "resume").await.is(303);
        }
    }

    pub async fn until_phase(&self, steps: u32, phase: &str) -> Value {
        self.within(steps, async || {
            Some(self.state().await).filter(|state| state["status"] == phase)
        })
        .await
    }
}

/// Plays until the loser has made a move, and then resigns for them, which counts for both.
pub async fn resign_after_a_move(players: &[&Client], game: &str, loser: &Client) {
    loop {
        let turn = loser.status(game).await["turn"].clone();
        players.iter().find(|player| turn == player.id).unwrap().move_lowest(game).await;
        if turn == loser.id {
            loser.end(game, "resign").await.is(303);
            return;
        }
    }
}
