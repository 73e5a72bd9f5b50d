//! The calls to a provider.

use oauth2::{
    AuthType, AuthUrl, AuthorizationCode, ClientId, ClientSecret, CsrfToken, EndpointNotSet,
    EndpointSet, HttpRequest, HttpResponse, PkceCodeChallenge, PkceCodeVerifier, RedirectUrl,
    RequestTokenError, Scope, TokenResponse, TokenUrl, basic::BasicClient,
};
use reqwest::RequestBuilder;
use serde_json::Value;
use url::Url;

use super::{
    attempt::Attempt,
    identities::Identity,
    providers::{self, KAKAO_UNLINK, Profile},
};
use crate::{
    config::{Config, Keys, Provider},
    web::App,
};

const REPLY_BYTES: usize = 64 * 1024;

type Client = BasicClient<EndpointSet, EndpointNotSet, EndpointNotSet, EndpointNotSet, EndpointSet>;

/// Why a call failed. Its text is for the log, and never holds a token.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("timed out")]
    Timeout,
    #[error("cannot connect: {0}")]
    Unreachable(String),
    #[error("refused with HTTP {status}: {reason}")]
    Refused { status: u16, reason: String },
    #[error("malformed reply: {0}")]
    Malformed(&'static str),
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        if error.is_timeout() {
            return Self::Timeout;
        }
        Self::Unreachable(format!("{:#}", anyhow::Error::from(error)))
    }
}

/// The provider's consent page.
/// With `must_ask`, the provider does not pass a browser that it remembers straight through.
pub fn consent_url(
    config: &Config,
    keys: &Keys,
    attempt: &Attempt,
    must_ask: bool,
) -> anyhow::Result<Url> {
    let api = providers::api(keys.provider);
    let client = client(config, keys)?;
    let mut request = client
        .authorize_url(|| CsrfToken::new(attempt.state.to_string()))
        .add_scopes(api.scopes.iter().map(|scope| Scope::new((*scope).into())));
    if api.pkce {
        let verifier = PkceCodeVerifier::new(attempt.verifier.clone());
        request =
            request.set_pkce_challenge(PkceCodeChallenge::from_code_verifier_sha256(&verifier));
    }
    if must_ask {
        let (name, value) = api.log_in_again;
        request = request.add_extra_param(name, value);
    }
    Ok(request.url().0)
}

/// Trades the code for a token, and the token for a profile. The token goes no further.
pub async fn fetch_profile(
    app: &App,
    keys: &Keys,
    attempt: &Attempt,
    code: &str,
) -> Result<Profile, Failure> {
    let config = &app.config;
    let api = providers::api(keys.provider);
    let client = client(config, keys).map_err(|error| Failure::Unreachable(error.to_string()))?;
    let mut request = client.exchange_code(AuthorizationCode::new(code.into()));
    if api.pkce {
        request = request.set_pkce_verifier(PkceCodeVerifier::new(attempt.verifier.clone()));
    }
    if api.state_at_token {
        request = request.add_extra_param("state", attempt.state.to_string());
    }
    let http = app.http_client().await?;
    let token = request.request_async(&|request| exchange(http.clone(), request)).await;
    let token = token.map_err(|error| match error {
        // Kakao repeats the code in its refusal.
        RequestTokenError::Request(Failure::Refused { status, reason }) => {
            Failure::Refused { status, reason: reason.replace(code, "…") }
        }
        RequestTokenError::Request(failure) => failure,
        // This error carries the reply, token and all.
        _ => Failure::Malformed("no usable token"),
    })?;

    let request = http.get(address(config, api.profile)).bearer_auth(token.access_token().secret());
    providers::read_profile(keys.provider, &call(request).await?)
        .ok_or(Failure::Malformed("no usable id"))
}

/// Kakao requires this when an account goes. The others can unlink only with the player's token.
/// It runs on a task of its own, so that a slow provider does not keep the player waiting.
pub fn unlink_at_provider(app: &App, identity: Identity) {
    if identity.provider == Provider::Kakao {
        app.tasks.spawn(unlink_at_kakao(app.clone(), identity));
    }
}

/// A failure is logged, and stops nothing.
async fn unlink_at_kakao(app: App, identity: Identity) {
    let config = &app.config;
    let Some(key) = &config.social.kakao_admin_key else { return };
    let unlink = async {
        let form = [("target_id_type", "user_id"), ("target_id", &identity.subject)];
        let request = app.http_client().await?.post(address(config, KAKAO_UNLINK)).form(&form);
        call(request.header("authorization", format!("KakaoAK {key}"))).await
    };
    if let Err(failure) = unlink.await {
        // Kakao repeats a wrong key in its refusal.
        let cause = failure.to_string().replace(key, "…");
        let advice = match failure {
            Failure::Refused { status: 401 | 403, .. } => {
                ". Check KAKAO_ADMIN_KEY, and that Kakao's console lets that key call 연결 해제"
            }
            _ => "",
        };
        tracing::warn!(cause, "cannot unlink at Kakao{advice}");
    }
}

fn client(config: &Config, keys: &Keys) -> Result<Client, url::ParseError> {
    let api = providers::api(keys.provider);
    let client = BasicClient::new(ClientId::new(keys.id.clone()))
        .set_auth_uri(AuthUrl::new(address(config, api.authorize))?)
        .set_token_uri(TokenUrl::new(address(config, api.token))?)
        .set_redirect_uri(RedirectUrl::new(config.public_url.join(&keys.provider.callback_path()))?)
        // Kakao refuses the default, which is Basic authentication.
        .set_auth_type(AuthType::RequestBody);
    Ok(match &keys.secret {
        Some(secret) => client.set_client_secret(ClientSecret::new(secret.clone())),
        None => client,
    })
}

fn address(config: &Config, host_and_path: &str) -> String {
    format!("{}{host_and_path}", config.social.fake_origin.as_ref().map_or("https://", Url::as_str))
}

/// Carries oauth2's token request over reqwest.
async fn exchange(http: reqwest::Client, request: HttpRequest) -> Result<HttpResponse, Failure> {
    let (parts, body) = request.into_parts();
    let mut reply =
        call(http.post(parts.uri.to_string()).headers(parts.headers).body(body)).await?;
    // Naver sends this as a string, which oauth2 cannot parse.
    reply.as_object_mut().and_then(|fields| fields.remove("expires_in"));
    Ok(HttpResponse::new(reply.to_string().into_bytes()))
}

async fn call(request: RequestBuilder) -> Result<Value, Failure> {
    let mut response = request.send().await?;
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        body.extend(chunk);
        if body.len() > REPLY_BYTES {
            return Err(Failure::Malformed("too long"));
        }
    }
    let reply: Option<Value> = serde_json::from_slice(&body).ok();
    let field = |name| reply.as_ref()?.get(name).filter(|value| !value.is_null());
    // Naver refuses with HTTP 200.
    let refused = field("error").is_some() || field("resultcode").is_some_and(|code| code != "00");
    if refused || !response.status().is_success() {
        let names =
            ["error", "error_code", "error_description", "code", "msg", "resultcode", "message"];
        let reasons: Vec<_> = names.into_iter().filter_map(field).map(Value::to_string).collect();
        return Err(Failure::Refused {
            status: response.status().as_u16(),
            reason: reasons.join(" "),
        });
    }
    reply.ok_or(Failure::Malformed("not JSON"))
}
