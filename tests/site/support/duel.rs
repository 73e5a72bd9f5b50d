//! The moves of a duel, made through its pages. A game is known by its path.

use super::{Client, Page};

impl Page {
    pub fn cards(&self) -> Vec<String> {
        self.attributes("[name=card]", "value")
    }
}

impl Client {
    /// Sends the attack form with its lowest card.
    pub async fn try_attack(&self, opponent: &str) -> Page {
        let page = self.get("/games/attack").await;
        let form =
            [("hand", &*page.field("hand")), ("card", &page.cards()[0]), ("opponent", opponent)];
        self.post("/games/attack", &form).await
    }

    pub async fn attack(&self, opponent: &Client) -> String {
        self.try_attack(&opponent.id.to_string()).await.location().into()
    }

    /// Gives the game's path, and the link's.
    pub async fn make_link(&self) -> (String, String) {
        let game = self.try_attack("link").await.location().to_owned();
        let address = self.get(&game).await.attribute(".share input", "value");
        (game, url::Url::parse(&address).unwrap().path().into())
    }

    pub async fn play(&self, game: &str, card: &str) -> Page {
        self.post(&format!("{game}/counter"), &[("card", card)]).await
    }

    /// Counters with the highest card.
    pub async fn counter(&self, game: &str) -> Page {
        self.play(game, &self.get(game).await.cards()[4]).await
    }

    /// Attacks, and has the opponent counter.
    pub async fn duel(&self, opponent: &Client) -> String {
        let game = self.attack(opponent).await;
        opponent.counter(&game).await.redirects_to(&game);
        game
    }

    /// `cancel` or `decline`.
    pub async fn end(&self, game: &str, verb: &str) -> Page {
        self.post(&format!("{game}/{verb}"), &[]).await
    }

    pub async fn status(&self, game: &str) -> serde_json::Value {
        self.get(&format!("{game}/status")).await.json()
    }

    pub async fn score(&self) -> i64 {
        self.get("/").await.attribute("[data-my-score]", "data-my-score").parse().unwrap()
    }

    /// What the attacker and the defender should have gained, worked out from the game's status.
    pub async fn gains(&self, game: &str) -> (i64, i64) {
        let status = self.status(game).await;
        let card = |side: &str| status[side].as_i64();
        match card("attacker_card").zip(card("defender_card")) {
            Some((a, d)) if a != d && (a > d) == (status["rule"] == "HIGH") => (a, -d),
            Some((a, d)) if a != d => (-a, d),
            _ => (0, 0),
        }
    }
}
