//! The secret from which a game is dealt, and which its receipt gives away.

use hmac::{Hmac, KeyInit, Mac};
use rand::RngExt;
use sha2::{Digest, Sha256};

/// 32 random bytes, secret until their game has finished. It has no `Debug`.
#[derive(Clone, sqlx::Type)]
#[sqlx(transparent, no_pg_array)]
pub struct Seed(Vec<u8>);

impl Seed {
    pub fn random(rng: &mut impl rand::Rng) -> Self {
        Self(rng.random::<[u8; 32]>().to_vec())
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Shown before a card is picked, which binds the server to this seed.
    pub fn fingerprint(&self) -> [u8; 32] {
        Sha256::digest(&self.0).into()
    }

    /// The HMAC-SHA-256 of the message, with the seed as the key.
    pub fn sign(&self, message: &[u8]) -> [u8; 32] {
        #[expect(clippy::expect_used, reason = "HMAC takes a key of any length")]
        let hmac = Hmac::<Sha256>::new_from_slice(&self.0).expect("a usable key");
        hmac.chain_update(message).finalize().into_bytes().into()
    }
}
