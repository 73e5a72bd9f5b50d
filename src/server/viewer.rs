//! The layer that finds the logged-in player.

use axum::{
    extract::{Request, State},
    middleware::Next,
    response::Response,
};
use tower_sessions::Session;

use super::forms;
use crate::{
    accounts::logins,
    viewers,
    web::{App, Result, counted_for_sender},
};

/// Adds the `Viewer` to the request, refuses a form that is someone else's, and keeps the login
/// from running out.
pub async fn identify(
    State(app): State<App>,
    session: Session,
    request: Request,
    next: Next,
) -> Result<Response> {
    let (mut parts, body) = request.into_parts();
    app.untrusted_proxy.note(&parts.headers, &parts.extensions, &app.config);
    let (viewer, login) = viewers::find_with_login(&app, &session).await?.unzip();
    if let Some(viewer) = viewer {
        parts.extensions.insert(viewer);
    }
    forms::check_owner(&app, &parts)?;
    let is_poll = ["/news", "/status"].iter().any(|end| parts.uri.path().ends_with(end));
    let request = Request::from_parts(parts, body);
    let response = counted_for_sender(&app, request, |request| next.run(request)).await;
    // This comes last, since the login may end while a poll waits, and its cookie would then
    // replace the browser's new one. The login has weeks to run, so a failure can be ignored.
    if login.is_some_and(|login| login.is_due_for_extension(app.clock.now(), is_poll)) {
        Box::pin(logins::extend(&app, &session)).await.ok();
    }
    Ok(response)
}
