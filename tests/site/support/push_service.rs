//! A strict fake of a push service. `TEST_PROVIDER_ORIGIN` sends the site's requests to it.

use std::{
    collections::{HashMap, VecDeque},
    sync::{Arc, Mutex},
};

use anyhow::{Context, Result, ensure};
use aws_lc_rs::signature::{ECDSA_P256_SHA256_FIXED, UnparsedPublicKey};
use axum::{
    Router,
    body::Bytes,
    extract::State,
    http::{HeaderMap, Method, StatusCode, Uri},
    response::{IntoResponse, Response},
};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use cardduel::internal::Clock;
use regex::Regex;
use serde_json::{Value, json};
use tokio::{net::TcpListener, sync::Notify};

use super::{Client, DAY, decryption::BrowserKeys, eventually};

const SERVICE: &str = "fcm.googleapis.com";

/// A request that has passed every check.
#[derive(Clone, Debug)]
pub struct Alert {
    /// The decrypted message.
    pub message: Value,
    pub ttl: u32,
    pub bytes: usize,
    pub authorization: String,
    /// The `sub` of the token.
    pub contact: String,
}

impl Alert {
    pub fn text_and_path(&self) -> (&str, &str) {
        (self.message["body"].as_str().unwrap(), self.message["path"].as_str().unwrap())
    }
}

pub enum Reply {
    Status(u16),
    WithHeader(u16, &'static str, String),
    WithBody(u16, String),
    /// Accepts the alert, but only once it is notified.
    Held(Arc<Notify>),
}

struct Mailbox {
    keys: BrowserKeys,
    /// The key that the browser subscribed with.
    site_key: String,
    /// What to answer to the next requests. Any further one gets a 201.
    replies: VecDeque<Reply>,
    received: Vec<Alert>,
}

#[derive(Default)]
struct Records {
    mailboxes: HashMap<String, Mailbox>,
    complaints: Vec<String>,
}

#[derive(Clone)]
pub struct PushService {
    pub origin: String,
    clock: Clock,
    records: Arc<Mutex<Records>>,
}

/// One browser's subscription.
pub struct Subscription {
    pub endpoint: String,
    pub p256dh: String,
    pub auth: String,
    service: PushService,
}

impl PushService {
    pub async fn start(clock: &Clock) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let service = Self { origin, clock: clock.clone(), records: Arc::default() };
        let router = Router::new().fallback(answer).with_state(service.clone());
        tokio::spawn(async { axum::serve(listener, router).await });
        service
    }

    /// Subscribes with the key on the site's page, as a browser does before it tells the site.
    pub async fn subscribe(&self, browser: &Client) -> Subscription {
        let site_key = browser.get("/accounts/alerts").await.attribute("[data-key]", "data-key");
        let endpoint = format!("https://{SERVICE}/fcm/send/{:032x}", rand::random::<u128>());
        self.add_subscription(&endpoint, BrowserKeys::random(), &site_key)
    }

    pub fn add_subscription(
        &self,
        endpoint: &str,
        keys: BrowserKeys,
        site_key: &str,
    ) -> Subscription {
        let (endpoint, site_key) = (endpoint.to_owned(), site_key.to_owned());
        let [p256dh, auth] = keys.encoded();
        let mailbox = Mailbox { keys, site_key, replies: VecDeque::new(), received: Vec::new() };
        self.records.lock().unwrap().mailboxes.insert(endpoint.clone(), mailbox);
        Subscription { endpoint, p256dh, auth, service: self.clone() }
    }

    /// Subscribes, and turns the browser's alerts on.
    pub async fn turn_on(&self, browser: &Client) -> Subscription {
        let subscription = self.subscribe(browser).await;
        let added = browser.post("/accounts/alerts/devices", &subscription.form()).await;
        added.redirects_to("/accounts/alerts");
        subscription
    }
}

impl Subscription {
    pub fn form(&self) -> [(&str, &str); 3] {
        [("endpoint", &self.endpoint), ("p256dh", &self.p256dh), ("auth", &self.auth)]
    }

    pub fn reply_with(&self, reply: Reply) {
        self.with_mailbox(|mailbox| mailbox.replies.push_back(reply));
    }

    /// Takes the requests that have come since the last call, whatever they were answered.
    pub fn take(&self) -> Vec<Alert> {
        self.with_mailbox(|mailbox| std::mem::take(&mut mailbox.received))
    }

