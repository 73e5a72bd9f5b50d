//! Tournaments: a lobby, an arena that pairs whoever is free, a final, and a big screen.
//!
//! Requests only note what players and hosts want. Everything that follows from it happens in
//! [`step`], which is taken once a second for as long as a tournament runs.

mod access;
mod arena;
mod audits;
mod awards;
mod breaks;
mod calls;
mod cancelling;
mod codes;
mod counting;
mod create;
pub mod cup;
mod entries;
mod form;
mod games;
mod guesses;
pub mod holding;
mod host;
mod join;
mod knockout;
mod lifecycle;
mod model;
mod moments;
mod my_night;
mod nicknames;
mod player_page;
mod reactions;
pub mod rehearsal;
mod report;
mod restore;
mod results;
mod rules;
mod screen;
mod seat_links;
mod status;
mod step;
mod store;
mod teams;
pub mod trophies;
mod view;
mod warm_up;
pub mod weekly;

use axum::routing::{get, post};
pub use cancelling::cancel_all_of;
pub use join::join_lesson;
pub use lifecycle::Tournaments;
pub use model::{Tournament, TournamentId};
pub use status::{MyRecord, version_and_standing};
pub use step::step_all;
pub use store::{latest_of, open_of_class, open_to};

use crate::web::Router;

pub fn router() -> Router {
    Router::new()
        .route("/join", get(codes::ask_for_code))
        .route("/join/{code}", get(join::show).post(join::submit))
        .route("/rankings/cup", get(cup::show))
        .route("/rankings/cup/me", get(cup::show))
        .route("/tournaments", get(create::list).post(create::submit))
        .route("/tournaments/{id}", get(player_page::show))
        .route("/tournaments/{id}/screen", get(screen::show))
        .route("/tournaments/{id}/status", get(status::poll))
        .route("/tournaments/{id}/results.csv", get(results::download))
        .route("/tournaments/{id}/report", get(report::show))
        .route("/tournaments/{id}/moves.csv", get(report::download))
        .route("/tournaments/{id}/pause", post(breaks::pause))
        .route("/tournaments/{id}/resume", post(breaks::resume))
        .route("/tournaments/{id}/leave", post(breaks::leave))
        .route("/tournaments/{id}/warm-up", post(warm_up::start))
        .route("/tournaments/{id}/guess", post(guesses::submit))
        .route("/tournaments/{id}/react", post(reactions::submit))
        .route("/tournaments/{id}/rehearse", post(rehearsal::start))
        .route("/tournaments/{id}/discard", post(rehearsal::discard))
        .route("/tournaments/{id}/players/{player}/seat-link", post(seat_links::make))
        .route("/seats/{token}", get(seat_links::show).post(seat_links::take))
        .merge(host::router())
}
