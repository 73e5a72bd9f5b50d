//! Choosing, hashing and checking passwords.

pub mod guesses;
pub mod resets;

use argon2::{Argon2, Params, PasswordHash, PasswordHasher, PasswordVerifier};
use unicode_normalization::UnicodeNormalization;

use crate::{
    player,
    web::{App, Error, Message, Result},
};

/// Favourites in Korea that the English list lacks: words typed with the keyboard in Latin mode.
const COMMON_HERE: [&str; 6] =
    ["qlalfqjsgh", "tkfkdgody", "tkfkdgo", "dkssudgktpdy", "비밀번호", "cardduel"];

/// A password in one Unicode form, whatever device typed it. It has no `Debug`.
pub struct Password(String);

impl Password {
    pub fn typed(text: &str) -> Self {
        Self(text.nfkc().collect())
    }

    /// A new password for the player with this name, typed twice.
    pub fn chosen(text: &str, again: &str, name: &str) -> Result<Self, Message> {
        let password = Self::typed(text);
        if !(8..=128).contains(&text.nfc().count()) {
            Err(Message::new("password-length"))
        } else if password.is_common() || player::fold(text) == player::fold(name) {
            Err(Message::new("password-common"))
        } else if password.0 != Self::typed(again).0 {
            Err(match has_hangul(text) || has_hangul(again) {
                true => Message::new("password-mismatch-hangul"),
                false => Message::new("password-mismatch"),
            })
        } else {
            Ok(password)
        }
    }

    /// The Argon2id hash to store, in PHC form.
    pub async fn hash(self, app: &App) -> Result<String> {
        let cheap = app.config.cheap_hashes;
        in_queue(app, move || self.hash_on_this_thread(cheap)).await
    }

    pub fn hash_on_this_thread(&self, cheap: bool) -> anyhow::Result<String> {
        let cost = if cheap { Params::new(8, 1, 1, None)? } else { Params::default() };
        Ok(Argon2::from(cost).hash_password(self.0.as_bytes())?.to_string())
    }

    /// Having no hash to compare with takes as long, so timing does not tell who has an account.
    pub async fn matches(self, app: &App, stored: Option<&str>) -> Result<bool> {
        let Some(stored) = stored.map(str::to_owned) else {
            return self.hash(app).await.map(|_| false);
        };
        let verify = move || {
            let stored = PasswordHash::new(&stored)?;
            Ok(Argon2::default().verify_password(self.0.as_bytes(), &stored).is_ok())
        };
        in_queue(app, verify).await
    }

    fn is_common(&self) -> bool {
        let lower = self.0.to_lowercase();
        let stem = lower.trim_end_matches(|c: char| c.is_ascii_digit() || c.is_ascii_punctuation());
        let one_character = lower.chars().all(|c| lower.starts_with(c));
        one_character
            || COMMON_HERE.contains(&stem)
            || passwords::analyzer::is_common_password(&lower)
    }
}

/// A password field hides what is typed, so a keyboard that was left on Korean goes unnoticed.
pub fn has_hangul(typed: &str) -> bool {
    // NFKD turns syllables, lone letters and half-width letters into this one block.
    typed.nfkd().any(|letter| ('\u{1100}'..='\u{11FF}').contains(&letter))
}

async fn in_queue<T: Send + 'static>(
    app: &App,
    job: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
) -> Result<T> {
    let outcome = app.limits.password_hashes.run(job).await?;
    Ok(outcome.ok_or_else(|| Error::TooMany(Message::new("error-busy"), 10))??)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_have_the_strength_that_the_docs_state() {
        let hash = Password::typed("green felt").hash_on_this_thread(false).unwrap();
        assert!(hash.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"));
    }
}
