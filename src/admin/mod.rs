//! Pages for admins, the set-up page that makes the first one, and the page of a reset link.
//!
//! Admins play too, so these show nothing that a player could profit from.

mod boards;
mod checklist;
mod download;
mod games;
mod invitations;
mod log;
mod overview;
mod players;
mod queries;
pub mod reset;
mod rights;
mod seasons;
mod setup;
mod site;
mod site_form;
pub mod upload;
mod words;

use axum::{
    extract::DefaultBodyLimit,
    routing::{get, post},
};

use crate::web::Router;

pub fn router() -> Router {
    Router::new()
        .route("/admin", get(overview::show))
        .route("/admin/site", get(site::show).post(site::save))
        .route("/admin/words", get(words::show).post(words::save))
        .route("/admin/signup", post(invitations::set_signup))
        .route("/admin/invitations", get(invitations::show).post(invitations::create))
        .route("/admin/invitations/{id}", get(invitations::project))
        .route("/admin/invitations/{id}/revoke", post(invitations::revoke))
        .route("/admin/players", get(players::search))
        .route("/admin/players/{id}", get(players::show).post(players::rename))
        .route("/admin/players/{id}/suspend", post(players::suspend))
        .route("/admin/players/{id}/restore", post(players::reinstate))
        .route("/admin/players/{id}/reset-link", post(players::make_reset_link))
        .route("/admin/players/{id}/revoke-reset-link", post(players::revoke_reset_link))
        .route("/admin/players/{id}/grant-admin", post(rights::grant_admin))
        .route("/admin/players/{id}/revoke-admin", post(rights::revoke_admin))
        .route("/admin/players/{id}/grant-host", post(rights::grant_host))
        .route("/admin/players/{id}/revoke-host", post(rights::revoke_host))
        .route("/admin/players/{id}/lock-name", post(rights::lock_name))
        .route("/admin/players/{id}/unlock-name", post(rights::unlock_name))
        .route("/admin/games", get(games::browse))
        .route("/admin/seasons", get(seasons::show).post(seasons::start))
        .route("/admin/boards/{file}", get(boards::download))
        .route("/admin/backup", get(download::show).post(download::submit))
        .route("/admin/log", get(log::show))
        .route("/setup/{token}", get(setup::show).post(setup::submit))
        .route(
            "/setup/{token}/restore",
            post(upload::submit).layer(DefaultBodyLimit::max(upload::MOST_BYTES)),
        )
        .route("/accounts/reset/{token}", get(reset::show).post(reset::submit))
}
