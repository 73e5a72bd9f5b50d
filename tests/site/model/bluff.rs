//! The model of the bluff match.

use rand::{RngExt, rngs::StdRng};
use serde_json::{Value, json};

use super::Model;
use crate::support::hand;

/// Each pair of values is the challenger's, and then the opponent's.
pub struct Match {
    path: String,
    pub players: [usize; 2],
    pub status: &'static str,
    hands: [Vec<i64>; 2],
    totals: [i64; 2],
    /// The side that is to accept or to move.
    turn: usize,
    /// The card on the table, and whether high wins.
    attack: Option<(i64, bool)>,
    winner: Option<usize>,
    /// The deal decides in which round, but the seed alone decides whether any match is.
    pub is_decided_by_cards: bool,
}

impl Match {
    pub fn has(&self, player: usize) -> bool {
        self.players.contains(&player)
    }

    fn is_open(&self) -> bool {
        ["WAITING", "PLAYING"].contains(&self.status)
    }

    pub fn leave(&mut self, player: usize) {
        let side = usize::from(self.players[1] == player);
        match self.status {
            "WAITING" => self.status = ["CANCELLED", "DECLINED"][side],
            _ => (self.status, self.winner) = ("FINISHED", Some(1 - side)),
        }
    }

    fn play(&mut self, card: i64, high: bool) {
        let side = self.turn;
        self.hands[side].retain(|held| *held != card);
        let Some((shown, high)) = self.attack.take() else {
            (self.attack, self.turn) = (Some((card, high)), 1 - side);
            return;
        };
        let sign = if (card > shown) == high { 1 } else { -1 };
        self.totals[side] += sign * card;
        self.totals[1 - side] -= sign * shown;
        let lead = self.totals[0] - self.totals[1];
        let swing: i64 = self.hands.iter().flat_map(|hand| &hand[1..]).sum();
        if swing == 0 || lead.abs() > swing {
            (self.status, self.winner) = ("FINISHED", (lead != 0).then_some(usize::from(lead < 0)));
            self.is_decided_by_cards = true;
        }
    }
}

fn id(player: usize) -> i64 {
    player as i64 + 2
}

impl Model {
    pub(super) fn open_matches(&mut self) -> impl Iterator<Item = &mut Match> {
        self.matches.iter_mut().filter(|game| game.is_open())
    }

    pub(super) async fn challenge(&mut self, player: usize, other: usize) {
        let allowed = self.may_challenge(player, other);
        let form = [("opponent", &*id(other).to_string())];
        let page = self.players[player].client.post("/bluff/new", &form).await;
        if page.is(if allowed { 303 } else { 422 }).status == 303 {
            self.matches.push(Match {
                path: page.location().into(),
                players: [player, other],
                status: "WAITING",
                hands: Default::default(),
                totals: [0, 0],
                turn: 1,
                attack: None,
                winner: None,
                is_decided_by_cards: false,
            });
        }
    }

    /// Mostly the next step of one of the oldest open matches, and sometimes a way out of it.
    pub(super) async fn act_in_match(&mut self, rng: &mut StdRng) {
        // The same numbers are drawn whatever was dealt, so that the seed fixes all other moves.
        let (roll, pick, high) = (rng.random_range(0..40), rng.random_range(0..60), rng.random());
        let open = self.matches.iter_mut().filter(|game| game.is_open());
        let Some(game) = open.take(rng.random_range(1..=3)).last() else { return };
        let (player, waiting) = (game.players[game.turn], game.status == "WAITING");
        let client = &self.players[player].client;
        match roll {
            0..2 => {
                client.end(&game.path, if waiting { "decline" } else { "resign" }).await.is(303);
                game.leave(player);
            }
            2..4 => {
                let id = game.path.trim_start_matches("/bluff/");
                self.site
                    .db
                    .execute(format!("UPDATE matches SET deadline = 1 WHERE id = {id}"))
                    .await;
                client.get(&game.path).await.is(200);
                if waiting { game.status = "EXPIRED" } else { game.leave(player) }
            }
            _ if waiting => {
                client.end(&game.path, "accept").await.is(303);
                let status = client.status(&game.path).await;
                let cards =
                    |player| hand(&status, id(player)).iter().map(|c| c.parse().unwrap()).collect();
                (game.status, game.hands) = ("PLAYING", game.players.map(cards));
            }
            _ => {
                let card = game.hands[game.turn][pick % game.hands[game.turn].len()];
                let rule = if high { "HIGH" } else { "LOW" };
                client.send_move(&game.path, &card.to_string(), rule).await.is(303);
                game.play(card, high);
            }
        }
    }

    /// Compares a player's export with the model. Gives the number of matches that wait for them.
    pub(super) fn compare_matches(&self, player: usize, export: &Value) -> usize {
        let mine: Vec<_> = self.matches.iter().rev().filter(|game| game.has(player)).collect();
        let exported = export["bluff_matches"].as_array().unwrap();
        assert_eq!(exported.len(), mine.len());
        for (game, exported) in mine.iter().zip(exported) {
            let play = &exported["play"];
            let total = |player| play["totals"][id(player).to_string()].as_i64().unwrap_or(0);
            assert_eq!(
                (&play["status"], game.players.map(total)),
                (&json!(game.status), game.totals)
            );
            assert_eq!(play["winner"], json!(game.winner.map(|side| id(game.players[side]))));
        }
        let won = |game: &&&Match| game.winner.is_some_and(|side| game.players[side] == player);
        // A match that ended before a whole round gains its winner nothing.
        let had_a_round = |game: &&&Match| game.hands.iter().all(|hand| hand.len() < 5);
        let wins = export["account"]["bluff_rating"]["wins"].as_u64().unwrap_or(0);
        assert_eq!(wins as usize, mine.iter().filter(won).filter(had_a_round).count());
        mine.iter().filter(|game| game.is_open() && game.players[game.turn] == player).count()
    }
}
