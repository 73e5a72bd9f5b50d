//! Every feature's routes, inside the layers that all requests pass.

use anyhow::Result;
use axum::{
    Router,
    http::{StatusCode, Uri},
    middleware::from_fn_with_state,
    response::{IntoResponse, Redirect},
    routing::get,
};
use tower::ServiceBuilder;
use tower_http::{CompressionLevel, compression::CompressionLayer};

use super::{error_pages, forms, health, metrics::Metrics, origin, request_log, security};
use crate::{
    accounts::{self, cookie_names},
    admin, blackjack, duel, lobby, matches, profile, rankings, repeated_forms,
    token::Token,
    web::{App, Error, Message, Problem, assets},
    wiring,
};

pub async fn build(app: &App, metrics: Option<Metrics>) -> Result<Router> {
    let https = app.config.public_url.is_https();
    let cookie_suffix = cookie_names::Suffix::read(&app.db).await?;
    // A request meets these from top to bottom.
    let layers = ServiceBuilder::new()
        .layer(from_fn_with_state(metrics, request_log::record))
        .map_response(move |response| {
            security::add_headers(IntoResponse::into_response(response), https)
        })
        .layer(CompressionLayer::new().quality(CompressionLevel::Precise(4)))
        .layer(from_fn_with_state(cookie_suffix, cookie_names::translate))
        .layer(from_fn_with_state(app.clone(), forms::receive))
        .layer(from_fn_with_state(app.clone(), accounts::logins::withhold_ended_login))
        // This also gives handlers their `Cookies`.
        .layer(accounts::logins::layer(app))
        .layer(from_fn_with_state(app.clone(), error_pages::render))
        .layer(from_fn_with_state(app.clone(), forms::check))
        .layer(origin::csrf(&app.config.public_url)?)
        .layer(from_fn_with_state(app.clone(), repeated_forms::repeat_page));

    Ok(Router::new()
        .merge(lobby::router())
        .merge(accounts::router())
        .merge(admin::router())
        .merge(profile::router())
        .merge(duel::router())
        .merge(matches::router(wiring::GAMES))
        .merge(rankings::router())
        .merge(blackjack::router())
        .merge(health::router())
        .route("/static/{version}/{*name}", get(assets::serve))
        .fallback(unknown_path)
        .method_not_allowed_fallback(wrong_method)
        .layer(layers)
        .with_state(app.clone()))
}

/// Text that is glued to a link may hold a slash, and then the link matches no route.
async fn unknown_path(uri: Uri) -> Result<Redirect, Error> {
    let link = ["/challenges/", "/accounts/reset/"].into_iter().find_map(|start| {
        let token = Token::parse(uri.path().strip_prefix(start)?)?;
        Some(format!("{start}{token}"))
    });
    link.map(|link| Redirect::to(&link)).ok_or(Error::NotFound)
}

async fn wrong_method() -> Error {
    Problem::refused(StatusCode::METHOD_NOT_ALLOWED, Message::new("error-method")).into()
}
