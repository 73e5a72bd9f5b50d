//! Whether the process is up, and whether players could make a move right now.

use std::time::Duration;

use axum::{extract::State, http::StatusCode, routing::get};
use tokio::{
    sync::Mutex,
    time::{Instant, sleep_until, timeout},
};

use crate::{
    db::{self, Db, execute},
    web::{App, Router},
};

const PROBE_SPACING: Duration = Duration::from_millis(50);
/// A database that has vanished in mid-query gives no error of its own for minutes.
const PROBE_TIME: Duration = Duration::from_secs(6);

/// When the last probe began, and whether it worked.
static LAST_PROBE: Mutex<Option<(Instant, bool)>> = Mutex::const_new(None);

pub fn router() -> Router {
    Router::new().route("/healthz", get(async || "ok\n")).route("/readyz", get(ready))
}

async fn ready(State(app): State<App>) -> (StatusCode, &'static str) {
    let asked = Instant::now();
    let mut last = LAST_PROBE.lock().await;
    // Requests that queued up share one probe, so a flood of them cannot crowd out moves.
    if last.is_none_or(|(began, _)| began < asked) {
        sleep_until(last.map_or(asked, |(began, _)| began + PROBE_SPACING)).await;
        let began = Instant::now();
        let outcome =
            timeout(PROBE_TIME, probe(&app.db)).await.unwrap_or(Err(sqlx::Error::PoolTimedOut));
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

/// A read would succeed on a locked database or a full disk.
async fn probe(db: &Db) -> db::Result<()> {
    let sql = "UPDATE site SET probes = probes + 1 WHERE id = 1";
    db.transaction(async |tx| execute!(tx, sql).map(drop)).await
}
