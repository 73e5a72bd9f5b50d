//! The layer that finds the logged-in player.

use axum::{
    extract::{Request, State},
    middleware::Next,
    response::Response,
};
use tower_sessions::Session;

use crate::{
    accounts::logins,
    viewers,
    web::{App, Result, counted_for_sender},
};

/// Adds the `Viewer` to the request, and keeps their login from running out.
pub async fn identify(
    State(app): State<App>,
    session: Session,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    app.untrusted_proxy.note(request.headers(), request.extensions(), &app.config);
    let (viewer, login) = viewers::find_with_login(&app, &session).await?.unzip();
    if let Some(viewer) = viewer {
        request.extensions_mut().insert(viewer);
    }
    let is_poll = ["/news", "/status"].iter().any(|end| request.uri().path().ends_with(end));
    let response = counted_for_sender(&app, request, |request| next.run(request)).await;
    // This comes last, since the login may end while a poll waits, and its cookie would then
    // replace the browser's new one. The login has weeks to run, so a failure can be ignored.
    if login.is_some_and(|login| login.is_due_for_extension(app.clock.now(), is_poll)) {
        Box::pin(logins::extend(&app, &session)).await.ok();
    }
    Ok(response)
}
