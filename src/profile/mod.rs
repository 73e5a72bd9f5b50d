//! A player across all features: the public profile, the settings, the export and deletion.

mod appearance;
mod badges;
mod bluff_record;
mod chart;
mod deletion;
mod export;
mod page;
mod relation;
mod settings;

use axum::{response::Redirect, routing::get};

use crate::{accounts::SETTINGS, web::Router};

pub fn router() -> Router {
    // A refused form stays at its own address, which a reload or a change of language then opens.
    let back = || get(async || Redirect::to(SETTINGS));
    Router::new()
        .route("/players/{id}", get(page::show))
        .route("/accounts/settings", get(settings::show))
        .route("/accounts/avatar", back().post(appearance::choose_avatar))
        .route("/accounts/presence", back().post(appearance::set_presence))
        .route("/accounts/name", back().post(settings::rename))
        .route("/accounts/password", back().post(settings::change_password))
        .route("/auth/{provider}/unlink", back().post(settings::unlink))
        .route("/accounts/export", get(export::download))
        .route("/accounts/delete", get(deletion::show).post(deletion::submit))
}
