//! Slowing down password guesses without letting a stranger lock the owner out.
//!
//! Wrong guesses count against an account and an IP address together, and more loosely against the
//! account alone. A browser that has logged in to the account before has only a count of its own,
//! so no stranger can slow it.

use tower_cookies::Cookies;

use super::{Password, has_hangul};
use crate::{
    accounts::logins::known_browser,
    player::PlayerId,
    web::{App, ClientAddress, Error, GuessedAccount, Guesser, Message, Result},
};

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
            false if has_hangul(typed) => Err(Message::new("password-wrong-hangul").into()),
            false => Err(Message::new("password-wrong").into()),
        }
    }

    pub async fn verify(self, app: &App, password: Password) -> Result<bool> {
        if !app.config.rate_limits {
            return password.matches(app, self.stored_hash).await;
        }
        let browser = match self.account {
            GuessedAccount::Existing(player) => {
                known_browser::id(app, self.cookies, player).await?
            }
            GuessedAccount::Unknown(_) => None,
        };
        let (is_stranger, limits) = (browser.is_none(), &app.limits);
        let guesser = browser.map_or(Guesser::Stranger(self.address), Guesser::KnownBrowser);
        let check_account = || match is_stranger {
            true => limits.wrong_passwords_of_strangers.check(&self.account, slow_down()),
            false => Ok(()),
        };
        let check_stranger = || match is_stranger {
            true => check_account().and_then(|()| limits.logins.check(&self.address)),
            false => Ok(()),
        };
        // The guess is counted before the hash and the account is checked again after it, so that
        // guesses sent in parallel gain nothing.
        let key = (self.account.clone(), guesser);
        limits.wrong_passwords.attempt(&key, too_soon, check_stranger)?;
        let is_right = password.matches(app, self.stored_hash).await?;
        check_account()?;
        if is_right {
            limits.wrong_passwords.reset(&key);
        } else if is_stranger {
            limits.wrong_passwords_of_strangers.count(&self.account);
        }
        Ok(is_right)
    }
}

fn slow_down() -> Message {
    Message::new("login-slow-down")
}

fn too_soon(seconds: u64) -> Error {
    Error::TooMany(slow_down().with("count", seconds), seconds)
}
