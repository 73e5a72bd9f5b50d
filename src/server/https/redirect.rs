//! The plain HTTP port of a site that serves HTTPS. It answers health checks, and sends everyone
//! else to the public address.

use std::sync::Arc;

use axum::{
    Router,
    extract::{Request, State},
    http::{StatusCode, header::RETRY_AFTER, uri::PathAndQuery},
    response::{IntoResponse, Redirect, Response},
};

use super::certificate::Certificates;
use crate::{
    server::health,
    web::{App, Message, language::Language},
};

pub fn router(app: &App, certificates: Arc<Certificates>) -> Router {
    let fallback = async move |State(app): State<App>, request: Request| {
        if certificates.is_installed() { to_https(&app, &request) } else { not_yet(request) }
    };
    health::router().fallback(fallback).with_state(app.clone())
}

/// The request's own `Host` plays no part, so nobody can be sent to another site.
fn to_https(app: &App, request: &Request) -> Response {
    let path = request.uri().path_and_query().map(PathAndQuery::as_str);
    let path = path.filter(|path| path.starts_with('/')).unwrap_or("/");
    Redirect::permanent(&app.config.public_url.join(path)).into_response()
}

/// Without a certificate, a redirect would end on the browser's own error page.
fn not_yet(request: Request) -> Response {
    let language = Language::of(&request.into_parts().0);
    let text = Message::new("error-no-certificate").in_language(language);
    (StatusCode::SERVICE_UNAVAILABLE, [(RETRY_AFTER, "60")], format!("{text}\n")).into_response()
}
