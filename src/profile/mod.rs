//! A player's public profile.

mod chart;
mod page;

use axum::routing::get;

use crate::web::Router;

pub fn router() -> Router {
    Router::new().route("/players/{id}", get(page::show))
}
