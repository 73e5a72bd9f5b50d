//! The cards still to be dealt.

use rand::{Rng, seq::SliceRandom};
use serde::{Deserialize, Serialize};

use super::{
    action::Refusal,
    card::{Card, Cards, Rank, Suit},
};

/// A round starts with at least this many cards, so a single deck is fresh every round.
///
/// No round needs as many. Before its last card, each hand of a split holds at most 20 points and
/// the dealer 16. The most cards that four decks fit into those 56 points are 16 aces, 16 twos and
/// 2 threes, which makes 37 with the three last cards.
const RESHUFFLE_BELOW: usize = 52;

/// The next card is the last in the list.
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(Debug, PartialEq))]
pub(super) struct Shoe(Cards);

impl Shoe {
    pub fn reshuffle_if_low(&mut self, decks: u8, rng: &mut impl Rng) {
        if self.0.len() < RESHUFFLE_BELOW {
            let deck = Suit::ALL.map(|suit| Rank::ALL.map(|rank| Card { rank, suit }));
            let mut cards = deck.as_flattened().repeat(decks.into());
            cards.shuffle(rng);
            self.0 = Cards(cards);
        }
    }

    pub fn draw(&mut self) -> Result<Card, Refusal> {
        self.0.0.pop().ok_or(Refusal::EmptyShoe)
    }
}
