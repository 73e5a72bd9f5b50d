//! What a player may see of a duel.
//!
//! The rule, the seed and the other side's cards are only in [`Stage::Finished`], so no template,
//! poll or export can leak them from any other stage.

use super::store::Duel;
use crate::{
    cards::{Card, Hand, Rule},
    clock::SiteTime,
    matches::{MatchView, Seat},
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
    /// There is none before the attack.
    pub seal: Option<String>,
}

pub enum Stage {
    /// The attacker waits for the counter, or the defender of a live duel for the attack.
    Waiting {
        my_card: Option<Card>,
    },
    MyTurn {
        hand: Hand,
    },
    Finished(Receipt),
    /// Cancelled, declined, expired or forfeited.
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
        let attack = duel.attack();
        let stage = match (&attack, duel.defender_card) {
            _ if match_.my_turn => Stage::MyTurn { hand: duel.hand_to_play() },
            _ if match_.status.is_open() => Stage::Waiting {
                my_card: attack
                    .as_ref()
                    .map(|attack| attack.card)
                    .filter(|_| match_.seat == Seat::Challenger),
            },
            (Some(attack), Some(defender_card)) if match_.result.is_some() => {
                Stage::Finished(Receipt {
                    seed: hex::encode(duel.seed.bytes()),
                    salt: attack.salt.into(),
                    rule: attack.rule,
                    attacker_hand: duel.seed.attacker_hand(),
                    attacker_card: attack.card,
                    defender_hand: attack.defender_hand,
                    defender_card,
                })
            }
            _ => Stage::Unplayed,
        };
        let commitment = Commitment {
            fingerprint: hex::encode(duel.seed.fingerprint()),
            seal: attack.map(|attack| hex::encode(duel.seed.seal(attack.salt, attack.card))),
        };
        Self { match_, commitment, stage }
    }
}
