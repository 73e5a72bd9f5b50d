//! Prometheus metrics. They have a port of their own, so no proxy to the site can expose them.

use std::{net::IpAddr, sync::OnceLock, time::Duration};

use anyhow::Result;
use axum::{
    Extension, Router,
    extract::State,
    http::{HeaderMap, StatusCode},
    routing::get,
};
use metrics::{counter, gauge, histogram};
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};

use crate::web::{App, Peer};

static RECORDER: OnceLock<PrometheusHandle> = OnceLock::new();

pub fn router(app: &App) -> Result<Router> {
    let seconds = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 30.0];
    let handle = PrometheusBuilder::new().set_buckets(&seconds)?.install_recorder()?;
    RECORDER.get_or_init(|| handle);
    Ok(Router::new().route("/metrics", get(show)).with_state(app.clone()))
}

pub fn record(method: &'static str, route: &str, status: u16, elapsed: Duration) {
    if RECORDER.get().is_some() {
        let (route, status) = (route.to_owned(), status.to_string());
        histogram!("cardduel_request_seconds", "route" => route.clone()).record(elapsed);
        counter!("cardduel_requests_total", "method" => method, "route" => route, "status" => status)
            .increment(1);
    }
}

/// Folds recorded samples into their buckets, which otherwise only a scrape does.
pub fn upkeep() {
    if let Some(recorder) = RECORDER.get() {
        recorder.run_upkeep();
    }
}

async fn show(
    State(app): State<App>,
    Extension(Peer(peer)): Extension<Peer>,
    headers: HeaderMap,
) -> Result<String, StatusCode> {
    if !is_private(peer) || headers.contains_key("x-forwarded-for") {
        return Err(StatusCode::FORBIDDEN);
    }
    gauge!("cardduel_open_polls").set(app.limits.open_polls() as f64);
    RECORDER.get().map(PrometheusHandle::render).ok_or(StatusCode::NOT_FOUND)
}

fn is_private(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => address.is_loopback() || address.is_private(),
        IpAddr::V6(address) => address.is_loopback() || address.is_unique_local(),
    }
}
