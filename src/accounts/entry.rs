//! What a visitor carries from page to page on the way in.

use serde::Deserialize;

use crate::{token::Token, web::Next};

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Entry {
    next: String,
    pub invitation: String,
}

impl Entry {
    pub fn next(&self) -> Next {
        Next::parse(&self.next)
    }

    /// The address of another page on the way in, with nothing dropped.
    pub fn via(&self, page: &str) -> String {
        match Token::parse(&self.invitation) {
            Some(token) => self.next().via(&format!("{page}?invitation={token}")),
            None => self.next().via(page),
        }
    }
}
