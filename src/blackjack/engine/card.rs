//! Playing cards, and their stored form: a rank and a suit, as in `AS TH 2C`.

use std::{fmt, ops::Deref, str::FromStr};

use serde::{Deserialize, Serialize};

use super::total::Total;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rank {
    Ace = 1,
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
}

impl Rank {
    #[rustfmt::skip]
    pub(super) const ALL: [Self; 13] = [
        Self::Ace, Self::Two, Self::Three, Self::Four, Self::Five, Self::Six, Self::Seven,
        Self::Eight, Self::Nine, Self::Ten, Self::Jack, Self::Queen, Self::King,
    ];

    /// What is printed in the card's corner.
    pub fn label(self) -> &'static str {
        match self {
            Self::Ace => "A",
            Self::Two => "2",
            Self::Three => "3",
            Self::Four => "4",
            Self::Five => "5",
            Self::Six => "6",
            Self::Seven => "7",
            Self::Eight => "8",
            Self::Nine => "9",
            Self::Ten => "10",
            Self::Jack => "J",
            Self::Queen => "Q",
            Self::King => "K",
        }
    }

    /// An ace is 1 here; [`Total`] raises it to 11.
    pub(super) fn points(self) -> u8 {
        (self as u8).min(10)
    }

    /// Reads a label or `T`, in either case.
    pub(super) fn parse(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|rank| {
            text.eq_ignore_ascii_case(rank.code()) || text.eq_ignore_ascii_case(rank.label())
        })
    }

    fn code(self) -> &'static str {
        if self == Self::Ten { "T" } else { self.label() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suit {
    Spades,
    Hearts,
    Diamonds,
    Clubs,
}

impl Suit {
    pub(super) const ALL: [Self; 4] = [Self::Spades, Self::Hearts, Self::Diamonds, Self::Clubs];

    pub fn name(self) -> &'static str {
        match self {
            Self::Spades => "spades",
            Self::Hearts => "hearts",
            Self::Diamonds => "diamonds",
            Self::Clubs => "clubs",
        }
    }

    fn code(self) -> char {
        match self {
            Self::Spades => 'S',
            Self::Hearts => 'H',
            Self::Diamonds => 'D',
            Self::Clubs => 'C',
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Card {
    pub rank: Rank,
    pub suit: Suit,
}

impl Card {
    fn parse(code: &str) -> Option<Self> {
        Suit::ALL.into_iter().find_map(|suit| {
            let rank = Rank::parse(code.strip_suffix(suit.code())?)?;
            Some(Self { rank, suit })
        })
    }
}

/// Cards in the order dealt.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Cards(pub(super) Vec<Card>);

impl Cards {
    pub(super) fn total(&self) -> Total {
        Total::of(self.ranks().map(Rank::points))
    }

    pub(super) fn ranks(&self) -> impl Iterator<Item = Rank> {
        self.iter().map(|card| card.rank)
    }

    pub(super) fn is_two_card_21(&self) -> bool {
        self.len() == 2 && self.total().value == 21
    }

    pub(super) fn is_pair(&self) -> bool {
        matches!(**self, [first, second] if first.rank == second.rank)
    }
}

impl Deref for Cards {
    type Target = [Card];

    fn deref(&self) -> &[Card] {
        &self.0
    }
}

impl fmt::Display for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, card) in self.iter().enumerate() {
            let gap = if index == 0 { "" } else { " " };
            write!(f, "{gap}{}{}", card.rank.code(), card.suit.code())?;
        }
        Ok(())
    }
}

/// Does not quote the text, which may be a shoe.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a list of cards")]
pub struct NotCards;

impl FromStr for Cards {
    type Err = NotCards;

    fn from_str(text: &str) -> Result<Self, NotCards> {
        text.split_whitespace().map(Card::parse).collect::<Option<_>>().map(Self).ok_or(NotCards)
    }
}

impl From<Cards> for String {
    fn from(cards: Cards) -> Self {
        cards.to_string()
    }
}

impl TryFrom<String> for Cards {
    type Error = NotCards;

    fn try_from(text: String) -> Result<Self, NotCards> {
        text.parse()
    }
}
