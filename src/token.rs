//! The unguessable part of a link.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// 128 random bits in hexadecimal. It has no `Debug`, which keeps it out of logs.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, sqlx::Type)]
#[serde(try_from = "String")]
#[sqlx(transparent, no_pg_array)]
pub struct Token(String);

impl Token {
    pub fn random() -> Self {
        Self(hex::encode(rand::random::<[u8; 16]>()))
    }

    /// The same text always gives the same token, so the text must be as hard to guess.
    pub fn derived_from(secret: &str) -> Self {
        Self(hex::encode(Sha256::digest(secret).split_at(16).0))
    }

    /// Reads the token at the start of this text. Chat apps glue punctuation, tracking parameters
    /// and whole messages to a link, so whatever follows the token is ignored. The exception is
    /// one more digit and nothing else, which is a mistyped token and not a message.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim_start_matches(|c: char| !c.is_ascii_alphanumeric());
        let (token, rest) = text.split_at_checked(32)?;
        let mistyped = matches!(rest.as_bytes(), [b'0'..=b'9']);
        let valid = !mistyped && token.bytes().all(|byte| byte.is_ascii_hexdigit());
        valid.then(|| Self(token.to_ascii_lowercase()))
    }

    /// What to store of a token that opens an account, so that a backup cannot.
    pub fn hash(&self) -> Vec<u8> {
        Sha256::digest(&self.0).to_vec()
    }
}

impl TryFrom<String> for Token {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("not a token")
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
