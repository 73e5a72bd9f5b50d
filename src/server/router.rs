//! Every feature's routes, inside the layers that requests pass.

use anyhow::Result;
use axum::{
    Router,
    extract::Request,
    http::{Method, StatusCode, Uri},
    middleware::from_fn_with_state,
    response::{IntoResponse, Redirect},
    routing::get,
};
use tower::{ServiceBuilder, service_fn};
use tower_http::{CompressionLevel, compression::CompressionLayer};

use super::{error_pages, forms, health, metrics::Metrics, origin, polls, request_log, security};
use crate::{
    accounts::{self, cookie_names},
    admin, blackjack, bluff, duel, lobby, matches, profile, push, rankings, repeated_forms,
    seasons,
    token::Token,
    tournaments,
    web::{App, ClientAddress, Error, Message, Peer, Problem, assets, with_requester},
    wiring,
};

/// Each layer costs every request inside it some time and memory, so only forms get the layers
/// that forms need.
#[derive(Clone)]
pub struct Routers {
    pages: Router,
    forms: Router,
}

impl Routers {
    pub async fn build(app: &App, metrics: Option<Metrics>) -> Result<Self> {
        let cookie_suffix = cookie_names::Suffix::read(&app.db).await?;
        Ok(Self {
            pages: with_layers(app, metrics.clone(), cookie_suffix.clone(), false)?,
            forms: with_layers(app, metrics, cookie_suffix, true)?,
        })
    }

    pub fn for_method(&self, method: &Method) -> Router {
        if method.is_safe() { self.pages.clone() } else { self.forms.clone() }
    }
}

impl From<Router> for Routers {
    fn from(router: Router) -> Self {
        Self { pages: router.clone(), forms: router }
    }
}

fn with_layers(
    app: &App,
    metrics: Option<Metrics>,
    cookie_suffix: cookie_names::Suffix,
    for_forms: bool,
) -> Result<Router> {
    let https = app.config.public_url.is_https();
    let (request_suffix, response_suffix) = (cookie_suffix.clone(), cookie_suffix);
    let app_for_polls = app.clone();
    // A request meets these from top to bottom.
    let layers = ServiceBuilder::new()
        .layer(from_fn_with_state(metrics, request_log::record))
        .map_response(move |response| {
            security::add_headers(IntoResponse::into_response(response), https)
        })
        .layer(CompressionLayer::new().quality(CompressionLevel::Precise(4)))
        .map_request(move |request| request_suffix.remove_from(request))
        .map_response(move |response| response_suffix.add_to(response))
        .option_layer(for_forms.then(|| from_fn_with_state(app.clone(), forms::receive)))
        .layer_fn(move |inner| {
            let app = app_for_polls.clone();
            service_fn(move |request: Request| {
                app.untrusted_proxy.note(request.headers(), request.extensions(), &app.config);
                let address = requester(&app, &request);
                with_requester(address, polls::serve(app.clone(), Clone::clone(&inner), request))
            })
        })
        // This also gives handlers their `Cookies`.
        .layer(accounts::logins::layer(app))
        .layer(from_fn_with_state(app.clone(), error_pages::render))
        .option_layer(for_forms.then(|| from_fn_with_state(app.clone(), forms::check)))
        .option_layer(for_forms.then_some(origin::csrf(&app.config.public_url)?))
        .option_layer(for_forms.then(|| from_fn_with_state(app.clone(), forms::check_owner)))
        .option_layer(
            for_forms.then(|| from_fn_with_state(app.clone(), repeated_forms::repeat_page)),
        );

    let keep_device = from_fn_with_state(app.clone(), push::keep_device_across_logins);
    Ok(Router::new()
        .merge(lobby::router())
        .merge(accounts::router().merge(admin::router()).route_layer(keep_device))
        .merge(profile::router())
        .merge(push::router())
        .merge(duel::router())
        .merge(bluff::router())
        .merge(matches::router(wiring::GAMES))
        .merge(tournaments::router())
        .merge(rankings::router())
        .merge(seasons::router())
        .merge(blackjack::router())
        .merge(health::router())
        .route("/static/{version}/{*name}", get(assets::serve))
        .fallback(unknown_path)
        .method_not_allowed_fallback(wrong_method)
        .layer(layers)
        .with_state(app.clone()))
}

fn requester(app: &App, request: &Request) -> Option<ClientAddress> {
    let Peer(peer) = request.extensions().get()?;
    ClientAddress::for_pools(*peer, request.headers(), &app.config)
}

/// Text that is glued to a link may hold a slash, and then the link matches no route.
async fn unknown_path(uri: Uri) -> Result<Redirect, Error> {
    let link = ["/challenges/", "/accounts/reset/", "/setup/"].into_iter().find_map(|start| {
        let token = Token::parse(uri.path().strip_prefix(start)?)?;
        Some(format!("{start}{token}"))
    });
    link.map(|link| Redirect::to(&link)).ok_or(Error::NotFound)
}

async fn wrong_method() -> Error {
    Problem::refused(StatusCode::METHOD_NOT_ALLOWED, Message::new("error-method")).into()
}
