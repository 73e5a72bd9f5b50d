//! Every feature's routes, inside the layers that requests pass.

use std::sync::Arc;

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

use super::{
    cookie_names, error_pages, forms, health, metrics::Metrics, origin, phone_visits::PhoneVisits,
    request_log, security, viewer,
};
use crate::{
    accounts, admin, blackjack, classes, daily,
    live::{self, Live},
    lobby, matches, profile, push, rankings, seasons,
    token::Token,
    tournaments,
    web::{App, Error, Message, Problem, assets},
};

pub async fn build(app: &App, metrics: Option<Metrics>) -> Result<Router> {
    let features = features(app);
    let live = Live::new(
        features
            .clone()
            .layer(from_fn_with_state(app.clone(), error_pages::render))
            .with_state(app.clone()),
    );
    let https = app.config.public_url.is_https();
    // A request meets these layers from top to bottom.
    let for_every_route = ServiceBuilder::new()
        .layer(from_fn_with_state(metrics, request_log::record))
        .map_response(move |response| {
            security::add_headers(IntoResponse::into_response(response), https)
        })
        .layer(CompressionLayer::new().quality(CompressionLevel::Precise(6)))
        .layer(from_fn_with_state(cookie_names::read_suffix(&app.db).await?, cookie_names::rename))
        // This also gives handlers their `Cookies`.
        .layer(accounts::logins::layer(app))
        .layer(from_fn_with_state((app.clone(), live.clone()), live::answer_with_page))
        .layer(from_fn_with_state(app.clone(), error_pages::render))
        .layer(from_fn_with_state(app.clone(), origin::explain_refusal))
        .layer(origin::csrf(&app.config.public_url)?);
    let (site, phone_visits) = (app.clone(), Arc::new(PhoneVisits::default()));
    let for_features = ServiceBuilder::new()
        .map_request(move |request| {
            phone_visits.note(&site, &request);
            request
        })
        .layer(from_fn_with_state(app.clone(), forms::receive))
        .layer(from_fn_with_state(app.clone(), viewer::identify))
        .layer(from_fn_with_state(app.clone(), forms::check_owner));

    Ok(features
        .merge(live::router(live))
        .route_layer(for_features)
        .merge(health::router())
        .route("/static/{version}/{*name}", get(assets::serve))
        .fallback(unknown_path)
        .method_not_allowed_fallback(wrong_method)
        .layer(for_every_route)
        .with_state(app.clone()))
}

fn features(app: &App) -> Router<App> {
    let keep_device = from_fn_with_state(app.clone(), push::keep_device_across_logins);
    Router::new()
        .merge(lobby::router())
        .merge(accounts::router().merge(admin::router()).route_layer(keep_device))
        .merge(profile::router())
        .merge(classes::router())
        .merge(push::router())
        .merge(daily::router())
        .merge(matches::router())
        .merge(tournaments::router())
        .merge(rankings::router())
        .merge(seasons::router())
        .merge(blackjack::router())
}

/// Text that is glued to a link may hold a slash, and then the link matches no route.
async fn unknown_path(uri: Uri) -> Result<Redirect, Error> {
    let link = ["/challenges/", "/accounts/reset/", "/setup/", "/seats/", "/class-links/"]
        .into_iter()
        .find_map(|start| {
            let token = Token::parse(uri.path().strip_prefix(start)?)?;
            Some(format!("{start}{token}"))
        });
    link.map(|link| Redirect::to(&link)).ok_or(Error::NotFound)
}

async fn wrong_method() -> Error {
    Problem::refused(StatusCode::METHOD_NOT_ALLOWED, Message::new("error-method")).into()
}
