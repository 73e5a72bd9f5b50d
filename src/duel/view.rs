//! What a player may see of a duel.
//!
//! The rule, the seed and the other side's cards are only in [`Stage::Finished`], so no template,
//! poll or export can leak them from any other stage.

use super::store::Duel;
use crate::{
    cards::{Card, Hand, Rule},
    clock::SiteTime,
    matches::{MatchView, Seat, Status},
    player::PlayerId,
};

pub struct DuelView {
    pub match_: MatchView,
    pub commitment: Commitment,
    pub stage: Stage,
}

/// The hashes, in hexadecimal, that keep the server from changing a duel while it waits.
pub struct Commitment {
    pub fingerprint: String,
    pub seal: String,
}

pub enum Stage {
    /// The attacker waits for the counter.
    Waiting {
        my_card: Card,
    },
    MyTurn {
        hand: Hand,
    },
    Finished(Receipt),
    /// Cancelled, declined or expired.
    Unplayed,
}

/// What it takes, with the [`Commitment`], to check a finished duel.
pub struct Receipt {
    pub seed: String,
    pub salt: String,
    pub rule: Rule,
    pub attacker_hand: Hand,
    pub attacker_card: Card,
    pub defender_hand: Hand,
    pub defender_card: Card,
}

impl Receipt {
    /// The card that the player in `seat` played, and then the other's.
    pub fn cards(&self, seat: Seat) -> (Card, Card) {
        seat.mine_first(self.attacker_card, self.defender_card)
    }
}

impl DuelView {
    pub fn new(duel: &Duel, player: PlayerId, now: SiteTime) -> Self {
        let match_ = MatchView::new(&duel.match_, player, now);
        let stage = match (match_.status, match_.seat, duel.defender_card) {
            (Status::Waiting | Status::Playing, Seat::Challenger, _) => {
                Stage::Waiting { my_card: duel.attacker_card }
            }
            (Status::Waiting | Status::Playing, Seat::Opponent, _) => {
                Stage::MyTurn { hand: duel.defender_hand }
            }
            (Status::Finished, _, Some(defender_card)) => Stage::Finished(Receipt {
                seed: hex::encode(duel.seed.bytes()),
                salt: duel.salt.clone(),
                rule: duel.rule,
                attacker_hand: duel.seed.attacker_hand(),
                attacker_card: duel.attacker_card,
                defender_hand: duel.defender_hand,
                defender_card,
            }),
            _ => Stage::Unplayed,
        };
        let commitment = Commitment {
            fingerprint: hex::encode(duel.seed.fingerprint()),
            seal: hex::encode(duel.seed.seal(&duel.salt, duel.attacker_card)),
        };
        Self { match_, commitment, stage }
    }
}
