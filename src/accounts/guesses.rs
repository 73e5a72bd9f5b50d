//! Slowing down password guesses without letting a stranger lock the owner out.
//!
//! Wrong guesses count against an account and the place that they came from, never against the
//! account alone. A browser that has logged in before is a place of its own, so even a stranger on
//! the same network cannot slow it.

use std::{
    collections::HashMap,
    sync::{LazyLock, Mutex, MutexGuard, PoisonError},
};

use sha2::{Digest, Sha256};
use tower_cookies::Cookies;

use super::password::Password;
use crate::{
    clock::{DAY, HOUR, MINUTE, Time},
    player::PlayerId,
    web::{App, ClientAddress, Error, Message, Result},
};

const DEVICE_COOKIE: &str = "device";
const FREE_GUESSES: u32 = 5;

/// Whose password is guessed at.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Target {
    Account(PlayerId),
    /// The key of a name that nobody has. It slows down alike, so as not to give that away.
    Unknown(String),
}

/// The target, and the address unless the browser is known.
type Guesser = (Target, Option<ClientAddress>);

static STREAKS: LazyLock<Mutex<HashMap<Guesser, Streak>>> = LazyLock::new(Mutex::default);

#[derive(Clone, Copy)]
struct Streak {
    guesses: u32,
    next_at: Time,
}

impl Streak {
    /// Counts a guess, or gives the seconds until one is allowed. The pause doubles up to a minute.
    fn guess(&mut self, now: Time) -> Result<(), i64> {
        if now < self.next_at {
            return Err(self.next_at.0 - now.0);
        }
        self.guesses = self.guesses.saturating_add(1);
        let pause = self.guesses.checked_sub(FREE_GUESSES).map_or(0, |over| 4 << over.min(4));
        self.next_at = now.plus(MINUTE.min(pause));
        Ok(())
    }
}

/// One attempt at an account's password.
pub struct Guess<'a> {
    pub target: Target,
    pub stored_hash: Option<&'a str>,
    pub address: ClientAddress,
    pub cookies: &'a Cookies,
}

impl<'a> Guess<'a> {
    /// A logged-in player's attempt at their own password.
    pub fn own(me: PlayerId, hash: &'a str, address: ClientAddress, cookies: &'a Cookies) -> Self {
        Self { target: Target::Account(me), stored_hash: Some(hash), address, cookies }
    }

    /// Refuses a wrong password as bad input.
    pub async fn confirm(self, app: &App, typed: &str) -> Result<()> {
        let right = self.verify(app, Password::typed(typed)).await?;
        if right { Ok(()) } else { Err(Message::new("password-wrong").into()) }
    }

    pub(super) async fn verify(self, app: &App, password: Password) -> Result<bool> {
        let mark = self.stored_hash.map(device_mark);
        let known =
            self.cookies.get(DEVICE_COOKIE).is_some_and(|c| Some(c.value()) == mark.as_deref());
        let guesser = (self.target, (!known).then_some(self.address));
        if app.config.rate_limits {
            count(app, &guesser)?;
        }
        let right = password.matches(self.stored_hash).await?;
        if right {
            streaks().remove(&guesser);
        }
        Ok(right)
    }
}

/// Marks this browser as one that has known the password.
pub fn remember_device(app: &App, cookies: &Cookies, stored_hash: &str) {
    cookies.add(app.cookie(DEVICE_COOKIE, device_mark(stored_hash), 365 * DAY));
}

pub fn forget_old_guesses(now: Time) {
    streaks().retain(|_, streak| streak.next_at.plus(HOUR) > now);
}

/// Counts a guess before its hash, so that parallel guesses gain nothing. One that is refused
/// leaves nothing behind, and one that must wait costs its address nothing.
fn count(app: &App, guesser: &Guesser) -> Result<()> {
    let (now, mut streaks) = (Time::now(), streaks());
    let mut streak = streaks.get(guesser).copied().unwrap_or(Streak { guesses: 0, next_at: now });
    streak.guess(now).map_err(too_many)?;
    if let (_, Some(address)) = guesser {
        app.limits.logins.spend(address)?;
    }
    streaks.insert(guesser.clone(), streak);
    Ok(())
}

/// The stored hash has a secret salt, so the mark can be neither forged nor used to test guesses.
fn device_mark(stored_hash: &str) -> String {
    hex::encode(Sha256::digest(stored_hash))
}

fn too_many(seconds: i64) -> Error {
    Error::TooMany(Message::new("login-slow-down").with("count", seconds), seconds.unsigned_abs())
}

fn streaks() -> MutexGuard<'static, HashMap<Guesser, Streak>> {
    STREAKS.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pause_doubles_up_to_a_minute() {
        let mut streak = Streak { guesses: 0, next_at: Time(0) };
        let pauses: Vec<i64> = (0..10)
            .map(|_| {
                let now = streak.next_at;
                streak.guess(now).unwrap();
                streak.next_at.0 - now.0
            })
            .collect();
        assert_eq!(pauses, [0, 0, 0, 0, 4, 8, 16, 32, 60, 60]);
        assert_eq!(streak.guess(streak.next_at.plus(-7)), Err(7));
    }
}
