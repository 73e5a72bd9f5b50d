//! The site's own key, and the token by which a push service knows the site (RFC 8292).

use anyhow::{Context, Result};
use aws_lc_rs::{
    rand::SystemRandom,
    signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair, KeyPair},
};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde_json::json;
use url::Url;

use super::endpoint::Endpoint;
use crate::{
    clock::{HOUR, Time},
    db::{self, Conn, Db, Scope, Tx, execute, fetch_optional},
    web::{self, App},
};

/// Half of the most that is allowed, so that a clock which is hours off does no harm.
const TOKEN_LIFETIME: i64 = 12 * HOUR;
/// For a site that has no public name. It is at a domain that is reserved, so it reaches nobody.
const NO_CONTACT: &str = "mailto:admin@example.com";
/// The last parts of names that mean nothing outside a machine or its network.
const PRIVATE_SUFFIXES: [&str; 6] = ["localhost", "local", "lan", "internal", "arpa", "invalid"];

pub struct SiteKey(EcdsaKeyPair);

impl SiteKey {
    /// Reads the key, and makes it if the site has none yet.
    pub async fn load(db: &Db) -> web::Result<Self> {
        let stored = find(&mut db.read().await?).await?;
        let pkcs8 = match stored {
            Some(pkcs8) => pkcs8,
            None => create(db).await?,
        };
        let pair = EcdsaKeyPair::from_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &pkcs8);
        Ok(Self(pair.context("cannot read the site's push key")?))
    }

    /// What a browser subscribes with.
    pub fn public_key(&self) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(self.0.public_key())
    }

    /// The `Authorization` header of a request to this endpoint. `device_origin` is the site's
    /// address as the device knew it when its alerts were turned on.
    pub fn authorize(&self, app: &App, endpoint: &Endpoint, device_origin: &str) -> Result<String> {
        let contact = [app.config.public_url.origin(), device_origin].into_iter().find_map(contact);
        let (contact, now) = (contact.as_deref().unwrap_or(NO_CONTACT), app.clock.now());
        let key = format!("{} {contact} {}", endpoint.host(), self.public_key());
        app.push_tokens.get_or_make(key, now, || self.sign(endpoint, contact, now))
    }

    fn sign(&self, endpoint: &Endpoint, contact: &str, now: Time) -> Result<String> {
        let header = json!({ "typ": "JWT", "alg": "ES256" });
        let claims = json!({
            "aud": format!("https://{}", endpoint.host()),
            "exp": now.plus(TOKEN_LIFETIME).0,
            "sub": contact,
        });
        let [header, claims] =
            [header, claims].map(|part| BASE64_URL_SAFE_NO_PAD.encode(part.to_string()));
        let signed = format!("{header}.{claims}");
        let signature = self.0.sign(&SystemRandom::new(), signed.as_bytes())?;
        let signature = BASE64_URL_SAFE_NO_PAD.encode(signature);
        Ok(format!("vapid t={signed}.{signature}, k={}", self.public_key()))
    }
}

/// The origin as a contact, if it has a public name. Apple refuses a token with any other.
fn contact(origin: &str) -> Option<String> {
    let url = Url::parse(origin).ok()?;
    let (_, suffix) = url.domain()?.trim_end_matches('.').rsplit_once('.')?;
    // A contact must be an HTTPS address, and a site behind a proxy may not know it has one.
    (!PRIVATE_SUFFIXES.contains(&suffix)).then(|| origin.replacen("http://", "https://", 1))
}

/// The site makes a new key when it next needs one.
pub async fn remove_key(tx: &mut Tx) -> db::Result<()> {
    execute!(tx, "DELETE FROM push_keys").map(drop)
}

async fn find(conn: &mut Conn) -> db::Result<Option<Vec<u8>>> {
    let row: Option<(Vec<u8>,)> =
        fetch_optional!(conn, "SELECT pkcs8 FROM push_keys WHERE id = 1")?;
    Ok(row.map(|(pkcs8,)| pkcs8))
}

/// If two requests make a key at once, both get the one that was stored first.
async fn create(db: &Db) -> web::Result<Vec<u8>> {
    let made = EcdsaKeyPair::generate_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &SystemRandom::new())
        .context("cannot make the site's push key")?;
    let work = async |tx: &mut Tx| {
        let sql = "INSERT INTO push_keys (id, pkcs8) VALUES (1, $1) ON CONFLICT (id) DO NOTHING";
        execute!(tx, sql, made.as_ref())?;
        find(tx).await?.ok_or(sqlx::Error::RowNotFound)
    };
    Ok(db.transaction(Scope::NO_PLAYER, work).await?)
}
