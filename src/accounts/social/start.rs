//! Sending a player to a provider.

use askama::Template;
use axum::{
    extract::State,
    response::{Redirect, Response},
};
use tower_cookies::Cookies;

use super::{
    attempt::{Attempt, Purpose},
    client,
};
use crate::{
    accounts::{
        LoginContext, Remembered, SETTINGS, guests, logins::flows::Flow, require_recent_login,
    },
    config::Provider,
    web::{App, ClientAddress, Error, Layout, Path, Result, Viewer, ViewerOrGuest, render, visit},
};

#[derive(Template)]
#[template(path = "accounts/redirect.html")]
struct RedirectPage {
    layout: Layout,
    provider: Provider,
    url: url::Url,
}

pub async fn login(
    State(app): State<App>,
    viewer: Option<Viewer>,
    cookies: Cookies,
    address: ClientAddress,
    Path(provider): Path<Provider>,
    Remembered(context): Remembered,
) -> Result<Redirect> {
    let keys = app.config.social.keys(provider).ok_or(Error::NotFound)?;
    app.limits.logins.check(&address)?;
    let purpose = viewer.map_or(Purpose::LogIn, |viewer| Purpose::LogInAgain(viewer.id));
    let attempt = Attempt::new(provider, &context, purpose);
    Flow::begin(&app, &cookies, &attempt).await?;
    // The provider may remember whoever has used this browser before.
    let must_ask = matches!(purpose, Purpose::LogInAgain(_)) || !visit::is_first(&app, &cookies);
    Ok(Redirect::to(client::consent_url(&app.config, keys, &attempt, must_ask)?.as_str()))
}

/// Linking starts with a POST, so that no other site can start it. The answer is a page, since
/// browsers apply the policy's `form-action` to a redirect.
pub async fn link(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    layout: Layout,
    cookies: Cookies,
    Path(provider): Path<Provider>,
) -> Result<Response> {
    let keys = app.config.social.keys(provider).ok_or(Error::NotFound)?;
    require_recent_login(&app, &viewer, SETTINGS)?;
    guests::require_may_keep(&mut app.db.read().await?, viewer.id).await?;
    let attempt = Attempt::new(provider, &LoginContext::default(), Purpose::Link(viewer.id));
    Flow::begin(&app, &cookies, &attempt).await?;
    render(&RedirectPage {
        layout,
        provider,
        // Otherwise it could link the provider account of whoever used this browser before.
        url: client::consent_url(&app.config, keys, &attempt, true)?,
    })
}
