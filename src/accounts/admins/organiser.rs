//! The account that the set-up page makes the first admin. It may be new or exist already.

use serde::Deserialize;
use tower_cookies::Cookies;
use tower_sessions::Session;

use crate::{
    accounts::{Password, login, logins, names, queries},
    db::Tx,
    player::{AccountStatus, Name, PlayerId, name_filter::Role},
    web::{App, ClientAddress, Error, Message, Result, Viewer},
};

/// The account's part of the set-up form.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Credentials {
    pub username: String,
    password: String,
    password_confirm: String,
}

pub enum Organiser {
    LoggedIn(PlayerId),
    Existing { player: PlayerId, password_hash: String },
    New { name: Name, password_hash: String },
}

impl Organiser {
    /// Hashes or checks the password, which is too slow to do inside the transaction.
    pub async fn identify(
        app: &App,
        typed: &Credentials,
        viewer: Option<&Viewer>,
        address: ClientAddress,
        cookies: &Cookies,
    ) -> Result<Self> {
        let Credentials { username, password, password_confirm } = typed;
        if let Some(viewer) = viewer.filter(|_| username.is_empty()) {
            if viewer.is_guest {
                return Err(Message::new("setup-account-guest").into());
            }
            return Ok(Self::LoggedIn(viewer.id));
        }
        if let Ok(name) = Name::parse(username)
            && queries::by_name(&mut app.db.read().await?, &name).await?.is_some()
        {
            let account =
                login::authenticate(app, username, password, None, address, cookies).await;
            let account = account.map_err(|error| match error {
                Error::Invalid(_) => wrong_password(),
                other => other,
            })?;
            let password_hash = account.password_hash.ok_or_else(wrong_password)?;
            return Ok(Self::Existing { player: account.id, password_hash });
        }
        let name = names::parse(&mut app.db.read().await?, username, Role::Staff).await?;
        if password_confirm.is_empty() {
            return Err(Message::new("setup-account-unknown").into());
        }
        let password = Password::chosen(password, password_confirm, username)?;
        Ok(Self::New { name, password_hash: password.hash(app).await? })
    }

    /// Creates the account, or checks that it is still theirs. Closed sign-up does not stop it.
    pub async fn admit(&self, tx: &mut Tx, session: &Session) -> Result<PlayerId> {
        match self {
            Self::LoggedIn(player) => {
                logins::require_still_valid(tx, session).await.map(|()| *player)
            }
            Self::Existing { player, password_hash } => {
                let account = queries::by_id(tx, *player).await?;
                if account.password_hash.as_ref() != Some(password_hash) {
                    Err(wrong_password())
                } else if account.status != AccountStatus::Active {
                    Err(Message::new("login-suspended").into())
                } else {
                    Ok(account.id)
                }
            }
            Self::New { name, password_hash } => Ok(queries::create(tx, name, Some(password_hash))
                .await?
                .ok_or_else(names::taken)?
                .id),
        }
    }
}

fn wrong_password() -> Error {
    Message::new("setup-account-wrong").into()
}
