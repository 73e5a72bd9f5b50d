//! Strict fakes of Google, Kakao and Naver, with each one's quirks and refusals.
//!
//! A provider's real host is the first part of the path. The consent page has a field for the id
//! and one for the nickname, and a `fault` field that makes a later step go wrong.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use axum::{
    Json, Router,
    body::Bytes,
    extract::State,
    http::{HeaderMap, Method, StatusCode, Uri},
    response::{Html, IntoResponse, Redirect, Response},
};
use oauth2::{PkceCodeChallenge, PkceCodeVerifier};
use serde_json::{Value, json};
use tokio::{net::TcpListener, sync::Notify};
use url::{Url, form_urlencoded};

pub const KEYS: [(&str, &str); 7] = [
    ("GOOGLE_CLIENT_ID", "google-id"),
    ("GOOGLE_CLIENT_SECRET", "google-secret"),
    ("KAKAO_REST_API_KEY", "kakao-id"),
    ("KAKAO_CLIENT_SECRET", "kakao-secret"),
    ("KAKAO_ADMIN_KEY", "kakao-admin"),
    ("NAVER_CLIENT_ID", "naver-id"),
    ("NAVER_CLIENT_SECRET", "naver-secret"),
];

#[derive(Clone, Default)]
struct Fields(HashMap<String, String>);

impl Fields {
    fn parse(encoded: &[u8]) -> Self {
        Self(form_urlencoded::parse(encoded).into_owned().collect())
    }

    fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }
}

#[derive(Default)]
pub struct Records {
    /// What was asked and consented to, by code or by token.
    grants: HashMap<String, Fields>,
    pub exchanges: usize,
    pub unlinked: Vec<String>,
    /// While this is set, each token request and each unlink waits for a notification.
    pub gate: Option<Arc<Notify>>,
}

pub struct Providers {
    pub origin: String,
    pub records: Arc<Mutex<Records>>,
}

impl Providers {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let records = Arc::default();
        let router = Router::new().fallback(answer).with_state(Arc::clone(&records));
        tokio::spawn(async { axum::serve(listener, router).await });
        Self { origin, records }
    }

    /// Holds each token request and each unlink, until the test lets it through.
    pub fn hold_requests(&self) -> Arc<Notify> {
        Arc::clone(self.records.lock().unwrap().gate.insert(Arc::default()))
    }
}

type Shared = Arc<Mutex<Records>>;

async fn pass_gate(records: &Shared) {
    let gate = records.lock().unwrap().gate.clone();
    if let Some(gate) = gate {
        gate.notified().await;
    }
}

async fn answer(
    State(records): State<Shared>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let asked = Fields::parse(uri.query().unwrap_or_default().as_bytes());
    let form = Fields::parse(&body);
    let authorization = headers.get("authorization").map_or("", |value| value.to_str().unwrap());
    let provider = ["google", "kakao", "naver"].into_iter().find(|name| uri.path().contains(name));
    let provider = provider.unwrap_or_default();
    match (method.as_str(), uri.path()) {
        (
            method,
            "/accounts.google.com/o/oauth2/v2/auth"
            | "/kauth.kakao.com/oauth/authorize"
            | "/nid.naver.com/oauth2.0/authorize",
        ) => authorize(&records, provider, asked, (method == "POST").then_some(form)),
        (
            "POST",
            "/oauth2.googleapis.com/token"
            | "/kauth.kakao.com/oauth/token"
            | "/nid.naver.com/oauth2.0/token",
        ) => token(&records, provider, &form).await,
        (
            "GET",
            "/openidconnect.googleapis.com/v1/userinfo"
            | "/kapi.kakao.com/v2/user/me"
            | "/openapi.naver.com/v1/nid/me",
        ) => profile(&records, provider, authorization),
        ("POST", "/kapi.kakao.com/v1/user/unlink") => {
            if authorization != "KakaoAK kakao-admin" || form.get("target_id_type") != "user_id" {
                return reply(
                    401,
                    json!({ "msg": format!("wrong appKey({authorization})"), "code": -401 }),
                );
            }
            pass_gate(&records).await;
            records.lock().unwrap().unlinked.push(form.get("target_id").into());
            reply(200, json!({ "id": form.get("target_id").parse::<i64>().unwrap() }))
        }
        _ => StatusCode::NOT_FOUND.into_response(),
    }
}

