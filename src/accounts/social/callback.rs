//! The player's return from a provider.

use std::fmt::Display;

use axum::{extract::State, http::StatusCode, response::Response};
use serde::Deserialize;
use tower_cookies::Cookies;
use tower_sessions::Session;

use super::{
    attempt::{Attempt, Purpose},
    client::{self, Failure},
    identities::{self, Identity},
    newcomer, providers,
};
use crate::{
    accounts::{
        LOGIN, LOGIN_AGAIN, SETTINGS, guests, log_in,
        logins::{self, flows::Flow},
        require_recent_login,
    },
    config::Provider,
    db::Scope,
    player::PlayerId,
    web::{App, Error, Layout, Message, Path, Problem, Query, Result, notice},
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
    Path(provider): Path<Provider>,
    Query(callback): Query<Callback>,
) -> Result<Response> {
    let keys = app.config.social.keys(provider).ok_or(Error::NotFound)?;
    let mut flows = Flow::<Attempt>::of_browser(&app, &cookies).await?;
    flows.retain(|flow| flow.data.provider == provider);
    let found = flows.iter().find(|flow| flow.data.state.to_string() == callback.state);

    // A cancel may come with no `state`. The newest attempt then says where to try again.
    let retry = match found.or(flows.first()).map(|flow| &flow.data) {
        Some(attempt) => match attempt.purpose {
            Purpose::LogIn => attempt.context.via(LOGIN),
            Purpose::LogInAgain(_) => attempt.context.via(LOGIN_AGAIN),
            Purpose::Link(_) => SETTINGS.into(),
        },
        None => String::from(LOGIN),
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

    if let Some(flow) = found {
        flow.remove_cookie(&app, &cookies);
    }
    match callback.error.as_str() {
        "" => {}
        "access_denied" => return Err(refuse(Message::new("social-cancelled"), "access_denied")),
        other => return Err(refuse(Message::new("social-refused"), &format!("{other:.60}"))),
    }
    let stale = |cause| refuse(Message::new("social-stale"), cause);
    let flow = found.ok_or_else(|| stale("missing or unknown state, or state already used"))?;
    let attempt = &flow.data;
    if !flow.is_of_this_visit {
        return match (&layout.viewer, attempt.purpose) {
            // Another tab has logged in first.
            (Some(_), Purpose::LogIn) => Ok(attempt.context.finish(false)),
            _ => Err(stale("missing or unknown state")),
        };
    }
    if callback.code.is_empty() {
        return Err(refuse(Message::new("social-refused"), "missing code"));
    }
    if let Purpose::LogInAgain(player) = attempt.purpose
        && layout.viewer.as_ref().is_none_or(|viewer| viewer.id != player)
    {
        return Err(stale("the player who was logging in again has been logged out"));
    }
    if let Purpose::Link(player) = attempt.purpose {
        let viewer = layout.viewer.as_ref().filter(|viewer| viewer.id == player);
        let viewer = viewer.ok_or_else(|| stale("the player who asked to link has logged out"))?;
        // The player may have left the provider's page open, and walked away since.
        require_recent_login(&app, viewer, SETTINGS)?;
    }
    if !app.db.transaction(Scope::NO_PLAYER, async |tx| flow.finish(tx).await).await? {
        return Err(stale("state already used"));
    }

    let profile = client::fetch_profile(&app, keys, attempt, &callback.code).await;
    let profile = profile.map_err(|failure| match failure {
        Failure::Refused { status: ..500, .. } => {
            refuse(Message::new("social-refused"), &failure.to_string())
        }
        _ => fail(StatusCode::BAD_GATEWAY, Message::new("social-unreachable"), &failure),
    })?;

    if let Purpose::Link(player) = attempt.purpose {
        return link(&app, &session, player, &profile.identity).await;
    }
    let account = identities::owner(&mut app.db.read().await?, &profile.identity).await?;
    if let Purpose::LogInAgain(player) = attempt.purpose
        && account.as_ref().is_none_or(|account| account.id != player)
    {
        let cause = "the identity is not linked to the player who is logging in again";
        return Err(fail(StatusCode::FORBIDDEN, Message::new("social-not-yours"), &cause));
    }
    match account {
        Some(account) => {
            log_in(&app, &session, &cookies, &account).await?;
            Ok(attempt.context.finish(matches!(attempt.purpose, Purpose::LogInAgain(_))))
        }
        None => newcomer::welcome(&app, &cookies, profile, &attempt.context).await,
    }
}

async fn link(
    app: &App,
    session: &Session,
    player: PlayerId,
    identity: &Identity,
) -> Result<Response> {
    let linking = app.db.transaction(Scope::WholeSite, async |tx| -> Result<_> {
        // The provider may have taken seconds to answer.
        logins::require_still_valid(tx, session).await?;
        guests::require_may_keep(tx, player).await?;
        identities::add(tx, player, identity).await?;
        let owner = identities::owner(tx, identity).await?;
        if owner.as_ref().is_some_and(|owner| owner.id == player) {
            guests::make_member(tx, player).await?;
        }
        Ok(owner)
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
