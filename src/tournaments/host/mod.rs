//! What a host can do. Each action is logged, and a second tap is told that it changed nothing.

mod action;
mod afterwards;
mod edit;
mod page;
mod play;
mod players;
mod teams;

use axum::routing::{get, post};

use crate::web::Router;

pub fn router() -> Router {
    Router::new()
        .route("/tournaments/{id}/host", get(page::show))
        .route("/tournaments/{id}/edit", get(edit::show).post(edit::submit))
        .route("/tournaments/{id}/start", post(play::start))
        .route("/tournaments/{id}/hold", post(play::hold))
        .route("/tournaments/{id}/continue", post(play::go_on))
        .route("/tournaments/{id}/extend", post(play::extend))
        .route("/tournaments/{id}/end", post(play::end))
        .route("/tournaments/{id}/cancel", post(play::cancel))
        .route("/tournaments/{id}/reactions-on", post(play::allow_reactions))
        .route("/tournaments/{id}/reactions-off", post(play::stop_reactions))
        .route("/tournaments/{id}/name-team", post(teams::rename))
        .route("/tournaments/{id}/players/{player}/team", post(teams::move_player))
        .route("/tournaments/{id}/close", post(players::close_door))
        .route("/tournaments/{id}/open", post(players::open_door))
        .route("/tournaments/{id}/players/{player}/remove", post(players::remove))
        .route("/tournaments/{id}/players/{player}/readmit", post(players::readmit))
        .route("/tournaments/{id}/players/{player}/rename", post(players::rename))
        .route("/tournaments/{id}/players/{player}/hide", post(players::hide_name))
        .route("/tournaments/{id}/players/{player}/show", post(players::show_name))
        .route("/tournaments/{id}/void", post(afterwards::void))
        .route("/tournaments/{id}/unvoid", post(afterwards::unvoid))
        .route("/tournaments/{id}/honour", post(afterwards::honour))
        .route("/tournaments/{id}/again", post(afterwards::again))
}
