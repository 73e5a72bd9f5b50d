//! Steps that someone who merely found a logged-in phone must not take.

use axum::http::StatusCode;

use crate::{
    clock::{MINUTE, Time},
    web::{Message, Next, Problem, Result, Viewer},
};

pub fn is_fresh_login(viewer: &Viewer) -> bool {
    viewer.logged_in_at.plus(10 * MINUTE) > Time::now()
}

/// Refuses an older login, and offers a new one that comes back to `page`.
pub fn require_fresh_login(viewer: &Viewer, page: &str) -> Result<()> {
    if is_fresh_login(viewer) {
        return Ok(());
    }
    let again = Next::parse(page).via("/accounts/login?again=1");
    let problem = Problem::refused(StatusCode::FORBIDDEN, Message::new("login-again-why"));
    Err(problem.offering(Message::new("login-again"), again).into())
}
