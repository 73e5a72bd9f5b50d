//! Tournaments, from the QR code to the podium.

mod arena;
mod finals;
mod guests;
mod hosting;
mod joining;
mod outages;
mod simulation;
mod steps;
