//! Refusing forms that were sent from another site, or from an address that cannot keep a login.

use anyhow::{Context, Result};
use axum::{
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use tower_http::csrf::{CsrfLayer, ProtectionError};
use url::Url;

use crate::{
    config::PublicUrl,
    web::{App, Error, Message, Problem, SiteAddress},
};

/// `PUBLIC_URL` is trusted by name, since a proxy may drop the port from `Host`.
pub fn csrf(public_url: &PublicUrl) -> Result<CsrfLayer> {
    CsrfLayer::new().add_trusted_origin(public_url.origin()).context("PUBLIC_URL is not valid")
}

/// Turns both refusals into a page that names the right address, and a log line.
pub async fn explain_refusal(State(app): State<App>, mut request: Request, next: Next) -> Response {
    if request.method().is_safe() {
        return next.run(request).await;
    }
    // An older browser's `Origin` is compared with `Host`, which a tunnel may have replaced. A page
    // of another site cannot make a browser send this header.
    if let Some(host) = SiteAddress::forwarded_host(request.headers()) {
        request.headers_mut().insert(header::HOST, host);
    }
    let public_url = &app.config.public_url;
    let [origin, host] = [header::ORIGIN, header::HOST]
        .map(|name| request.headers().get(name).cloned().unwrap_or(HeaderValue::from_static("")));
    let address = SiteAddress::of(request.headers(), &app.config);
    let why = if public_url.is_https() && drops_secure_cookies(&origin) {
        Message::new("error-insecure-address")
    } else {
        let response = next.run(request).await;
        if response.extensions().get::<ProtectionError>().is_none() {
            return response;
        }
        Message::new("error-cross-origin")
    };
    tracing::warn!(?origin, ?host, public_url = public_url.origin(), "refused a form's origin");
    let address = address.origin(&app.config);
    let problem = Problem::refused(StatusCode::FORBIDDEN, why.with("address", &address))
        .with_recovery_link(Message::new("error-open-right-address"), address + "/");
    Error::from(problem).into_response()
}

/// Browsers keep `Secure` cookies over plain HTTP only on the machine itself.
fn drops_secure_cookies(origin: &HeaderValue) -> bool {
    origin.to_str().ok().and_then(|origin| Url::parse(origin).ok()).is_some_and(|url| {
        url.scheme() == "http"
            && !matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"))
    })
}
