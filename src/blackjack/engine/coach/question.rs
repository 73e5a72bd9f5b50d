//! What the coach is asked: a decision at the table, or a hand typed on the command line.

use super::{
    super::{
        card::Rank,
        decision::{Phase, Situation},
        rules::Table,
        total::Total,
        view::{RoundView, View},
    },
    tally::Tally,
};

/// Enough to split and then double. The coach does not ask which of the two hands gets to.
const AMPLE_BETS: u8 = 2;

/// A decision, reduced to what its odds depend on. Equal questions get equal advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    pub(super) table: Table,
    pub(super) phase: Phase,
    /// The points of the dealer's up card.
    pub(super) up: Option<u8>,
    /// Every card in view: the hand, the up card and the other hand of a split.
    pub(super) seen: Tally,
    pub(super) total: Total,
    pub(super) pair: bool,
    /// How many times the balance covers the hand's bet again, up to [`AMPLE_BETS`].
    pub(super) spare_bets: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadQuestion {
    #[error("{0:?} is not a rank; the ranks are A, 2 to 9, T or 10, J, Q and K")]
    UnknownRank(String),
    #[error("the casino table needs the dealer's up card")]
    MissingUpCard,
    #[error("the classic table has no up card")]
    UnexpectedUpCard,
    #[error("impossible hand: a hand has at least two cards")]
    TooFewCards,
    #[error("impossible hand: the shoe holds only {copies} cards of rank {}", rank.label())]
    TooManyOfARank { rank: Rank, copies: u8 },
    #[error("impossible hand: it is over 21, and has already lost")]
    Bust,
    #[error("impossible hand: 21 stands by itself, so there is no move to make")]
    TwentyOne,
    #[error("impossible hand: it would have stood on 21 before its last card")]
    EndedEarlier,
}

impl Question {
    /// The decision now facing the player, if there is one to advise on.
    pub fn from_view(view: &View) -> Option<Self> {
        let round = view.round.as_ref()?;
        Some(Self::from_situation(view.table, round, round.situation.as_ref()?))
    }

    pub(super) fn from_situation(table: Table, round: &RoundView, saw: &Situation) -> Self {
        // A finished classic round shows dealer's cards that the player had not seen.
        let up = round.dealer.cards.ranks().next().filter(|_| table.rules().up_card);
        let covered = (1..=AMPLE_BETS).rfind(|&bets| saw.balance / i64::from(bets) >= saw.bet);
        Self {
            table,
            phase: saw.phase,
            up: up.map(Rank::points),
            seen: Tally::of(saw.cards.ranks().chain(saw.other.ranks()).chain(up)),
            total: saw.cards.total(),
            pair: saw.other.is_empty() && saw.cards.is_pair(),
            spare_bets: covered.unwrap_or(0),
        }
    }

    /// Reads a live hand such as `T,6`, in any order and case, for a player with ample chips.
    pub fn from_ranks(table: Table, hand: &str, up: Option<&str>) -> Result<Self, BadQuestion> {
        let typed = hand.split(|c: char| c == ',' || c.is_whitespace()).filter(|r| !r.is_empty());
        let hand = typed.map(parse_rank).collect::<Result<Vec<_>, _>>()?;
        let up = match (up, table.rules().up_card) {
            (Some(up), true) => Some(parse_rank(up.trim())?),
            (None, false) => None,
            (None, true) => return Err(BadQuestion::MissingUpCard),
            (Some(_), false) => return Err(BadQuestion::UnexpectedUpCard),
        };

        let seen = hand.iter().copied().chain(up);
        let copies = table.rules().copies_of_a_rank();
        let too_many = |rank: &Rank| seen.clone().filter(|r| r == rank).count() > copies.into();
        if let Some(rank) = Rank::ALL.into_iter().find(too_many) {
            return Err(BadQuestion::TooManyOfARank { rank, copies });
        }
        Ok(Self {
            table,
            phase: Phase::Play,
            up: up.map(Rank::points),
            total: live_total(&hand)?,
            seen: Tally::of(seen),
            pair: matches!(*hand, [first, second] if first == second),
            spare_bets: AMPLE_BETS,
        })
    }
}

fn parse_rank(text: &str) -> Result<Rank, BadQuestion> {
    Rank::parse(text).ok_or_else(|| BadQuestion::UnknownRank(text.to_owned()))
}

/// The total of a hand that some order of its cards leaves waiting for a move.
fn live_total(hand: &[Rank]) -> Result<Total, BadQuestion> {
    let total = Total::of(hand.iter().map(|rank| rank.points()));
    if hand.len() < 2 {
        Err(BadQuestion::TooFewCards)
    } else if total.is_bust() {
        Err(BadQuestion::Bust)
    } else if total.ends_hand() {
        Err(BadQuestion::TwentyOne)
    } else if hand.len() > 11 && hand.iter().all(|&rank| rank == Rank::Ace) {
        // Eleven aces are a soft 21. Any other card can be dealt so as to step over it.
        Err(BadQuestion::EndedEarlier)
    } else {
        Ok(total)
    }
}
