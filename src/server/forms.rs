//! Reading a form whole and within its limits, and handling it even if its sender disconnects.

use std::time::Duration;

use axum::{
    body::{Body, Bytes, HttpBody},
    extract::{MatchedPath, Request, State},
    http::StatusCode,
    middleware::Next,
    response::Response,
};
use futures_util::StreamExt;
use tokio::time::timeout;
use tracing::Instrument;

use super::origin;
use crate::{
    bluff,
    player::PlayerId,
    repeated_forms,
    web::{App, ClientAddress, Error, Message, Problem, Refusal, Result, Viewer, form_id},
};

const BODY_BYTES: usize = 16 * 1024;
const BODY_TIME: Duration = Duration::from_secs(10);

/// The player who was logged in when the form's page was drawn.
#[derive(Clone, Copy)]
struct PageOf(PlayerId);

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

    if let Some(player) = form_id::in_body(&body).as_deref().and_then(form_id::player_of) {
        parts.extensions.insert(PageOf(player));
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
/// read, forms from other sites, and forms from an old tab of another account.
pub async fn check(State(app): State<App>, request: Request, next: Next) -> Result<Response> {
    if let Some(error) = Refusal::take(&request) {
        return Err(error);
    }
    let (mut parts, body) = request.into_parts();
    if let Some(PageOf(player)) = parts.extensions.get().copied()
        && Viewer::find(&mut parts, &app).await?.is_some_and(|viewer| viewer.id != player)
    {
        return Err(
            Problem::refused(StatusCode::CONFLICT, Message::new("error-other-account")).into()
        );
    }
    Ok(origin::explain_refusal(app, Request::from_parts(parts, body), next).await)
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
