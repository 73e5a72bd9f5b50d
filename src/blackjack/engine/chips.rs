//! The unit of bets and balances.

/// An amount of play chips. Signed, since a round's net may be a loss.
pub type Chips = i64;
