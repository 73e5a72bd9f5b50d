//! Refusing forms that were sent from another site, or from an address that cannot keep a login.

use std::convert::Infallible;

use anyhow::Context;
use axum::{
    extract::Request,
    http::{HeaderValue, Response, StatusCode, header},
};
use tower::{Layer, ServiceExt, service_fn};
use tower_http::csrf::CsrfLayer;
use url::Url;

use crate::web::{App, Message, Problem, Result, SiteAddress};

pub struct OriginCheck(CsrfLayer);

impl OriginCheck {
    /// `PUBLIC_URL` is trusted by name, since a proxy may drop the port from `Host`.
    pub fn new(app: &App) -> anyhow::Result<Self> {
        let layer = CsrfLayer::new().add_trusted_origin(app.config.public_url.origin());
        layer.map(Self).context("PUBLIC_URL is not valid")
    }

    /// Gives the request back. A refusal is logged, and its page names the right address.
    pub async fn admit(&self, app: &App, mut request: Request) -> Result<Request> {
        // An older browser's `Origin` is compared with `Host`, which a tunnel may have replaced. A
        // page of another site cannot make a browser send this header.
        if let Some(host) = SiteAddress::forwarded_host(request.headers()) {
            request.headers_mut().insert(header::HOST, host);
        }
        let public_url = &app.config.public_url;
        let [origin, host] = [header::ORIGIN, header::HOST].map(|name| {
            request.headers().get(name).cloned().unwrap_or(HeaderValue::from_static(""))
        });
        let address = SiteAddress::of(request.headers(), &app.config);
        let why = if public_url.is_https() && drops_secure_cookies(&origin) {
            Message::new("error-insecure-address")
        } else if let Some(request) = self.unless_cross_origin(request).await {
            return Ok(request);
        } else {
            Message::new("error-cross-origin")
        };
        tracing::warn!(?origin, ?host, public_url = public_url.origin(), "refused a form's origin");
        let address = address.origin(&app.config);
        let problem = Problem::refused(StatusCode::FORBIDDEN, why.with("address", &address));
        Err(problem
            .with_recovery_link(Message::new("error-open-right-address"), address + "/")
            .into())
    }

    /// The library offers its check only as a layer, whose refusal has the default body.
    async fn unless_cross_origin(&self, request: Request) -> Option<Request> {
        let give_back =
            |request| std::future::ready(Ok::<_, Infallible>(Response::new(Some(request))));
        let Ok(response) = self.0.layer(service_fn(give_back)).oneshot(request).await;
        response.into_body()
    }
}

/// Browsers keep `Secure` cookies over plain HTTP only on the machine itself.
fn drops_secure_cookies(origin: &HeaderValue) -> bool {
    origin.to_str().ok().and_then(|origin| Url::parse(origin).ok()).is_some_and(|url| {
        url.scheme() == "http"
            && !matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"))
    })
}
