//! Whether the process is up, and whether players could make a move right now.

use std::{sync::Arc, time::Duration};

use axum::{Extension, extract::State, http::StatusCode, routing::get};
use tokio::{
    sync::Mutex,
    time::{Instant, sleep_until, timeout},
};

use crate::web::{App, Router};

const PROBE_SPACING: Duration = Duration::from_millis(50);
/// A database that has vanished in mid-query gives no error of its own for minutes.
const PROBE_TIME: Duration = Duration::from_secs(6);

/// When the last probe began, and whether it worked.
type LastProbe = Arc<Mutex<Option<(Instant, bool)>>>;

pub fn router() -> Router {
    Router::new()
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", get(ready))
        .layer(Extension(LastProbe::default()))
}

async fn ready(
    State(app): State<App>,
    Extension(last_probe): Extension<LastProbe>,
) -> (StatusCode, &'static str) {
    let asked = Instant::now();
    let mut last = last_probe.lock().await;
    // Requests that queued up share one probe, so a flood of them cannot crowd out moves.
    if last.is_none_or(|(began, _)| began < asked) {
        sleep_until(last.map_or(asked, |(began, _)| began + PROBE_SPACING)).await;
        let began = Instant::now();
        let outcome = timeout(PROBE_TIME, app.db.check_writable())
            .await
            .unwrap_or(Err(sqlx::Error::PoolTimedOut));
        *last = Some((
            began,
            outcome.inspect_err(|error| tracing::error!(%error, "not ready")).is_ok(),
        ));
    }
    match *last {
        Some((_, true)) => (StatusCode::OK, "ready\n"),
        _ => (StatusCode::SERVICE_UNAVAILABLE, "the database does not accept writes\n"),
    }
}
