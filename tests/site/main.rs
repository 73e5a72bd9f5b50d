//! The site's behaviour, tested through HTTP against the real binary and a real database.
//!
//! Each test has a process and a database of its own. `TEST_DATABASE_URL` selects PostgreSQL.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::indexing_slicing)]

mod accounts;
mod attack;
mod counter;
mod frame;
mod game_list;
mod links;
mod news;
mod profiles;
mod rankings;
mod receipts;
mod settings;
mod social;
mod support;
mod translations;
