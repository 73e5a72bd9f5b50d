//! What the pages of the release send during a tournament. Each fetches itself after a poll.

use std::time::{Duration, Instant};

use tokio::time::sleep;

use super::hall::{Hall, SHORTEST_ROUND};
use crate::{
    bluff::Table,
    http::{Connection, Reply},
    rates::milliseconds_since,
};

/// After this long, a result gives way to the tournament's page.
const RESULT_SHOWN: Duration = Duration::from_secs(4);

pub async fn show_big_screen(hall: &Hall<'_>, cookie: &str) {
    let (mut connection, mut version) = (Connection::to(hall.site).await, String::new());
    connection.gzip = true;
    loop {
        let shortest = sleep(SHORTEST_ROUND);
        let poll = format!("{}/status?since={version}&wait=20&watching=1", hall.path);
        version = Reply(&connection.get(&poll, cookie).await.unzipped()).number("version");
        connection.get(&format!("{}/screen", hall.path), cookie).await;
        shortest.await;
    }
}

pub async fn take_part<'a>(hall: &Hall<'a>, cookie: &'a str) {
    let (mut pages, mut polls) = (hall.connect().await, hall.connect().await);
    polls.get(&format!("{}/status", hall.path), cookie).await;
    hall.present.set(hall.present.get() + 1);
    let mut game = next_game(hall, &mut polls, cookie, Duration::ZERO).await;
    hall.figures.borrow_mut().first_pairings.push(milliseconds_since(hall.started.get()));
    loop {
        play(hall, &mut pages, &mut polls, cookie, &game).await;
        game = next_game(hall, &mut polls, cookie, RESULT_SHOWN).await;
    }
}

/// After `page_after`, each answer without a game also fetches the tournament's page.
async fn next_game(
    hall: &Hall<'_>,
    polls: &mut Connection,
    cookie: &str,
    page_after: Duration,
) -> String {
    let (began, mut version) = (Instant::now(), String::new());
    loop {
        let shortest = sleep(SHORTEST_ROUND);
        let poll = format!("{}/status?since={version}&wait=20", hall.path);
        let status = polls.get(&poll, cookie).await.unzipped();
        if let Some(game) = Reply(&status).find("\"my_game\":\"", '"') {
            return game;
        }
        version = Reply(&status).number("version");
        if began.elapsed() >= page_after {
            polls.get(hall.path, cookie).await;
        }
        shortest.await;
    }
}

/// The page holds a poll for news, and fetches itself unless its own move's answer shows that news.
async fn play<'a>(
    hall: &Hall<'a>,
    pages: &mut Connection,
    polls: &mut Connection,
    cookie: &'a str,
    game: &str,
) {
    let news_in = |page: &[u8]| Reply(page).find("data-news=\"", '"').unwrap();
    let mut page = pages.get(game, cookie).await.unzipped();
    let (mut table, mut news) = (Table::read(&Reply(&page)), news_in(&page));
    pages.get(&format!("{}/status", hall.path), cookie).await;
    while !table.is_over {
        polls.send("GET", &format!("/games/news?since={news}&wait=25"), cookie, "").await;
        if let Some(form) = &table.form {
            let form = format!("{form}&form_id={}", Reply(&page).form_id());
            hall.think(cookie, game, table.version).await;
            pages.post(&format!("{game}/move"), cookie, &form).await;
            page = pages.get(game, cookie).await.unzipped();
        }
        news = Reply(&polls.receive("200").await.unzipped()).number("news");
        if table.form.is_none() || news_in(&page) != news {
            page = pages.get(game, cookie).await.unzipped();
        }
        let latest = Table::read(&Reply(&page));
        hall.time_deliveries(cookie, game, table.version..latest.version);
        table = latest;
    }
}