    #[track_caller]
    pub fn take_one(&self) -> Alert {
        let mut alerts = self.take();
        assert_eq!(alerts.len(), 1, "{alerts:?}");
        alerts.remove(0)
    }

    #[track_caller]
    pub fn assert_silent(&self) {
        let alerts = self.take();
        assert!(alerts.is_empty(), "{alerts:?}");
    }

    pub async fn wait_for_one(&self) -> Alert {
        let has_one = async || self.with_mailbox(|mailbox| !mailbox.received.is_empty());
        eventually("an alert comes", has_one).await;
        self.take_one()
    }

    /// Fails if the service has had to refuse any request.
    fn with_mailbox<T>(&self, work: impl FnOnce(&mut Mailbox) -> T) -> T {
        let mut records = self.service.records.lock().unwrap();
        assert!(records.complaints.is_empty(), "{:?}", records.complaints);
        work(records.mailboxes.get_mut(&self.endpoint).unwrap())
    }
}

async fn answer(
    State(service): State<PushService>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let accept = |records: &mut Records| {
        ensure!(method == Method::POST, "the method is {method}");
        let mailbox = records.mailboxes.get_mut(&format!("https:/{uri}")).context("no mailbox")?;
        let header = |name| headers.get(name).map_or("", |value| value.to_str().unwrap());
        let authorization = header("authorization").to_owned();
        let contact = check_vapid(&authorization, &mailbox.site_key, service.clock.now().0)?;
        ensure!(header("content-encoding") == "aes128gcm");
        ensure!(["very-low", "low", "normal", "high"].contains(&header("urgency")));
        ensure!(Regex::new("^[A-Za-z0-9_-]{1,32}$")?.is_match(header("topic")));
        ensure!(header("cookie").is_empty() && body.len() <= 4096);
        let message = serde_json::from_slice(&mailbox.keys.decrypt(&body)?)?;
        let (ttl, bytes) = (header("ttl").parse()?, body.len());
        mailbox.received.push(Alert { message, ttl, bytes, authorization, contact });
        Ok(mailbox.replies.pop_front().unwrap_or(Reply::Status(201)))
    };
    let reply = {
        let mut records = service.records.lock().unwrap();
        accept(&mut records).unwrap_or_else(|why| {
            records.complaints.push(format!("{uri}: {why:#}"));
            Reply::Status(400)
        })
    };
    let status = |code| StatusCode::from_u16(code).unwrap();
    match reply {
        Reply::Status(code) => status(code).into_response(),
        Reply::WithHeader(code, name, value) => (status(code), [(name, value)]).into_response(),
        Reply::WithBody(code, body) => (status(code), body).into_response(),
        Reply::Held(gate) => {
            gate.notified().await;
            StatusCode::CREATED.into_response()
        }
    }
}

/// As RFC 8292 asks. Gives the contact.
fn check_vapid(authorization: &str, site_key: &str, now: i64) -> Result<String> {
    let pattern = Regex::new(r"^vapid t=(([^.]+)\.([^.]+))\.([^.,]+), ?k=(.+)$")?;
    let parts = pattern.captures(authorization).context("no VAPID token")?;
    let (_, [signed, header, claims, signature, key]) = parts.extract();
    ensure!(key == site_key, "the browser subscribed with another key");
    UnparsedPublicKey::new(&ECDSA_P256_SHA256_FIXED, BASE64.decode(key)?)
        .verify(signed.as_bytes(), &BASE64.decode(signature)?)
        .context("the signature is wrong")?;
    let header: Value = serde_json::from_slice(&BASE64.decode(header)?)?;
    let claims: Value = serde_json::from_slice(&BASE64.decode(claims)?)?;
    ensure!(header == json!({ "typ": "JWT", "alg": "ES256" }), "{header}");
    ensure!(claims["aud"] == format!("https://{SERVICE}"), "{claims}");
    let lifetime = claims["exp"].as_i64().context("no expiry")? - now;
    ensure!((1..=DAY.into()).contains(&lifetime), "{claims}");
    let contact = claims["sub"].as_str().context("no contact")?;
    ensure!(["https", "mailto"].contains(&url::Url::parse(contact)?.scheme()), "{claims}");
    Ok(contact.into())
}
