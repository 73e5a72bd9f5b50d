//! The way in: what a visitor carries from page to page, and the last step.

use serde::{Deserialize, Serialize};
use tower_sessions::Session;

use super::queries::Account;
use crate::{
    player::Standing,
    token::Token,
    web::{Error, Message, Result, ReturnTo, logins},
};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LoginContext {
    next: String,
    pub invitation: String,
}

impl LoginContext {
    pub fn to(next: &ReturnTo) -> Self {
        Self { next: next.to_string(), invitation: String::new() }
    }

    /// With only what is valid, which bounds its size.
    pub fn cleaned(&self) -> Self {
        let invitation = Token::parse(&self.invitation).map(|token| token.to_string());
        Self { invitation: invitation.unwrap_or_default(), ..Self::to(&self.next()) }
    }

    pub fn next(&self) -> ReturnTo {
        ReturnTo::parse(&self.next)
    }

    /// The address of another page on the way in, with nothing dropped.
    pub fn via(&self, page: &str) -> String {
        match Token::parse(&self.invitation) {
            Some(token) => self.next().via(&format!("{page}?invitation={token}")),
            None => self.next().via(page),
        }
    }
}

/// Logs in someone who has proved that the account is theirs.
pub async fn log_in(session: &Session, account: &Account) -> Result<()> {
    if account.standing != Standing::Active {
        return Err(Error::Forbidden(Message::new("login-suspended")));
    }
    logins::begin(session, account.id).await
}
