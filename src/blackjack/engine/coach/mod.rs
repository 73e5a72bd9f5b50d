//! The coach: the exact expected gain of each choice, computed from the rules.
//!
//! It works from a [`View`](super::View) and assumes a full shoe less the cards in view, so it
//! gives away nothing hidden. It keeps nothing between calls. [`advise`] and [`review`] take up to
//! some milliseconds a decision, so they belong on a blocking thread.

mod advice;
mod dealer;
mod question;
mod review;
mod solver;
mod tally;
#[cfg(test)]
mod tests;

pub use self::{
    advice::{Advice, advise},
    question::Question,
    review::{Mistake, review},
};
