//! Logins. A login is a tower-sessions session that names a player.

use serde::{Deserialize, Serialize};
use tower_sessions::{
    Expiry, Session, SessionManagerLayer,
    cookie::{SameSite, time::Duration},
};

use super::{login_store::Store, queries::Account};
use crate::{
    clock::{DAY, Time},
    player::{AccountStatus, PlayerId},
    web::{App, Error, Message, Result},
};

/// A login ends after this long without a visit.
pub(super) const LIFETIME: i64 = 30 * DAY;
/// Where the session keeps its [`Login`].
pub(super) const KEY: &str = "login";

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Login {
    pub player: PlayerId,
    started_at: i64,
    extended_at: i64,
}

impl Login {
    pub fn started_at(&self) -> Time {
        Time(self.started_at)
    }
}

pub fn layer(app: &App) -> SessionManagerLayer<Store> {
    SessionManagerLayer::new(Store(app.db.clone()))
        .with_name(app.host_only_cookie_name("login"))
        .with_secure(app.config.public_url.is_https())
        // A strict cookie is withheld when a provider or a chat app sends the player here.
        .with_same_site(SameSite::Lax)
        .with_expiry(Expiry::OnInactivity(Duration::seconds(LIFETIME)))
}

/// Logs in someone who has proved that the account is theirs.
pub async fn log_in(app: &App, session: &Session, account: &Account) -> Result<()> {
    if account.status != AccountStatus::Active {
        return Err(Error::Forbidden(Message::new("login-suspended")));
    }
    begin(app, session, account.id).await
}

/// Logs this browser in under a new id, and ends the login that it had.
pub async fn begin(app: &App, session: &Session, player: PlayerId) -> Result<()> {
    if session.id().is_some() {
        session.cycle_id().await?;
    }
    let now = app.clock.now().0;
    session.insert(KEY, Login { player, started_at: now, extended_at: now }).await?;
    Ok(session.save().await?)
}

/// This browser's login. It is extended once a day, so that most pages need not write.
pub async fn current(app: &App, session: &Session) -> Result<Option<Login>> {
    let login: Option<Login> = session.get(KEY).await?;
    let now = app.clock.now().0;
    if let Some(login) = login.filter(|login| login.extended_at + DAY < now) {
        session.insert(KEY, Login { extended_at: now, ..login }).await?;
    }
    Ok(login)
}
