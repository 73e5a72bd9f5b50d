//! What this build's pages send during a tournament.

use std::time::{Duration, Instant};

use tokio::time::sleep;

use super::hall::{Hall, SHORTEST_ROUND};
use crate::{
    bluff::Table,
    http::Connection,
    phone::{LivePage, Phone},
    rates::milliseconds_since,
};

/// A result stays for the longer time, unless the next game has begun.
const RESULT_SHOWN: [Duration; 2] = [Duration::from_millis(2200), Duration::from_secs(4)];

impl<'a> Hall<'a> {
    pub async fn show_big_screen(&self, cookie: &str) {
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

    pub async fn take_part(&self, cookie: &'a str) {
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
                self.think(phone.cookie, game, table.version).await;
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
}
