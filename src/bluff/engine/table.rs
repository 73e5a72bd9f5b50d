//! A match in play: what lies open on the table, and the one secret beside it.

use std::cmp::Ordering;

use super::position::Position;
use crate::{
    cards::{Card, Hand, Rule},
    matches::Seat,
};

pub const ROUNDS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Attack(Card, Rule),
    Counter(Card),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rules do not allow this move")]
pub struct IllegalMove;

/// A round whose rule has been revealed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Round {
    pub attacker: Seat,
    pub attacker_card: Card,
    pub rule: Rule,
    pub defender_card: Card,
}

impl Round {
    /// The card that the player in `seat` played, and then the other's.
    pub fn cards(&self, seat: Seat) -> (Card, Card) {
        let (attack, counter) = (self.attacker_card, self.defender_card);
        if seat == self.attacker { (attack, counter) } else { (counter, attack) }
    }

    pub fn points(&self, seat: Seat) -> i64 {
        let (mine, theirs) = self.cards(seat);
        self.rule.points(mine, theirs)
    }

    /// Whether the attacker showed a big card with LOW, or a small one with HIGH.
    pub fn is_bluff(&self) -> bool {
        (self.attacker_card.number() > 5) == (self.rule == Rule::Low)
    }
}

/// All that anyone may see of a match. Players, pages, exports and bots get only this, and it has
/// no field for the rule of the round in play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// It is the player who accepted the challenge, except in a lesson.
    pub first_attacker: Seat,
    /// The cards dealt to the first attacker.
    pub first_hand: Hand,
    pub rounds: Vec<Round>,
    /// The attacker's card, while it waits for its counter.
    pub shown: Option<Card>,
}

impl Table {
    pub fn attacker(&self) -> Seat {
        self.rounds.last().map_or(self.first_attacker, |round| round.attacker.other())
    }

    pub fn turn(&self) -> Seat {
        if self.shown.is_some() { self.attacker().other() } else { self.attacker() }
    }

    pub fn dealt_hand(&self, seat: Seat) -> Hand {
        if seat == self.first_attacker { self.first_hand } else { self.first_hand.rest_of_deck() }
    }

    /// The cards that the player still holds. A card that has been shown is not among them.
    pub fn hand(&self, seat: Seat) -> Hand {
        let played = self.rounds.iter().map(|round| round.cards(seat).0);
        played.chain(self.shown).fold(self.dealt_hand(seat), Hand::without)
    }

    pub fn total(&self, seat: Seat) -> i64 {
        self.rounds.iter().map(|round| round.points(seat)).sum()
    }

    /// The start of the round in play.
    pub fn position(&self) -> Position {
        self.rounds.iter().fold(Position::opening(self.first_hand), |position, round| {
            position.after(round.attacker_card, round.rule, round.defender_card)
        })
    }

    pub fn is_over(&self) -> bool {
        self.position().result().is_some()
    }

    /// Whether the match can end with the round in play, under either rule.
    pub fn can_end_this_round(&self) -> bool {
        let position = self.position();
        let mut attacks =
            position.attacker.cards().filter(|card| self.shown.is_none_or(|shown| shown == *card));
        let can_end = |card, counter| {
            Rule::BOTH.iter().any(|rule| position.after(card, *rule, counter).result().is_some())
        };
        !self.is_over()
            && attacks.any(|card| position.defender.cards().any(|counter| can_end(card, counter)))
    }

    /// Whoever has the higher total. Once the match is over, that is its winner.
    pub fn leader(&self) -> Option<Seat> {
        match self.total(Seat::Challenger).cmp(&self.total(Seat::Opponent)) {
            Ordering::Greater => Some(Seat::Challenger),
            Ordering::Equal => None,
            Ordering::Less => Some(Seat::Opponent),
        }
    }
}

/// A match with its secret. It has no `Debug`.
#[derive(Clone)]
pub struct GameState {
    table: Table,
    hidden_rule: Option<Rule>,
}

impl GameState {
    pub fn new(first_hand: Hand) -> Self {
        Self::attacked_first_by(Seat::Opponent, first_hand)
    }

    pub fn attacked_first_by(first_attacker: Seat, first_hand: Hand) -> Self {
        let table = Table { first_attacker, first_hand, rounds: Vec::new(), shown: None };
        Self { table, hidden_rule: None }
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The attack that waits for its counter, with its secret rule.
    pub fn waiting_attack(&self) -> Option<(Card, Rule)> {
        self.table.shown.zip(self.hidden_rule)
    }

    /// Plays a move for whoever's turn it is. An illegal one changes nothing.
    pub fn play(&mut self, play: Move) -> Result<(), IllegalMove> {
        let (Move::Attack(card, _) | Move::Counter(card)) = play;
        if self.table.is_over() || self.table.hand(self.table.turn()).card(card.number()).is_none()
        {
            return Err(IllegalMove);
        }
        match (play, self.waiting_attack()) {
            (Move::Attack(card, rule), None) => {
                (self.table.shown, self.hidden_rule) = (Some(card), Some(rule));
            }
            (Move::Counter(defender_card), Some((attacker_card, rule))) => {
                let attacker = self.table.attacker();
                self.table.rounds.push(Round { attacker, attacker_card, rule, defender_card });
                (self.table.shown, self.hidden_rule) = (None, None);
            }
            _ => return Err(IllegalMove),
        }
        Ok(())
    }
}
