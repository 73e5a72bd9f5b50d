//! What the site remembers while a player is away at a provider.

use serde::{Deserialize, Serialize};

use crate::{
    accounts::{LoginContext, logins::flows::FlowData},
    clock::MINUTE,
    config::Provider,
    player::PlayerId,
    token::Token,
};

#[derive(Serialize, Deserialize)]
pub struct Attempt {
    pub provider: Provider,
    pub state: Token,
    /// The PKCE secret.
    pub verifier: String,
    pub context: LoginContext,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Purpose {
    LogIn,
    /// This player is proving who they are, so only an identity of theirs will do.
    LogInAgain(PlayerId),
    /// This player asked to link the identity.
    Link(PlayerId),
}

impl FlowData for Attempt {
    const KIND: &str = "attempt";
    const LIFETIME: i64 = 15 * MINUTE;
}

impl Attempt {
    pub fn new(provider: Provider, context: &LoginContext, purpose: Purpose) -> Self {
        Self {
            provider,
            state: Token::random(),
            verifier: format!("{}{}", Token::random(), Token::random()),
            context: context.cleaned(),
            purpose,
        }
    }
}
