//! The player's return from a provider.

use std::fmt::Display;

use axum::{
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;
use tower_cookies::Cookies;
use tower_sessions::Session;

use super::{
    attempt::Attempt,
    client::{self, Failure},
    identities::{self, Identity},
    newcomer, providers,
};
use crate::{
    accounts::{LoginContext, SETTINGS, log_in, require_recent_login},
    config::Provider,
    player::PlayerId,
    web::{App, ClientAddress, Error, Layout, Message, Path, Problem, Query, Result, notice},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Callback {
    code: String,
    state: String,
    error: String,
}

pub async fn finish(
    State(app): State<App>,
    layout: Layout,
    session: Session,
    cookies: Cookies,
    address: ClientAddress,
    Path(provider): Path<Provider>,
    Query(callback): Query<Callback>,
) -> Result<Response> {
    let keys = app.config.social.keys(provider).ok_or(Error::NotFound)?;
    let mut attempts = Attempt::all(&app, &cookies);
    attempts.retain(|attempt| attempt.provider == provider);
    let attempt = attempts.iter().find(|attempt| attempt.state.to_string() == callback.state);

    // A cancel may come with no `state`. The newest attempt then says where to try again.
    let retry = match attempt.or(attempts.first()) {
        Some(Attempt { link_to: Some(_), .. }) => SETTINGS.into(),
        attempt => {
            attempt.map_or_else(LoginContext::default, |a| a.context.clone()).via("/accounts/login")
        }
    };
    let fail = |status, why: Message, cause: &dyn Display| -> Error {
        tracing::warn!(
            provider = provider.slug(),
            cause = cause.to_string(),
            "social login failed"
        );
        let why = why.with("provider", layout.translate(&providers::label(provider)));
        Problem::new(status, Message::new("social-failed-title"), why)
            .with_recovery_link(Message::new("error-retry"), retry.clone())
            .into()
    };
    let refuse = |why, cause: &str| fail(StatusCode::BAD_REQUEST, why, &cause);

    attempt.inspect(|attempt| attempt.forget(&app, &cookies));
    match callback.error.as_str() {
        "" => {}
        "access_denied" => return Err(refuse(Message::new("social-cancelled"), "access_denied")),
        other => return Err(refuse(Message::new("social-refused"), &format!("{other:.60}"))),
    }
    let stale = |cause| refuse(Message::new("social-stale"), cause);
    let attempt = attempt.ok_or_else(|| stale("missing or unknown state"))?;
    if callback.code.is_empty() {
        return Err(refuse(Message::new("social-refused"), "missing code"));
    }
    if let Some(player) = attempt.link_to {
        let viewer = layout.viewer.as_ref().filter(|viewer| viewer.id == player);
        let viewer = viewer.ok_or_else(|| stale("the player who asked to link has logged out"))?;
        // Asked again here, since whoever holds the browser can edit the attempt's cookie.
        require_recent_login(viewer, SETTINGS)?;
    }
    app.limits.logins.spend(&address)?;
    if !attempt.spend(&app.db).await? {
        return Err(stale("state already used"));
    }

    let profile = client::fetch_profile(&app.config, keys, attempt, &callback.code).await;
    let profile = profile.map_err(|failure| match failure {
        Failure::Refused { status: ..500, .. } => {
            refuse(Message::new("social-refused"), &failure.to_string())
        }
        _ => fail(StatusCode::BAD_GATEWAY, Message::new("social-unreachable"), &failure),
    })?;

    if let Some(player) = attempt.link_to {
        return link(&app, player, &profile.identity).await;
    }
    let account = identities::owner(&mut app.db.read().await?, &profile.identity).await?;
    match account {
        Some(account) => {
            log_in(&session, &account).await?;
            Ok(Redirect::to(attempt.context.next().as_str()).into_response())
        }
        None => newcomer::welcome(&app, &cookies, profile, &attempt.context).await,
    }
}

async fn link(app: &App, player: PlayerId, identity: &Identity) -> Result<Response> {
    let linking = app.db.transaction(async |tx| {
        identities::add(tx, player, identity).await?;
        identities::owner(tx, identity).await
    });
    let why = match linking.await? {
        Some(owner) if owner.id == player => {
            return Ok(notice::redirect(SETTINGS, "notice-linked"));
        }
        Some(_) => Message::new("social-someone-elses"),
        None => Message::new("social-already-linked"),
    };
    let problem = Problem::refused(StatusCode::UNPROCESSABLE_ENTITY, why);
    Err(problem.with_recovery_link(Message::new("settings-title"), SETTINGS).into())
}
