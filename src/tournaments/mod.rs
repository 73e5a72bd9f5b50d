//! Tournaments: a lobby, an arena that pairs whoever is free, a final, and a big screen.
//!
//! Requests only note what players and hosts want. Everything that follows from it happens in
//! [`step`], which is taken once a second for as long as a tournament runs.

mod access;
mod arena;
mod counting;
mod create;
mod entries;
mod games;
mod host;
mod join;
mod knockout;
mod lifecycle;
mod model;
mod pages;

mod restore;
mod results;
mod rules;

mod status;
mod step;
mod store;
pub mod trophies;
mod view;

use axum::routing::{get, post};
pub use lifecycle::Tournaments;
pub use model::{Tournament, TournamentId};
pub use status::{Standing, version_and_standing};
pub use step::step_all;
pub use store::{latest_of, open};

use crate::web::Router;

pub fn router() -> Router {
    Router::new()
        .route("/join", get(join::ask_for_code))
        .route("/join/{code}", get(join::show).post(join::submit))
        .route("/tournaments", get(create::list).post(create::submit))
        .route("/tournaments/{id}", get(pages::player))
        .route("/tournaments/{id}/screen", get(pages::screen))
        .route("/tournaments/{id}/host", get(pages::host))
        .route("/tournaments/{id}/status", get(status::poll))
        .route("/tournaments/{id}/results.csv", get(results::download))
        .route("/tournaments/{id}/pause", post(join::pause))
        .route("/tournaments/{id}/resume", post(join::resume))
        .route("/tournaments/{id}/start", post(host::start))
        .route("/tournaments/{id}/continue", post(host::go_on))
        .route("/tournaments/{id}/extend", post(host::extend))
        .route("/tournaments/{id}/end", post(host::end))
        .route("/tournaments/{id}/cancel", post(host::cancel))
        .route("/tournaments/{id}/close", post(host::close_door))
        .route("/tournaments/{id}/open", post(host::open_door))
        .route("/tournaments/{id}/players/{player}/remove", post(host::remove))
        .route("/tournaments/{id}/players/{player}/rename", post(host::rename))
}
