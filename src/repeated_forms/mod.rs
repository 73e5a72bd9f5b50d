//! A form that is sent twice acts once, and the second request gets the first one's answer.
//!
//! A browser drops its first request when a second tap sends the form again, so the second must
//! bring the redirect, the notice and any new login. Two requests are the same form when their
//! address and body are equal, and the body holds the `form_id` of the page that it came
//! from. A request without one is handled like any other.
//!
//! Repeating a request lets nobody in. It takes the first request's whole body and its cookies,
//! and it hands out the login that the first was given, which is dead if that has been ended.

mod answer;
mod store;

use std::time::Duration;

use answer::{Answer, Fingerprint};
use axum::{body::Bytes, http::request::Parts, response::Response};
pub use store::{RepeatedForms, remove_expired};
use tokio::time::timeout;

use crate::{
    db::{Scope, Tx},
    web::{App, ClientAddress, Refusal, Result},
};

/// How often a second request looks again unasked, in case the first one's node has crashed.
const LOOK_AGAIN: Duration = Duration::from_secs(1);

/// Answers the form with `handle`, unless it has been answered before.
pub async fn answer_once(
    app: &App,
    address: ClientAddress,
    parts: Parts,
    body: Bytes,
    handle: impl AsyncFnOnce(Parts, Bytes) -> Response,
) -> Response {
    let Some(request) = Fingerprint::of(&parts, &body) else { return handle(parts, body).await };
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
        Ok(Some(answer)) if answer.is_for_same_browser(&request) => answer.into_response(),
        Ok(Some(_)) => handle(parts, body).await,
        Err(error) => handle(Refusal::attach(parts, error), body).await,
    }
}

/// Returns the earlier answer, or `None` if this request is the first and must be handled.
async fn claim_or_wait(app: &App, request: &Fingerprint) -> Result<Option<Answer>> {
    let mut subscription = app.db.wakeups().subscribe(request.topic());
    loop {
        let work = async |tx: &mut Tx| store::claim(tx, request).await;
        match app.db.transaction(Scope::NO_PLAYER, work).await? {
            store::Claim::First => return Ok(None),
            store::Claim::Answered(sealed) => return Ok(Some(Answer::open(request, sealed)?)),
            store::Claim::Running => {
                timeout(LOOK_AGAIN, subscription.woken()).await.unwrap_or_default()
            }
        }
    }
}
