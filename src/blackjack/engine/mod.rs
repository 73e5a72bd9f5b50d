//! The rules of blackjack: one pure engine, with the two tables as two sets of [`rules`].
//!
//! A [`Seat`] is everything about one player at one table, secrets included, and is what gets
//! stored. A [`View`] is what that player may see, and is all that pages and the [`coach`] get.

mod action;
mod bet;
mod card;
mod chips;
pub mod coach;
mod decision;
mod hand;
mod round;
mod rules;
mod seat;
mod shoe;
#[cfg(test)]
mod tests;
mod total;
mod view;

pub use self::{
    action::{Action, Move, Refusal},
    bet::{Bet, BetRange},
    card::{Card, Cards, Suit},
    chips::Chips,
    decision::{Choice, Phase},
    hand::Outcome,
    rules::Table,
    seat::{Event, Seat},
    total::Total,
    view::View,
};
