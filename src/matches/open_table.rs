//! A match of any kind as its spectators see it. It has no field for a card or rule that is face down.

use super::types::Seat;
use crate::cards::{Card, Hand, Rule};

/// Each pair has the challenger's value first.
pub struct OpenTable {
    /// The cards that each still holds, in a game whose hands lie open.
    pub hands: Option<[Hand; 2]>,
    /// One for each round that the game can have.
    pub rounds: Vec<OpenRound>,
    /// In a game of several rounds, the one in play may be the last.
    pub can_end_this_round: bool,
}

#[derive(Clone, Copy)]
pub enum OpenRound {
    Unplayed,
    /// The rule is face down, and in a duel so is the card.
    Attacked(Seat, Option<Card>),
    Revealed {
        attacker: Seat,
        rule: Rule,
        cards: [Card; 2],
        bluffer: Option<Seat>,
    },
}

impl OpenRound {
    /// The face-up card of the player in `seat`.
    pub fn card(&self, seat: Seat) -> Option<Card> {
        match *self {
            Self::Unplayed => None,
            Self::Attacked(attacker, card) => card.filter(|_| attacker == seat),
            Self::Revealed { cards: [challengers, opponents], .. } => {
                Some(seat.mine_first(challengers, opponents).0)
            }
        }
    }

    pub fn awaits_counter_to(&self, seat: Seat) -> bool {
        matches!(self, Self::Attacked(attacker, _) if *attacker == seat)
    }

    pub fn rule(&self) -> Option<Rule> {
        if let Self::Revealed { rule, .. } = self { Some(*rule) } else { None }
    }

    pub fn points(&self, seat: Seat) -> Option<i64> {
        Some(self.rule()?.points(self.card(seat)?, self.card(seat.other())?))
    }

    /// The seat that bluffed in this round, and whether it won the round.
    pub fn bluff(&self) -> Option<(Seat, bool)> {
        let Self::Revealed { bluffer: Some(seat), .. } = *self else { return None };
        Some((seat, self.points(seat)? > 0))
    }

    pub fn moves(&self) -> i64 {
        match self {
            Self::Unplayed => 0,
            Self::Attacked(..) => 1,
            Self::Revealed { .. } => 2,
        }
    }
}

impl OpenTable {
    pub fn hand(&self, seat: Seat) -> Option<Hand> {
        self.hands.map(|[challengers, opponents]| seat.mine_first(challengers, opponents).0)
    }

    /// The first round that has not been revealed, with its number from 1.
    pub fn round_in_play(&self) -> Option<(i64, &OpenRound)> {
        (1..).zip(&self.rounds).find(|(_, round)| round.rule().is_none())
    }

    pub fn total(&self, seat: Seat) -> i64 {
        self.rounds.iter().filter_map(|round| round.points(seat)).sum()
    }

    pub fn moves(&self) -> i64 {
        self.rounds.iter().map(OpenRound::moves).sum()
    }
}
