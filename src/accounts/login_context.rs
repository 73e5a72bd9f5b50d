//! What a visitor carries from page to page until they are logged in.

use serde::{Deserialize, Serialize};

use crate::{token::Token, web::ReturnTo};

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
