//! What the site remembers while a player is away at a provider.

use serde::{Deserialize, Serialize};

use crate::{
    accounts::{LoginContext, flows::FlowData},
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
    /// The player who asked to link this identity. It is `None` for a login.
    pub link_to: Option<PlayerId>,
}

impl FlowData for Attempt {
    const KIND: &str = "attempt";
    const LIFETIME: i64 = 15 * MINUTE;
}

impl Attempt {
    pub fn new(provider: Provider, context: &LoginContext, link_to: Option<PlayerId>) -> Self {
        Self {
            provider,
            state: Token::random(),
            verifier: format!("{}{}", Token::random(), Token::random()),
            context: context.cleaned(),
            link_to,
        }
    }
}
