//! Reading a form whole and within its limits, and handling it even if its sender disconnects.

use std::time::Duration;

use axum::{
    body::{Body, Bytes, HttpBody},
    extract::{MatchedPath, Request, State},
    http::{StatusCode, request::Parts},
    middleware::Next,
    response::Response,
};
use futures_util::StreamExt;
use tokio::time::timeout;
use tracing::Instrument;

use super::origin;
use crate::{
    accounts, bluff, repeated_forms,
    web::{
        App, ClientAddress, Error, Message, Problem, Refusal, Result, ReturnTo, Viewer,
        form_id::{self, Owner},
        visit,
    },
};

const BODY_BYTES: usize = 16 * 1024;
const BODY_TIME: Duration = Duration::from_secs(10);

/// This layer is outside the session's, so that a remembered answer has its cookies.
pub async fn receive(
    State(app): State<App>,
    address: ClientAddress,
    request: Request,
    next: Next,
) -> Result<Response> {
    let (parts, body) = request.into_parts();
    let too_slow = Problem::refused(StatusCode::REQUEST_TIMEOUT, Message::new("error-too-slow"));
    let (mut parts, body) = match timeout(BODY_TIME, read(body)).await.unwrap_or(Err(too_slow)) {
        Ok(body) => (parts, body),
        Err(problem) => (Refusal::attach(parts, problem), Bytes::new()),
    };

    if let Some(owner) = form_id::in_body(&body).as_deref().and_then(Owner::of) {
        parts.extensions.insert(owner);
    }

    // A hall sends hundreds of moves a second, and their handler recognises a repeat by itself.
    let is_bluff_move = parts
        .extensions
        .get::<MatchedPath>()
        .is_some_and(|route| route.as_str() == bluff::MOVE_ROUTE);

    // A disconnect drops this future, but not a task, so a move that has arrived is made.
    let tasks = app.tasks.clone();
    let answering = async move {
        let handle =
            async |parts, body: Bytes| next.run(Request::from_parts(parts, body.into())).await;
        if is_bluff_move {
            handle(parts, body).await
        } else {
            repeated_forms::answer_once(&app, address, parts, body, handle).await
        }
    };
    tasks.spawn(answering.in_current_span()).await.map_err(|error| Error::Internal(error.into()))
}

/// This layer is inside the one that draws error pages. It refuses what [`receive`] could not
/// read, and forms from other sites.
pub async fn check(State(app): State<App>, request: Request, next: Next) -> Result<Response> {
    match Refusal::take(&request) {
        Some(error) => Err(error),
        None => Ok(origin::explain_refusal(app, request, next).await),
    }
}

/// This layer refuses a form that was drawn for someone else at the same browser.
pub async fn check_owner(State(app): State<App>, request: Request, next: Next) -> Result<Response> {
    let (mut parts, body) = request.into_parts();
    // Whoever asks to log out wants to leave nobody logged in, whichever tab they use.
    if !accounts::LOGOUT_ROUTES.contains(&parts.uri.path())
        && let Some(owner) = parts.extensions.get::<Owner>().cloned()
    {
        require_owner(&app, &mut parts, owner).await?;
    }
    Ok(next.run(Request::from_parts(parts, body)).await)
}

async fn require_owner(app: &App, parts: &mut Parts, owner: Owner) -> Result<()> {
    let why = match owner {
        Owner::Player(player) => match Viewer::find(parts, app).await? {
            Some(viewer) if viewer.id == player => return Ok(()),
            Some(_) => Message::new("error-other-account"),
            None => return Err(Error::LoginRequired(ReturnTo::back_to(parts))),
        },
        Owner::Visitor(mark) if mark == visit::mark(app, parts.extensions.get()) => return Ok(()),
        Owner::Visitor(_) => Message::new("error-earlier-visit"),
    };
    let page = ReturnTo::back_to(parts).to_string();
    Err(Problem::refused(StatusCode::CONFLICT, why)
        .with_recovery_link(Message::new("error-open-again"), page)
        .into())
}

async fn read(body: Body) -> Result<Bytes, Problem> {
    let too_large =
        || Problem::refused(StatusCode::PAYLOAD_TOO_LARGE, Message::new("error-too-large"));
    if body.size_hint().lower() > BODY_BYTES as u64 {
        return Err(too_large());
    }
    let mut whole = Vec::new();
    let mut chunks = body.into_data_stream();
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|_| {
            Problem::refused(StatusCode::BAD_REQUEST, Message::new("error-malformed"))
        })?;
        if whole.len() + chunk.len() > BODY_BYTES {
            return Err(too_large());
        }
        whole.extend(chunk);
    }
    Ok(whole.into())
}
