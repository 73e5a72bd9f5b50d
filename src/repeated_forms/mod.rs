//! A form that is sent twice acts once, and the second request gets the first one's answer.
//!
//! A browser drops its first request when a second tap sends the form again, so the second must
//! bring the redirect, the notice and any new login. Two requests are the same form when their
//! address and body are equal, and the body holds the `form_id` of the page that it came
//! from. A request without one is handled like any other.
//!
//! Repeating a request lets nobody in. It takes the first request's whole body and its cookies.
//! Any login in the answer is the one that the first request was given, which is dead if it has
//! been ended since. A page is shown again only to a login that could still have asked for it.

mod answer;
mod store;

use std::time::Duration;

use answer::{Answer, FormKey, Rights};
use axum::{
    body::Bytes,
    extract::{Request, State},
    http::{StatusCode, request::Parts},
    middleware::Next,
    response::Response,
};
pub use store::{RepeatedForms, remove_expired};
use tokio::time::timeout;
use tower_sessions::Session;

use crate::{
    db::{Scope, Tx},
    web::{App, ClientAddress, Refusal, Result, form_id},
};

/// How often a waiting second request tries again, in case the first one's node has crashed.
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// Answers the form with `handle`, unless it has been answered before.
pub async fn answer_once(
    app: &App,
    address: ClientAddress,
    mut parts: Parts,
    body: Bytes,
    handle: impl AsyncFnOnce(Parts, Bytes) -> Response,
) -> Response {
    let Some(request) = FormKey::of(&parts, &body) else { return handle(parts, body).await };
    // A flood of made-up forms loses this protection instead of filling the database.
    if app.limits.remembered_forms.check(&address).is_err() {
        return handle(parts, body).await;
    }
    match claim_or_wait(app, &request).await {
        Ok(None) => {
            let (response, answer) = Answer::copy(app, &request, handle(parts, body).await).await;
            let work = async |tx: &mut Tx| store::finish(tx, &request, answer.as_ref()).await;
            if let Err(error) = app.db.transaction(Scope::NO_PLAYER, work).await {
                tracing::warn!(%error, "cannot remember the answer to a form");
            }
            response
        }
        Ok(Some(answer)) if !answer.is_for_same_browser(&request) => handle(parts, body).await,
        Ok(Some(answer)) if answer.is_page() => {
            parts.extensions.insert(answer);
            handle(parts, body).await
        }
        Ok(Some(answer)) => answer.into_response(),
        Err(error) => handle(Refusal::attach(parts, error), body).await,
    }
}

/// A page can hold a reset link, so it is repeated only while its player is logged in with the
/// same rights. This layer is inside the session's, where it can find that out.
pub async fn repeat_page(
    State(app): State<App>,
    session: Session,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    let rights =
        async || Result::<_>::Ok((app.load_viewer)(&app, &session).await?.as_ref().map(Rights::of));
    if let Some(page) = request.extensions_mut().remove::<Answer>()
        && page.was_shown_to(rights().await?)
    {
        let mut response = page.into_response();
        form_id::renew(&app, response.headers_mut());
        return Ok(response);
    }
    let mut response = next.run(request).await;
    if response.status() == StatusCode::OK
        && let Ok(Some(rights)) = rights().await
    {
        response.extensions_mut().insert(rights);
    }
    Ok(response)
}

/// Returns the earlier answer, or `None` if this request is the first and must be handled.
async fn claim_or_wait(app: &App, request: &FormKey) -> Result<Option<Answer>> {
    let mut subscription = app.db.wakeups().subscribe(request.topic());
    loop {
        let work = async |tx: &mut Tx| store::claim(tx, request).await;
        match app.db.transaction(Scope::NO_PLAYER, work).await? {
            store::Claim::First => return Ok(None),
            store::Claim::Answered(encrypted) => {
                return Ok(Some(Answer::decrypt(request, encrypted)?));
            }
            store::Claim::Running => {
                timeout(RETRY_INTERVAL, subscription.woken()).await.unwrap_or_default()
            }
        }
    }
}
