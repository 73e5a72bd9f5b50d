//! The bluff match.

mod challenges;
mod commands;
mod endings;
mod moves;
mod play_now;
mod ratings;
mod secrets;
