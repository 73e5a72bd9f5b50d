//! Encrypts a message so that only its browser can read it, as RFC 8291 describes.

use aws_lc_rs::{
    aead::{AES_128_GCM, Aad, LessSafeKey, Nonce, UnboundKey},
    agreement::{self, ECDH_P256, ParsedPublicKey, PrivateKey, UnparsedPublicKey},
    error::Unspecified,
    hkdf::{HKDF_SHA256, KeyType, Salt},
};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};

/// An uncompressed point on P-256.
const PUBLIC_KEY_BYTES: u8 = 65;
const AUTH_SECRET_BYTES: usize = 16;
/// What every push service must accept. A message is always a single record.
const RECORD_SIZE: u32 = 4096;
const LAST_RECORD_MARK: u8 = 2;
/// Every alert is padded to this length, so that its size tells the push service nothing.
const PADDED_BYTES: usize = 1024;

/// The keys of a browser's subscription.
#[derive(sqlx::FromRow)]
pub struct BrowserKeys {
    pub public_key: Vec<u8>,
    pub auth_secret: Vec<u8>,
}

impl BrowserKeys {
    /// Reads the two values as `PushSubscription.toJSON` gives them.
    pub fn parse(p256dh: &str, auth: &str) -> Option<Self> {
        let decode = |text: &str| BASE64_URL_SAFE_NO_PAD.decode(text.trim_end_matches('=')).ok();
        let (public_key, auth_secret) = (decode(p256dh)?, decode(auth)?);
        let valid = public_key.len() == usize::from(PUBLIC_KEY_BYTES)
            && auth_secret.len() == AUTH_SECRET_BYTES
            && ParsedPublicKey::try_from(UnparsedPublicKey::new(&ECDH_P256, &public_key)).is_ok();
        valid.then_some(Self { public_key, auth_secret })
    }

    /// The body of a request with `Content-Encoding: aes128gcm`.
    pub fn encrypt(&self, message: &[u8]) -> Result<Vec<u8>, Unspecified> {
        let (own_key, salt) = (PrivateKey::generate(&ECDH_P256)?, rand::random::<[u8; 16]>());
        let own_public_key = own_key.compute_public_key()?;
        let browser_key = UnparsedPublicKey::new(&ECDH_P256, &self.public_key);
        let info = [b"WebPush: info\0", &*self.public_key, own_public_key.as_ref()].concat();
        let secret: [u8; 32] = agreement::agree(&own_key, browser_key, Unspecified, |shared| {
            derive(&self.auth_secret, shared, &info)
        })?;
        let key: [u8; 16] = derive(&salt, &secret, b"Content-Encoding: aes128gcm\0")?;
        let nonce = derive(&salt, &secret, b"Content-Encoding: nonce\0")?;

        let mut record = [message, &[LAST_RECORD_MARK]].concat();
        record.resize(record.len().max(PADDED_BYTES), 0);
        // The key is new for each message, so the nonce is used with it only once.
        let nonce = Nonce::assume_unique_for_key(nonce);
        LessSafeKey::new(UnboundKey::new(&AES_128_GCM, &key)?).seal_in_place_append_tag(
            nonce,
            Aad::empty(),
            &mut record,
        )?;
        let header = [&salt[..], &RECORD_SIZE.to_be_bytes(), &[PUBLIC_KEY_BYTES]].concat();
        Ok([&header, own_public_key.as_ref(), &record].concat())
    }
}

/// HKDF with SHA-256.
fn derive<const N: usize>(salt: &[u8], secret: &[u8], info: &[u8]) -> Result<[u8; N], Unspecified> {
    let mut output = [0; N];
    Salt::new(HKDF_SHA256, salt).extract(secret).expand(&[info], Length(N))?.fill(&mut output)?;
    Ok(output)
}

struct Length(usize);

impl KeyType for Length {
    fn len(&self) -> usize {
        self.0
    }
}
