//! A request's id, log line and metrics.

use std::time::Instant;

use axum::{
    extract::{MatchedPath, Request, State},
    http::{HeaderValue, Method},
    middleware::Next,
    response::Response,
};
use tracing::Instrument;

use super::metrics::Metrics;

pub async fn record(
    State(metrics): State<Option<Metrics>>,
    request: Request,
    next: Next,
) -> Response {
    let started = Instant::now();
    let id = format!("{:016x}", rand::random::<u64>());
    // The route's pattern, never the address itself, which may hold a token or a code.
    let route = request.extensions().get::<MatchedPath>().cloned();
    let route = route.as_ref().map_or("unknown", MatchedPath::as_str);
    let method = match *request.method() {
        Method::GET => "GET",
        Method::HEAD => "HEAD",
        Method::POST => "POST",
        _ => "other",
    };

    let span = tracing::error_span!("request", id);
    let mut response = next.run(request).instrument(span.clone()).await;

    let (status, elapsed) = (response.status().as_u16(), started.elapsed());
    if !matches!((route, status), ("/healthz" | "/readyz", 200)) {
        let ms = elapsed.as_millis();
        span.in_scope(|| tracing::info!(method, route, status, ms = ms as u64));
    }
    if let Some(metrics) = metrics {
        metrics.record(method, route, status, elapsed);
    }
    if let Ok(id) = HeaderValue::try_from(id) {
        response.headers_mut().insert("x-request-id", id);
    }
    response
}
