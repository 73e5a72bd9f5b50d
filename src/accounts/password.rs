//! Choosing, hashing and checking passwords.

use std::{sync::LazyLock, thread};

use anyhow::{Context, anyhow};
use argon2::{
    ARGON2ID_IDENT, Algorithm, Argon2, Block, Params, PasswordHash, Version,
    password_hash::phc::{Output, ParamsString, Salt},
};
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

use crate::{
    player,
    web::{Error, Message, Result},
};

/// Each hash takes 19 MiB, so only a few run at once and only so many may wait.
static RUNNING: LazyLock<Semaphore> =
    LazyLock::new(|| Semaphore::new(thread::available_parallelism().map_or(1, usize::from).min(4)));
static QUEUE: Semaphore = Semaphore::const_new(512);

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
            Err(Message::new("password-mismatch"))
        } else {
            Ok(password)
        }
    }

    /// The Argon2id hash to store, in PHC form.
    pub async fn hash(self) -> Result<String> {
        off_thread(move || self.hash_here()).await
    }

    /// Like [`Self::hash`], on this thread.
    pub fn hash_here(&self) -> anyhow::Result<String> {
        let (salt, params) = (Salt::new(&rand::random::<[u8; 16]>())?, Params::default());
        let hash = PasswordHash {
            algorithm: ARGON2ID_IDENT,
            version: Some(Version::V0x13.into()),
            params: ParamsString::try_from(&params)?,
            hash: Some(self.derive(&salt, params)?),
            salt: Some(salt),
        };
        Ok(hash.to_string())
    }

    /// Having no hash to compare with takes as long, so timing does not tell who has an account.
    pub async fn matches(self, stored: Option<&str>) -> Result<bool> {
        let Some(stored) = stored.map(str::to_owned) else {
            return self.hash().await.map(|_| false);
        };
        off_thread(move || {
            let stored = PasswordHash::new(&stored)?;
            let salt = stored.salt.context("a stored hash has no salt")?;
            // `Output` compares in constant time.
            Ok(stored.hash == Some(self.derive(&salt, Params::try_from(&stored)?)?))
        })
        .await
    }

    fn derive(&self, salt: &[u8], params: Params) -> anyhow::Result<Output> {
        // glibc keeps a freed block of up to 32 MiB in each thread's arena for good. A larger
        // one goes back to the system, and the part that is never touched costs nothing.
        let mut memory = Vec::with_capacity(33 * 1024 * 1024 / Block::SIZE);
        memory.resize(params.block_count(), Block::new());
        let mut output = [0; Params::DEFAULT_OUTPUT_LEN];
        Argon2::new(Algorithm::Argon2id, Version::V0x13, params).hash_password_into_with_memory(
            self.0.as_bytes(),
            salt,
            &mut output,
            memory,
        )?;
        Ok(Output::new(&output)?)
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

async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
) -> Result<T> {
    let busy = |_| Error::TooMany(Message::new("error-busy"), 10);
    let _place = QUEUE.try_acquire().map_err(busy)?;
    let _turn = RUNNING.acquire().await.context("hashing has stopped")?;
    Ok(tokio::task::spawn_blocking(work).await.map_err(|error| anyhow!(error))??)
}

#[cfg(test)]
mod tests {
    use argon2::{PasswordHasher, PasswordVerifier};

    use super::*;

    #[tokio::test]
    async fn hashes_are_standard_argon2id() {
        let ours = Password::typed("green felt").hash().await.unwrap();
        assert!(ours.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"));
        let parsed = PasswordHash::new(&ours).unwrap();
        Argon2::default().verify_password(b"green felt", &parsed).unwrap();

        let theirs = Argon2::default().hash_password(b"green felt").unwrap().to_string();
        assert!(Password::typed("green felt").matches(Some(&theirs)).await.unwrap());
        assert!(!Password::typed("green felt ").matches(Some(&theirs)).await.unwrap());
    }
}
