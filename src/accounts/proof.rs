//! Asking for the password or a recent login, before a step that gives away or destroys much.

use tower_cookies::Cookies;

use super::{
    logins::recent::{is_recent_login, require_recent_login},
    passwords::guesses::Guess,
    queries,
};
use crate::web::{App, ClientAddress, Message, Result, Viewer};

/// What a player can show, and so what a form asks of them.
pub struct Proof {
    hash: Option<String>,
    is_recent_login: bool,
}

impl Proof {
    pub async fn open_to(app: &App, viewer: &Viewer) -> Result<Self> {
        let hash = queries::password_hash(&mut app.db.read().await?, viewer.id).await?;
        Ok(Self { hash, is_recent_login: is_recent_login(app, viewer) })
    }

    /// Otherwise the player must log in again.
    pub fn is_possible(&self) -> bool {
        self.is_recent_login || self.hash.is_some()
    }

    /// A recent login needs none, unless a wrong one has been typed.
    pub fn asks_for_password(&self, typed: &str) -> bool {
        !self.is_recent_login || !typed.is_empty()
    }

    /// A new login comes back to `page`.
    pub async fn require(
        &self,
        app: &App,
        viewer: &Viewer,
        password: &str,
        (address, cookies): (ClientAddress, &Cookies),
        page: &str,
    ) -> Result<()> {
        match &self.hash {
            Some(hash) if !password.is_empty() => {
                Guess::own(viewer.id, hash, address, cookies).confirm(app, password).await
            }
            // The page may have been drawn while the login was recent, and so have asked for none.
            Some(_) if !self.is_recent_login => Err(Message::new("login-needs-password").into()),
            _ => require_recent_login(app, viewer, page),
        }
    }
}
