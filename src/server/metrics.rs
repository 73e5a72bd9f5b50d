//! Prometheus metrics. They have a port of their own, so no proxy to the site can expose them.

use std::{net::IpAddr, sync::Arc, time::Duration};

use anyhow::Result;
use axum::{
    Extension, Router,
    extract::State,
    http::{HeaderMap, StatusCode},
    routing::get,
};
use metrics::{counter, gauge, histogram, with_local_recorder};
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusRecorder};

use crate::web::{App, Peer};

#[derive(Clone)]
pub struct Metrics(Arc<PrometheusRecorder>);

impl Metrics {
    pub fn new() -> Result<Self> {
        let seconds = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 30.0];
        Ok(Self(Arc::new(PrometheusBuilder::new().set_buckets(&seconds)?.build_recorder())))
    }

    pub fn router(&self, app: &App) -> Router {
        Router::new()
            .route("/metrics", get(show))
            .layer(Extension(self.clone()))
            .with_state(app.clone())
    }

    pub fn record(&self, method: &'static str, route: &str, status: u16, elapsed: Duration) {
        let (route, status) = (route.to_owned(), status.to_string());
        with_local_recorder(&*self.0, || {
            histogram!("cardduel_request_seconds", "route" => route.clone()).record(elapsed);
            counter!("cardduel_requests_total", "method" => method, "route" => route, "status" => status)
                .increment(1);
        });
    }

    /// Folds recorded samples into their buckets, which otherwise only a scrape does.
    pub fn upkeep(&self) {
        self.0.handle().run_upkeep();
    }
}

async fn show(
    State(app): State<App>,
    Extension(Peer(peer)): Extension<Peer>,
    Extension(Metrics(recorder)): Extension<Metrics>,
    headers: HeaderMap,
) -> Result<String, StatusCode> {
    if !is_private(peer) || headers.contains_key("x-forwarded-for") {
        return Err(StatusCode::FORBIDDEN);
    }
    with_local_recorder(&*recorder, || {
        gauge!("cardduel_open_polls").set(app.limits.open_polls() as f64)
    });
    Ok(recorder.handle().render())
}

fn is_private(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => address.is_loopback() || address.is_private(),
        IpAddr::V6(address) => address.is_loopback() || address.is_unique_local(),
    }
}
