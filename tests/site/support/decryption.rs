//! A browser's keys. Mozilla's `ece` crate decrypts with them, so the format is not checked by the
//! code that wrote it. That crate only needs to be given its basic ciphers.

use std::any::Any;

use aws_lc_rs::{
    aead::{AES_128_GCM, Aad, LessSafeKey, Nonce, UnboundKey},
    agreement::{self, ECDH_P256, PrivateKey, UnparsedPublicKey},
    hkdf::{HKDF_SHA256, Salt},
};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use ece::{Cryptographer, EcKeyComponents, Error, LocalKeyPair, RemotePublicKey, Result};

pub struct BrowserKeys {
    pair: EcKeyComponents,
    auth: [u8; 16],
}

impl BrowserKeys {
    pub fn random() -> Self {
        let mut private: [u8; 32] = rand::random();
        // This keeps it below the curve's order.
        private[0] &= 0x7f;
        Self::new(private, rand::random())
    }

    pub fn new(private: [u8; 32], auth: [u8; 16]) -> Self {
        // The first test to get here sets it for all.
        ece::crypto::set_cryptographer(&Ciphers).ok();
        let key = PrivateKey::from_private_key(&ECDH_P256, &private).unwrap();
        let public = key.compute_public_key().unwrap();
        Self { pair: EcKeyComponents::new(&private[..], public.as_ref()), auth }
    }

    /// The fields `p256dh` and `auth` of a subscription.
    pub fn encoded(&self) -> [String; 2] {
        [self.pair.public_key(), &self.auth].map(|bytes| BASE64_URL_SAFE_NO_PAD.encode(bytes))
    }

    pub fn decrypt(&self, body: &[u8]) -> Result<Vec<u8>> {
        ece::decrypt(&self.pair, &self.auth, body)
    }
}

struct Pair(EcKeyComponents);

impl LocalKeyPair for Pair {
    fn pub_as_raw(&self) -> Result<Vec<u8>> {
        Ok(self.0.public_key().into())
    }

    fn raw_components(&self) -> Result<EcKeyComponents> {
        Ok(self.0.clone())
    }

    fn as_any(&self) -> &dyn Any {
        self
    }
}

struct Point(Vec<u8>);

impl RemotePublicKey for Point {
    fn as_raw(&self) -> Result<Vec<u8>> {
        Ok(self.0.clone())
    }

    fn as_any(&self) -> &dyn Any {
        self
    }
}

struct Ciphers;

impl Cryptographer for Ciphers {
    fn import_key_pair(&self, components: &EcKeyComponents) -> Result<Box<dyn LocalKeyPair>> {
        Ok(Box::new(Pair(components.clone())))
    }

    fn import_public_key(&self, raw: &[u8]) -> Result<Box<dyn RemotePublicKey>> {
        Ok(Box::new(Point(raw.into())))
    }

    fn compute_ecdh_secret(
        &self,
        remote: &dyn RemotePublicKey,
        local: &dyn LocalKeyPair,
    ) -> Result<Vec<u8>> {
        let own = PrivateKey::from_private_key(&ECDH_P256, local.raw_components()?.private_key());
        let other = UnparsedPublicKey::new(&ECDH_P256, remote.as_raw()?);
        agreement::agree(&own.unwrap(), other, Error::CryptoError, |secret| Ok(secret.into()))
    }

    fn hkdf_sha256(&self, salt: &[u8], secret: &[u8], info: &[u8], len: usize) -> Result<Vec<u8>> {
        let (key, mut block) = (Salt::new(HKDF_SHA256, salt).extract(secret), [0; 32]);
        key.expand(&[info], HKDF_SHA256).unwrap().fill(&mut block).unwrap();
        Ok(block[..len].into())
    }

    fn aes_gcm_128_decrypt(&self, key: &[u8], iv: &[u8], sealed: &[u8]) -> Result<Vec<u8>> {
        let key = LessSafeKey::new(UnboundKey::new(&AES_128_GCM, key).unwrap());
        let (nonce, mut buffer) = (Nonce::try_assume_unique_for_key(iv).unwrap(), sealed.to_vec());
        let opened = key.open_in_place(nonce, Aad::empty(), &mut buffer);
        opened.map(|plain| plain.to_vec()).map_err(|_| Error::CryptoError)
    }

    fn aes_gcm_128_encrypt(&self, _: &[u8], _: &[u8], _: &[u8]) -> Result<Vec<u8>> {
        unreachable!("a browser only decrypts")
    }

    fn generate_ephemeral_keypair(&self) -> Result<Box<dyn LocalKeyPair>> {
        unreachable!("a browser only decrypts")
    }

    fn random_bytes(&self, _: &mut [u8]) -> Result<()> {
        unreachable!("a browser only decrypts")
    }
}
