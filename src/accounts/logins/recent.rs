//! Asking for a recent login before a step that someone who found a logged-in phone must not take.

use axum::http::StatusCode;

use crate::{
    accounts::LOGIN_AGAIN,
    clock::MINUTE,
    web::{App, Message, Problem, Result, ReturnTo, Viewer},
};

pub fn is_recent_login(app: &App, viewer: &Viewer) -> bool {
    // A guest has nothing to log in again with.
    if viewer.is_guest {
        return true;
    }
    // A login lies in the future after the clock has been set back, and must not stay recent.
    (app.clock.now().0 - viewer.logged_in_at.0).abs() < 10 * MINUTE
}

/// Refuses an older login, and offers a new one that comes back to `page`.
pub fn require_recent_login(app: &App, viewer: &Viewer, page: &str) -> Result<()> {
    if is_recent_login(app, viewer) {
        return Ok(());
    }
    let again = ReturnTo::parse(page).via(LOGIN_AGAIN);
    let problem = Problem::refused(StatusCode::FORBIDDEN, Message::new("login-again-why"));
    Err(problem.with_recovery_link(Message::new("login-again"), again).into())
}
