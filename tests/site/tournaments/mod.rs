//! Tournaments, from the QR code to the podium.

mod afterwards;
mod arena;
mod cheating;
mod finals;
mod guests;
mod holds;
mod hosting;
mod joining;
mod nicknames;
mod outages;
mod rehearsals;
mod seats;
mod simulation;
mod steps;
