//! Playing a bluff match from its page.

use crate::{
    http::{Connection, Reply},
    work::Player,
};

/// What a player reads from the page of a match.
pub struct Table {
    pub version: u32,
    pub is_over: bool,
    /// The form of a move, if it is this player's turn.
    pub form: Option<String>,
}

impl Table {
    pub fn read(page: &Reply) -> Self {
        let version = page.find("data-version=\"", '"').unwrap().parse().unwrap();
        let rule = if rand::random() { "HIGH" } else { "LOW" };
        Self {
            version,
            is_over: page.find("data-status=\"", '"').unwrap() != "PLAYING",
            form: page.card().map(|card| format!("version={version}&card={card}&rule={rule}")),
        }
    }
}

/// The first of the pair challenges, and the second accepts. Gives the match's path.
pub async fn deal(connection: &mut Connection, pair: &[Player]) -> String {
    let form = format!("opponent={}", pair[1].id);
    let game = connection.post("/bluff/new", &pair[0].cookie, &form).await.location();
    connection.post(&format!("{game}/accept"), &pair[1].cookie, "").await;
    game
}

/// Deals and plays to the end. The connection's `post_times` are then those of the moves.
pub async fn play_match(connection: &mut Connection, pair: &[Player]) -> String {
    let game = deal(connection, pair).await;
    connection.post_times.clear();
    for player in pair.iter().cycle() {
        let table = Table::read(&connection.get(&game, &player.cookie).await);
        if let Some(form) = table.form {
            connection.post(&format!("{game}/move"), &player.cookie, &form).await;
        } else if table.is_over {
            break;
        }
    }
    game
}
