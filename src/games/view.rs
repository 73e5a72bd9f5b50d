//! What a player or an admin may see of a game.
//!
//! The rule, the seed and the other side's cards are only in the parts that a finished game has,
//! so no template, poll or export can leak them from any other.

use serde::Serialize;

use super::{
    game::{Game, GameId, Status},
    rules::{Card, Hand, Rule},
};
use crate::{
    clock::Time,
    player::{Participant, PlayerId},
    token::Token,
    web::Message,
};

pub struct GameView {
    pub id: GameId,
    pub side: Side,
    pub me: Participant,
    pub opponent: Participant,
    /// A former player still has one.
    pub opponent_id: Option<PlayerId>,
    /// The game has ended and this player has yet to look.
    pub unseen: bool,
    pub created_at: Time,
    pub expires_at: Time,
    pub commitment: Commitment,
    pub stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Attacker,
    Defender,
}

/// The hashes that bind the server while the game waits, in hexadecimal.
pub struct Commitment {
    pub hand_id: String,
    pub seal: String,
}

pub enum Stage {
    /// The attacker waits. There is a link for as long as nobody has accepted it.
    Waiting {
        my_card: Card,
        link: Option<Token>,
    },
    MyTurn {
        hand: Hand,
    },
    Finished(Outcome),
    /// Cancelled, declined or expired.
    Unplayed(Status),
}

pub struct Outcome {
    pub rule: Rule,
    pub my_card: Card,
    pub their_card: Card,
    pub ended_at: Time,
    pub receipt: Receipt,
}

/// What it takes, with the [`Commitment`], to check a finished game.
pub struct Receipt {
    pub seed: String,
    pub salt: String,
    pub attacker_hand: Hand,
    pub attacker_card: Card,
    pub defender_hand: Hand,
    pub defender_card: Card,
}

impl Rule {
    pub fn label(self) -> Message {
        match self {
            Self::High => Message::new("rule-high"),
            Self::Low => Message::new("rule-low"),
        }
    }
}

impl Outcome {
    pub fn my_points(&self) -> i64 {
        self.rule.points(self.my_card, self.their_card)
    }

    pub fn their_points(&self) -> i64 {
        self.rule.points(self.their_card, self.my_card)
    }

    /// `win`, `loss` or `draw`.
    pub fn result(&self) -> &'static str {
        match self.my_points() {
            1.. => "win",
            0 => "draw",
            _ => "loss",
        }
    }

    pub fn verdict(&self) -> Message {
        match self.my_points() {
            1.. => Message::new("verdict-win"),
            0 => Message::new("verdict-draw"),
            _ => Message::new("verdict-loss"),
        }
    }
}

impl GameView {
    /// `player` is one of the game's two: the queries find a game only among a player's own.
    pub(super) fn new(game: &Game, player: PlayerId, now: Time) -> Self {
        let side = if game.attacker_id == player { Side::Attacker } else { Side::Defender };
        let (me, opponent) = side.mine_first(game.attacker(), game.defender());
        let stage = match (game.status(now), side, game.defender_card.zip(game.ended_at)) {
            (Status::Waiting, Side::Attacker, _) => Stage::Waiting {
                my_card: game.attacker_card,
                link: game.link_token.clone().filter(|_| game.defender_id.is_none()),
            },
            (Status::Waiting, Side::Defender, _) => Stage::MyTurn { hand: game.defender_hand },
            (Status::Finished, _, Some((defender_card, ended_at))) => {
                let (my_card, their_card) = side.mine_first(game.attacker_card, defender_card);
                let receipt = Receipt {
                    seed: hex::encode(game.seed.bytes()),
                    salt: game.salt.clone(),
                    attacker_hand: game.seed.attacker_hand(),
                    attacker_card: game.attacker_card,
                    defender_hand: game.defender_hand,
                    defender_card,
                };
                Stage::Finished(Outcome { rule: game.rule, my_card, their_card, ended_at, receipt })
            }
            (status, ..) => Stage::Unplayed(status),
        };
        Self {
            id: game.id,
            side,
            me,
            opponent,
            opponent_id: side.mine_first(Some(game.attacker_id), game.defender_id).1,
            unseen: game.unseen && side == Side::Attacker,
            created_at: game.created_at,
            expires_at: game.expires_at,
            commitment: Commitment {
                hand_id: hex::encode(game.seed.hand_id()),
                seal: hex::encode(game.seed.seal(&game.salt, game.attacker_card)),
            },
            stage,
        }
    }

    pub fn status(&self) -> Status {
        match self.stage {
            Stage::Waiting { .. } | Stage::MyTurn { .. } => Status::Waiting,
            Stage::Finished(_) => Status::Finished,
            Stage::Unplayed(status) => status,
        }
    }

    pub fn is_practice(&self) -> bool {
        self.opponent == Participant::Bot
    }

    /// The attack page, with the same opponent chosen.
    pub fn rematch(&self) -> Option<String> {
        match &self.opponent {
            Participant::Player(id, _) => Some(format!("/games/attack?opponent={id}")),
            Participant::Bot => Some("/games/attack?opponent=bot".into()),
            Participant::Anyone => Some("/games/attack?opponent=link".into()),
            Participant::Former => None,
        }
    }
}

/// What an admin may see of anyone's game.
pub struct Summary {
    pub id: GameId,
    pub status: Status,
    pub attacker: Participant,
    pub defender: Participant,
    pub created_at: Time,
    /// The rule, the attacker's card and the defender's, once the game is finished.
    pub result: Option<(Rule, Card, Card)>,
}

impl Summary {
    pub(super) fn new(game: &Game, now: Time) -> Self {
        Self {
            id: game.id,
            status: game.status(now),
            attacker: game.attacker(),
            defender: game.defender(),
            created_at: game.created_at,
            result: game.defender_card.map(|card| (game.rule, game.attacker_card, card)),
        }
    }
}

impl Side {
    fn mine_first<T>(self, attackers: T, defenders: T) -> (T, T) {
        match self {
            Self::Attacker => (attackers, defenders),
            Self::Defender => (defenders, attackers),
        }
    }
}
