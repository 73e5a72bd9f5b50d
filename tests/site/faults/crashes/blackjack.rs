//! Blackjack at both tables.

use std::{cell::RefCell, collections::HashMap};

use serde_json::Value;

use crate::support::{CASINO, CLASSIC, Client};

#[derive(Default)]
pub struct Seen {
    pub moves: usize,
    /// The version that each player's last move led to.
    versions: HashMap<usize, i64>,
    /// The version, cards and balance that each player's table last showed.
    positions: HashMap<usize, (String, String, i64)>,
}

fn table_of(seat: usize) -> &'static str {
    [CASINO, CLASSIC][seat % 2]
}

pub async fn play(player: &Client, seat: usize, seen: &RefCell<Seen>) -> reqwest::Result<()> {
    loop {
        let page = player.try_get(table_of(seat)).await?;
        seen.borrow_mut().positions.insert(seat, page.position());
        let (version, offered) = (page.field("version"), page.moves());
        let action = ["stand", "decline", "bet", "deal", "restart"]
            .into_iter()
            .find(|a| offered.contains(&(*a).into()));
        let form =
            [("version", &*version), ("action", action.unwrap()), ("bet", ["10", "1"][seat % 2])];
        player.try_post(table_of(seat), &form).await?.is(303);
        seen.borrow_mut().moves += 1;
        seen.borrow_mut().versions.insert(seat, version.parse::<i64>().unwrap() + 1);
    }
}

impl Seen {
    pub async fn verify(&self, players: &[Client]) {
        for (&seat, &moves) in &self.versions {
            // One more move may have been stored without its answer getting out.
            let position = players[seat].get(table_of(seat)).await.position();
            let stored: i64 = position.0.parse().unwrap();
            assert!((moves..=moves + 1).contains(&stored), "{stored} moves of {moves}");
            let shown = &self.positions[&seat];
            assert!(position.0 != shown.0 || position == *shown);
            assert_chips_add_up(&players[seat], table_of(seat)).await;
        }
    }
}

/// Each round starts from where the last one ended, or from a new start, and so does the seat.
async fn assert_chips_add_up(player: &Client, table: &str) {
    let export = player.get("/accounts/export").await.json();
    let kept = &export["blackjack"][table.trim_start_matches("/blackjack/")];
    let chips = |row: &Value, name: &str| row[name].as_i64().unwrap();
    let rounds = kept["recent_rounds"].as_array().unwrap();
    let mut starts: Vec<_> = rounds.iter().map(|r| chips(r, "balance") - chips(r, "net")).collect();
    let (seat, round) = (&kept["seat"], &kept["seat"]["round"]);
    let staked = match round["hands"].as_array() {
        Some(hands) if round["net"].is_null() => hands.iter().map(|hand| chips(hand, "bet")).sum(),
        _ => 0,
    };
    starts.insert(0, chips(seat, "balance") + staked);
    for (start, before) in starts.into_iter().zip(rounds) {
        let end = chips(before, "balance");
        assert!(start == end || (start == 1000 && end < 10), "{kept}");
    }
}
