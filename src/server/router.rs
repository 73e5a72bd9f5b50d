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
    cookie_names::CookieNames, error_pages, forms, health, metrics::Metrics, origin::OriginCheck,
    phone_visits::PhoneVisits, request_log, security, viewer,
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
    let names = CookieNames::read(&app.db).await?;
    let names_for_responses = names.clone();
    // A request meets these layers from top to bottom. Each `from_fn` copies all that follow it for
    // every request, so there are few of them.
    let for_every_route = ServiceBuilder::new()
        .layer(from_fn_with_state(metrics, request_log::record))
        .map_response(move |response| {
            security::add_headers(IntoResponse::into_response(response), https)
        })
        .layer(CompressionLayer::new().quality(CompressionLevel::Precise(6)))
        .map_request(move |request| names.remove_suffix(request))
        .map_response(move |response| names_for_responses.add_suffix(response))
        // This also gives handlers their `Cookies`.
        .layer(accounts::logins::layer(app))
        .layer(from_fn_with_state((app.clone(), live.clone()), live::answer_with_page))
        .layer(from_fn_with_state(app.clone(), error_pages::render));
    let (site, phone_visits) = (app.clone(), Arc::new(PhoneVisits::default()));
    let for_features = ServiceBuilder::new()
        .map_request(move |request| {
            phone_visits.note(&site, &request);
            request
        })
        .layer(from_fn_with_state((app.clone(), Arc::new(OriginCheck::new(app)?)), forms::receive))
        .layer(from_fn_with_state(app.clone(), viewer::identify));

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
