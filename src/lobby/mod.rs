//! The landing page, the lobby, the rules, the privacy page and the web app manifest.

mod home;
mod privacy;
mod site;

use axum::routing::get;

use crate::web::Router;

pub fn router() -> Router {
    Router::new()
        .route("/", get(home::show))
        .route("/how-to-play", get(site::how_to_play))
        .route("/privacy", get(privacy::show))
        .route("/language", get(site::switch_language))
        .route("/manifest.webmanifest", get(site::manifest))
        .route("/favicon.ico", get(site::favicon))
        .route("/robots.txt", get(site::robots))
}
