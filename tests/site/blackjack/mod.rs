//! The blackjack tables.

mod account;
mod casino;
mod classic;
mod coach;
mod persistence;
mod records;

use crate::support::{CASINO, CLASSIC};
