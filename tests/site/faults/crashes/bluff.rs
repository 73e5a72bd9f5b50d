//! Bluff matches, both between friends and in a tournament.

use std::{cell::RefCell, collections::HashMap, time::Duration};

use serde_json::Value;

use crate::support::{Client, hand};

/// Quicker players would finish each game at once, and most kills would find them waiting.
const TOURNAMENT_PAUSE: Duration = Duration::from_millis(100);

struct Move {
    version: i64,
    card: String,
    rule: &'static str,
}

#[derive(Default)]
pub struct Seen {
    /// Each match that was dealt, with one of its players and its moves.
    matches: HashMap<String, (Client, Vec<Move>)>,
    /// Each entrant, with the tournament's path and the last standing that they were shown.
    standings: HashMap<i64, (Client, String, Value)>,
}

pub async fn play_pair(pair: &[Client], seen: &RefCell<Seen>) -> reqwest::Result<()> {
    loop {
        // A rematch takes up whatever the last crash has left open.
        let mut game = String::new();
        for (me, other) in [(&pair[0], &pair[1]), (&pair[1], &pair[0])] {
            let form = [("opponent", &*other.id.to_string()), ("rematch", "on")];
            game = me.try_post("/bluff/new", &form).await?.location().into();
        }
        while move_once(pair, &game, seen).await? {}
    }
}

pub async fn take_part(me: &Client, path: &str, seen: &RefCell<Seen>) -> reqwest::Result<()> {
    loop {
        let status = me.try_get(&format!("{path}/status")).await?.json();
        seen.borrow_mut().standings.insert(me.id, (me.clone(), path.into(), status["me"].clone()));
        if let Some(game) = status["my_game"].as_str() {
            move_once(std::slice::from_ref(me), game, seen).await?;
        }
        tokio::time::sleep(TOURNAMENT_PAUSE).await;
    }
}

/// Returns whether it was the turn of one of these players.
async fn move_once(players: &[Client], game: &str, seen: &RefCell<Seen>) -> reqwest::Result<bool> {
    let status = players[0].try_get(&format!("{game}/status")).await?.json();
    seen.borrow_mut()
        .matches
        .entry(game.into())
        .or_insert_with(|| (players[0].clone(), Vec::new()));
    let Some(mover) = players.iter().find(|player| status["turn"] == player.id) else {
        return Ok(false);
    };
    let (version, card) = (status["version"].as_i64().unwrap(), hand(&status, mover.id).remove(0));
    let rule = if rand::random() { "HIGH" } else { "LOW" };
    let form = [("version", &*version.to_string()), ("card", &card), ("rule", rule)];
    let answer = mover.try_post(&format!("{game}/move"), &form).await?;
    // A notice in a cookie says that the move came too late.
    if answer.redirects_to(game).header("set-cookie").is_empty() {
        seen.borrow_mut().matches.get_mut(game).unwrap().1.push(Move { version, card, rule });
    }
    Ok(true)
}

impl Seen {
    pub fn moves(&self) -> usize {
        self.matches.values().map(|(_, moves)| moves.len()).sum()
    }

    pub async fn verify(&self) {
        for (game, (player, moves)) in &self.matches {
            let status = player.status(game).await;
            assert!(status["status"] == "PLAYING" || status["status"] == "FINISHED", "{status}");
            moves.iter().for_each(|played| played.assert_is_in(&status));
        }
        for (entrant, path, before) in self.standings.values() {
            let after = &entrant.status(path).await["me"];
            for total in ["games", "points"] {
                assert!(after[total].as_i64() >= before[total].as_i64(), "{before} became {after}");
            }
        }
    }
}

impl Move {
    /// The deal is version 1, and each round then adds two.
    fn assert_is_in(&self, status: &Value) {
        let round = &status["rounds"][(self.version as usize - 1) / 2];
        let is_attack = self.version % 2 == 1;
        let card = match (is_attack, round.is_null()) {
            (true, true) => &status["shown"],
            (true, false) => &round["attacker_card"],
            (false, _) => &round["defender_card"],
        };
        assert!(status["version"].as_i64() > Some(self.version), "{status}");
        assert_eq!(card.to_string(), self.card, "version {} of {status}", self.version);
        assert!(!is_attack || round.is_null() || round["rule"] == self.rule, "{status}");
    }
}
