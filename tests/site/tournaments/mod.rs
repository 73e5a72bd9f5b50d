//! Tournaments, from the QR code to the podium.

mod afterwards;
mod arena;
mod audience;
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
mod teams;
mod the_end;
mod warm_ups;