fn authorize(
    records: &Shared,
    provider: &str,
    mut asked: Fields,
    consent: Option<Fields>,
) -> Response {
    let valid = asked.get("response_type") == "code"
        && asked.get("client_id") == format!("{provider}-id")
        && asked.get("redirect_uri").ends_with(&format!("/auth/{provider}/callback"))
        && !asked.get("state").is_empty()
        && asked.get("scope") == if provider == "google" { "openid profile" } else { "" }
        && asked.get("code_challenge_method") == if provider == "naver" { "" } else { "S256" };
    let consent = match consent {
        _ if !valid => {
            return (StatusCode::BAD_REQUEST, "the provider's own error page").into_response();
        }
        None => {
            let page = "<!doctype html><title>Consent</title><form method=post accept-charset=utf-8>\
                <input name=id><input name=nickname><input name=fault>\
                <button>Allow</button><button name=deny value=1>Deny</button></form>";
            return Html(page).into_response();
        }
        Some(consent) => consent,
    };
    let mut back = Url::parse(asked.get("redirect_uri")).unwrap();
    let denied = !consent.get("deny").is_empty();
    // Kakao has been seen to leave `state` out of a cancel.
    if !(denied && provider == "kakao") {
        back.query_pairs_mut().append_pair("state", asked.get("state"));
    }
    if denied {
        back.query_pairs_mut()
            .append_pair("error", "access_denied")
            .append_pair("error_description", "Denied");
    } else {
        let code = format!("SECRET-code-{}", rand::random::<u64>());
        back.query_pairs_mut().append_pair("code", &code).append_pair("authuser", "0");
        asked.0.extend(consent.0);
        records.lock().unwrap().grants.insert(code, asked);
    }
    Redirect::to(back.as_str()).into_response()
}

async fn token(records: &Shared, provider: &str, form: &Fields) -> Response {
    let refuse = |status, error: &str, kakao_code: &str, text: &str| match provider {
        "naver" => reply(200, json!({ "error": "invalid_request", "error_description": text })),
        "kakao" => reply(
            status,
            json!({ "error": error, "error_code": kakao_code, "error_description": text }),
        ),
        _ => reply(status, json!({ "error": error, "error_description": text })),
    };
    records.lock().unwrap().exchanges += 1;
    pass_gate(records).await;
    // Credentials count only in the body.
    if form.get("client_id") != format!("{provider}-id")
        || form.get("client_secret") != format!("{provider}-secret")
    {
        return refuse(401, "invalid_client", "KOE010", "bad credentials");
    }
    let grant = records.lock().unwrap().grants.remove(form.get("code"));
    let Some(grant) = grant.filter(|_| form.get("grant_type") == "authorization_code") else {
        return refuse(
            400,
            "invalid_grant",
            "KOE320",
            &format!("unknown code={}", form.get("code")),
        );
    };
    let proven = match (provider, form.get("code_verifier")) {
        ("naver", _) => form.get("state") == grant.get("state"),
        (_, "") => false,
        (_, verifier) => {
            let challenge = PkceCodeChallenge::from_code_verifier_sha256(&PkceCodeVerifier::new(
                verifier.into(),
            ));
            challenge.as_str() == grant.get("code_challenge")
        }
    };
    if !proven || form.get("redirect_uri") != grant.get("redirect_uri") {
        return refuse(400, "invalid_grant", "KOE303", "mismatch");
    }

    let token = format!("SECRET+token/{}=", rand::random::<u64>());
    match grant.get("fault") {
        "hang" => std::future::pending().await,
        "html" => return Html(format!("<p>{token}")).into_response(),
        "no-token-type" => return reply(200, json!({ "access_token": token })),
        "redirect" => return Redirect::temporary("/elsewhere").into_response(),
        "revoked" => {}
        _ => drop(records.lock().unwrap().grants.insert(format!("Bearer {token}"), grant)),
    }
    reply(
        200,
        match provider {
            "google" => {
                json!({ "access_token": token, "token_type": "Bearer", "expires_in": 3599, "id_token": "SECRET" })
            }
            "kakao" => {
                json!({ "access_token": token, "token_type": "bearer", "expires_in": 21599, "refresh_token": "SECRET" })
            }
            _ => {
                json!({ "access_token": token, "token_type": "bearer", "expires_in": "3600", "refresh_token": "SECRET" })
            }
        },
    )
}

fn profile(records: &Shared, provider: &str, authorization: &str) -> Response {
    let Some(grant) = records.lock().unwrap().grants.get(authorization).cloned() else {
        return reply(
            401,
            match provider {
                "google" => json!({ "error": "invalid_request" }),
                "kakao" => json!({ "msg": "no such token", "code": -401 }),
                _ => json!({ "resultcode": "024", "message": "Authentication failed" }),
            },
        );
    };
    let (id, email) = (grant.get("id"), "same@example.com");
    let number = id.parse::<i64>().ok();
    reply(
        200,
        match (provider, grant.get("nickname")) {
            ("google", "") => json!({ "sub": id }),
            ("google", name) => json!({ "sub": id, "name": name, "email": email }),
            ("kakao", "") => json!({ "id": number }),
            ("kakao", name) => {
                json!({ "id": number, "kakao_account": { "email": email, "profile": {
            "nickname": name, "is_default_nickname": name == "닉네임을 등록해주세요",
        } } })
            }
            (_, "") => json!({ "resultcode": "00", "response": { "id": id } }),
            (_, name) => {
                json!({ "resultcode": "00", "response": { "id": id, "nickname": name, "email": email } })
            }
        },
    )
}

fn reply(status: u16, body: Value) -> Response {
    (StatusCode::from_u16(status).unwrap(), Json(body)).into_response()
}
