//! What a finished duel tells `matches`: who won, the points, and a line for lists.

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::Duels;
use crate::{
    cards::{Card, Rule},
    db::{self, Conn, Tx, fetch_one},
    matches::{Game, Match, MatchId, Outcome, Seat},
    seed::Seed,
    web::{App, Message},
};

/// The rule, the attacker's card and the defender's. As JSON it reads `["HIGH",7,3]`.
#[derive(Serialize, Deserialize)]
struct Summary(Rule, Card, Card);

pub fn outcome(rule: Rule, attacker_card: Card, defender_card: Card) -> Outcome {
    let attacker_points = rule.points(attacker_card, defender_card);
    Outcome {
        winner: match attacker_points {
            1.. => Some(Seat::Challenger),
            0 => None,
            _ => Some(Seat::Opponent),
        },
        points: [attacker_points, rule.points(defender_card, attacker_card)],
        summary: serde_json::json!(Summary(rule, attacker_card, defender_card)).to_string(),
    }
}

#[async_trait]
impl Game for Duels {
    fn describe(&self, summary: &str, seat: Seat) -> Option<Message> {
        let Summary(rule, attacker_card, defender_card) = serde_json::from_str(summary).ok()?;
        let (mine, theirs) = seat.mine_first(attacker_card, defender_card);
        let message = match rule {
            Rule::High => Message::new("duel-summary-high"),
            Rule::Low => Message::new("duel-summary-low"),
        };
        Some(message.with("mine", mine).with("theirs", theirs))
    }

    async fn fingerprint(&self, conn: &mut Conn, id: MatchId) -> db::Result<[u8; 32]> {
        let (seed,): (Seed,) = fetch_one!(conn, "SELECT seed FROM duels WHERE match_id = $1", id)?;
        Ok(seed.fingerprint())
    }

    async fn link_accepted(&self, _: &App, _: &mut Tx, _: &Match) -> db::Result<()> {
        // The attack has fixed the defender's hand already.
        Ok(())
    }
}
