//! Taking in a form: whole, within limits, and then seen through even if its sender leaves.

use std::time::Duration;

use axum::{
    body::{Body, Bytes, HttpBody},
    extract::{Request, State},
    http::StatusCode,
    middleware::Next,
    response::Response,
};
use futures_util::StreamExt;
use tokio::time::timeout;
use tracing::Instrument;

use super::origin;
use crate::{
    repeated_forms,
    web::{App, ClientAddress, Error, Message, Problem, Refusal, Result},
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
    if request.method().is_safe() {
        return Ok(next.run(request).await);
    }
    let (parts, body) = request.into_parts();
    let too_slow = Problem::refused(StatusCode::REQUEST_TIMEOUT, Message::new("error-too-slow"));
    let (parts, body) = match timeout(BODY_TIME, read(body)).await.unwrap_or(Err(too_slow)) {
        Ok(body) => (parts, body),
        Err(problem) => (Refusal::attach(parts, problem), Bytes::new()),
    };

    // A disconnect drops this future, but not a task, so a move that has arrived is made.
    let tasks = app.tasks.clone();
    let answering = async move {
        let handle =
            async |parts, body: Bytes| next.run(Request::from_parts(parts, body.into())).await;
        repeated_forms::answer_once(&app, address, parts, body, handle).await
    };
    tasks.spawn(answering.in_current_span()).await.map_err(|error| Error::Internal(error.into()))
}

/// This layer is inside the one that draws error pages. It refuses what [`receive`] could not
/// take in, and forms from other sites.
pub async fn check(State(app): State<App>, request: Request, next: Next) -> Result<Response> {
    match Refusal::take(&request) {
        Some(error) => Err(error),
        None if request.method().is_safe() => Ok(next.run(request).await),
        None => Ok(origin::explain(app, request, next).await),
    }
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
