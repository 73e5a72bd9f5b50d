//! Slowing down password guesses without letting a stranger lock the owner out.
//!
//! Wrong guesses count against an account and an IP address together, never against the account
//! alone. A browser that has logged in to the account before has a count of its own, so even a
//! stranger on the same network cannot slow it.

use sha2::{Digest, Sha256};
use tower_cookies::Cookies;

use super::password::{self, Password};
use crate::{
    clock::DAY,
    player::PlayerId,
    web::{App, ClientAddress, Error, GuessedAccount, Message, Result},
};

const DEVICE_COOKIE: &str = "device";

/// One attempt at an account's password.
pub struct Guess<'a> {
    pub account: GuessedAccount,
    pub stored_hash: Option<&'a str>,
    pub address: ClientAddress,
    pub cookies: &'a Cookies,
}

impl<'a> Guess<'a> {
    /// A logged-in player's attempt at their own password.
    pub fn own(me: PlayerId, hash: &'a str, address: ClientAddress, cookies: &'a Cookies) -> Self {
        Self { account: GuessedAccount::Existing(me), stored_hash: Some(hash), address, cookies }
    }

    /// Refuses a wrong password as bad input.
    pub async fn confirm(self, app: &App, typed: &str) -> Result<()> {
        match self.verify(app, Password::typed(typed)).await? {
            true => Ok(()),
            false if password::has_hangul(typed) => {
                Err(Message::new("password-wrong-hangul").into())
            }
            false => Err(Message::new("password-wrong").into()),
        }
    }

    pub(super) async fn verify(self, app: &App, password: Password) -> Result<bool> {
        let mark = self.stored_hash.map(device_mark);
        let known =
            self.cookies.get(DEVICE_COOKIE).is_some_and(|c| Some(c.value()) == mark.as_deref());
        let guesser = (self.account, (!known).then_some(self.address));
        if app.config.rate_limits {
            // Counted before the hash, so that guesses sent in parallel gain nothing.
            let check_address = || guesser.1.map_or(Ok(()), |from| app.limits.logins.check(&from));
            app.limits.wrong_passwords.attempt(&guesser, too_soon, check_address)?;
        }
        let right = password.matches(app, self.stored_hash).await?;
        if right {
            app.limits.wrong_passwords.reset(&guesser);
        }
        Ok(right)
    }
}

/// Marks this browser as one that has known the password.
pub fn remember_device(app: &App, cookies: &Cookies, stored_hash: &str) {
    cookies.add(app.cookie(DEVICE_COOKIE, device_mark(stored_hash), 365 * DAY));
}

/// The stored hash has a secret salt, so the mark can be neither forged nor used to test guesses.
fn device_mark(stored_hash: &str) -> String {
    hex::encode(Sha256::digest(stored_hash))
}

fn too_soon(seconds: u64) -> Error {
    Error::TooMany(Message::new("login-slow-down").with("count", seconds), seconds)
}
