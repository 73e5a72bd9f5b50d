//! The moves of blackjack, made through a table's page.

use serde_json::json;

use super::{Client, Page, Site};

pub const CASINO: &str = "/blackjack/casino";
pub const CLASSIC: &str = "/blackjack/classic";

impl Site {
    /// Seats a player between rounds, with the ranks in `stack` as the next cards.
    pub async fn stack(&self, player: &Client, table: &str, balance: i64, stack: &str) {
        let (id, table) = (player.id, table.trim_start_matches("/blackjack/"));
        // The next card is the last, and the filler keeps the shoe from being reshuffled.
        let top: String = stack.split_whitespace().rev().map(|rank| format!(" {rank}S")).collect();
        let shoe = "2C ".repeat(52) + &top;
        let seat =
            json!({"table": table, "balance": balance, "peak": balance, "rounds": 0, "shoe": shoe});
        let sql = format!(
            "INSERT INTO blackjack_seats (player_id, table_name, version, state, last_bet)
             VALUES ({id}, '{table}', 1, '{seat}', 10)
             ON CONFLICT (player_id, table_name) DO UPDATE SET state = excluded.state"
        );
        self.db.execute(sql).await;
    }
}

impl Client {
    /// Sends the form on `page`. A word of lower-case letters is an action, and the rest are bets.
    pub async fn press(&self, page: &Page, input: &str) -> Page {
        let is_action = !input.is_empty() && input.chars().all(|c| matches!(c, 'a'..='z' | '_'));
        let (action, bet) = if is_action { (input, "") } else { ("bet", input) };
        let form = [("version", &*page.field("version")), ("action", action), ("bet", bet)];
        self.post(&page.attribute("#controls", "action"), &form).await
    }

    /// Opens a table, presses each word of `script`, and gives the page that this leads to.
    pub async fn sit(&self, table: &str, script: &str) -> Page {
        let mut page = self.get(table).await;
        for input in script.split_whitespace() {
            page = self.follow(&self.press(&page, input).await).await;
        }
        page
    }
}

impl Page {
    pub fn balance(&self) -> i64 {
        self.attribute("[data-balance]", "data-balance").parse().unwrap()
    }

    pub fn moves(&self) -> Vec<String> {
        self.attributes("[name=action]", "value")
    }

    /// The ranks within `part`, with `?` for a card that lies face down.
    pub fn ranks(&self, part: &str) -> String {
        let cards = self.attributes(&format!("{part} [data-card]"), "data-card");
        let ranks = cards.iter().map(|card| card.split_once(' ').map_or("?", |(rank, _)| rank));
        ranks.collect::<Vec<_>>().join(" ")
    }

    /// Everything that a move can change.
    pub fn position(&self) -> (String, String, i64) {
        (self.field("version"), self.ranks(".felt"), self.balance())
    }
}
