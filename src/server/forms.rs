//! Taking in a form: whole, within limits, and then seen through even if its sender leaves.

use std::time::Duration;

use anyhow::Context;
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
use crate::web::{App, Message, Problem, Result};

const BODY_BYTES: usize = 16 * 1024;
const BODY_TIME: Duration = Duration::from_secs(10);

pub async fn receive(State(app): State<App>, request: Request, next: Next) -> Result<Response> {
    if request.method().is_safe() {
        return Ok(next.run(request).await);
    }
    let (parts, body) = request.into_parts();
    let body = timeout(BODY_TIME, read(body)).await.map_err(|_| {
        Problem::refused(StatusCode::REQUEST_TIMEOUT, Message::new("error-too-slow"))
    })??;

    // A disconnect drops this future, but not a task, so a move that has arrived is made.
    let handler = origin::explain(app.clone(), Request::from_parts(parts, body.into()), next);
    Ok(app.tasks.spawn(handler.in_current_span()).await.context("a handler stopped")?)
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
