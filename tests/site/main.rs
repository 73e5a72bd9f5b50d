//! The site's behaviour, tested through HTTP against the real binary and a real database.
//!
//! Each test has a process and a database of its own. `TEST_DATABASE_URL` selects PostgreSQL.

#![allow(clippy::expect_used, clippy::indexing_slicing, clippy::panic, reason = "tests fail so")]
#![allow(clippy::unreachable, clippy::unwrap_used, reason = "tests fail so")]

mod accounts;
mod admin;
mod admin_records;
mod admin_rights;
mod attack;
mod audits;
mod avatars;
mod backlogs;
mod blackjack;
mod bluff;
mod checklist;
mod classes;
mod cookies;
mod counter;
mod cup;
mod daily;
mod downtime;
mod ending_rights;
mod faults;
mod friendlies;
mod game_list;
mod guessing;
mod handover;
mod honest_pages;
mod irreversible;
mod layout;
mod links;
mod live;
mod lobby;
mod model;
mod names;
mod news;
mod operations;
mod plans;
mod presence;
mod privacy;
mod profiles;
mod push;
mod rankings;
mod receipts;
mod repeated_forms;
mod roles;
mod seasons;
mod settings;
mod setup;
mod shared_addresses;
mod shared_computer;
mod sharing;
mod site_settings;
mod social;
mod spreadsheets;
mod structure;
mod support;
mod tournaments;
mod translations;
mod upgrade;
mod way_in;
