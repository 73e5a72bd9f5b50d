//! The bluff match.

mod challenges;
mod commands;
mod endings;
mod moves;
mod ratings;
mod secrets;
