//! The pages of classes: the roster, login slips, teachers and members, and a class's boards.
//! `people` stores all of it, and decides who may see what.

mod board;
mod ending;
mod import;
mod list;
mod members;
mod page;
mod pupils;
mod rules;
mod slip_login;
mod slips;

use axum::{
    response::Redirect,
    routing::{get, post},
};

use crate::{
    player::ClassId,
    web::{Path, Router},
};

pub fn router() -> Router {
    // A form that answers with a page stays at its own address, which a change of language then opens.
    let back = || get(async |Path(id): Path<ClassId>| Redirect::to(&id.path()));
    Router::new()
        .route("/classes", get(list::show).post(list::create))
        .route("/classes/{id}", get(page::show))
        .route("/classes/{id}/rankings", get(board::show))
        .route("/classes/{id}/roster", back().post(import::submit))
        .route("/classes/{id}/slips", back().post(slips::print))
        .route("/classes/{id}/logout", post(pupils::log_out_all))
        .route("/classes/{id}/move", back().post(pupils::move_some))
        .route("/classes/{id}/pupils/{player}", get(pupils::show).post(pupils::correct))
        .route("/classes/{id}/pupils/{player}/release", post(ending::release))
        .route("/classes/{id}/pupils/{player}/erase", post(ending::erase_pupil))
        .route("/classes/{id}/teachers", back().post(members::add_teacher))
        .route("/classes/{id}/members/{player}/remove", post(members::remove))
        .route("/classes/{id}/link", post(members::set_link))
        .route("/classes/{id}/archive", post(ending::archive))
        .route("/classes/{id}/reopen", post(ending::reopen))
        .route("/classes/{id}/erase", post(ending::erase_class))
        .route("/class-links/{token}", get(members::show_link).post(members::join))
        .route("/slip", get(slip_login::ask).post(slip_login::submit))
        .route("/slip/{code}", get(slip_login::show).post(slip_login::submit))
}
