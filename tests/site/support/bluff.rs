//! The moves of a bluff match, made through its routes. A match is known by its path.

use serde_json::Value;

use super::{Client, Page};

/// The cards that this player holds in a match's status.
pub fn hand(status: &Value, player: i64) -> Vec<String> {
    let cards = status["hands"][player.to_string()].as_array().unwrap();
    cards.iter().map(Value::to_string).collect()
}

impl Client {
    /// `opponent` is a player's id, `random`, `link` or `bot`.
    pub async fn challenge(&self, opponent: impl ToString) -> String {
        self.post("/bluff/new", &[("opponent", &opponent.to_string())]).await.location().into()
    }

    /// Challenges, and has the opponent accept. The opponent attacks first.
    pub async fn deal_with(&self, opponent: &Client) -> String {
        let game = self.challenge(opponent.id).await;
        opponent.end(&game, "accept").await.redirects_to(&game);
        game
    }

    /// Loses a new match to the opponent, by resigning after one whole round.
    pub async fn lose_to(&self, opponent: &Client) -> String {
        let game = self.deal_with(opponent).await;
        opponent.move_lowest(&game).await;
        self.move_lowest(&game).await;
        self.end(&game, "resign").await.is(303);
        game
    }

    /// Sends a move on the match's current version.
    pub async fn send_move(&self, game: &str, card: &str, rule: &str) -> Page {
        let version = self.status(game).await["version"].to_string();
        let form = [("version", &*version), ("card", card), ("rule", rule)];
        self.post(&format!("{game}/move"), &form).await
    }

    /// Plays the lowest card, and LOW if it is an attack.
    pub async fn move_lowest(&self, game: &str) {
        let card = hand(&self.status(game).await, self.id).remove(0);
        self.send_move(game, &card, "LOW").await.redirects_to(game);
    }

    /// Plays both sides, or this one against the bot, to the end. Gives the last status.
    pub async fn play_out(&self, opponent: &Client, game: &str) -> Value {
        loop {
            let status = self.status(game).await;
            if status["status"] != "PLAYING" {
                return status;
            }
            let mover = if status["turn"] == self.id { self } else { opponent };
            mover.move_lowest(game).await;
        }
    }

    /// The player's rating on their profile, if they have one.
    pub async fn rating(&self) -> Option<i64> {
        let profile = self.get(&format!("/players/{}", self.id)).await;
        profile.numbers("[data-rating]", "data-rating").pop()
    }
}
