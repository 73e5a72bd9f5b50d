//! Where each provider differs: its addresses, its options and the shape of its profile.

use serde_json::Value;

use super::identities::Identity;
use crate::{config::Provider, web::Message};

pub struct ProviderApi {
    pub authorize: &'static str,
    pub token: &'static str,
    pub profile: &'static str,
    /// Kakao and Naver take the scopes from their consoles.
    pub scopes: &'static [&'static str],
    pub pkce: bool,
    pub state_at_token: bool,
    /// The parameter that stops the provider from passing a browser that it remembers straight
    /// through. Google can be made to ask which account, but not to ask for its password.
    pub log_in_again: (&'static str, &'static str),
}

pub const KAKAO_UNLINK: &str = "kapi.kakao.com/v1/user/unlink";

pub fn api(provider: Provider) -> ProviderApi {
    match provider {
        Provider::Google => ProviderApi {
            authorize: "accounts.google.com/o/oauth2/v2/auth",
            token: "oauth2.googleapis.com/token",
            profile: "openidconnect.googleapis.com/v1/userinfo",
            scopes: &["openid", "profile"],
            pkce: true,
            state_at_token: false,
            log_in_again: ("prompt", "select_account"),
        },
        Provider::Kakao => ProviderApi {
            authorize: "kauth.kakao.com/oauth/authorize",
            token: "kauth.kakao.com/oauth/token",
            profile: "kapi.kakao.com/v2/user/me",
            scopes: &[],
            pkce: true,
            state_at_token: false,
            log_in_again: ("prompt", "login"),
        },
        Provider::Naver => ProviderApi {
            authorize: "nid.naver.com/oauth2.0/authorize",
            token: "nid.naver.com/oauth2.0/token",
            profile: "openapi.naver.com/v1/nid/me",
            scopes: &[],
            pkce: false,
            state_at_token: true,
            log_in_again: ("auth_type", "reauthenticate"),
        },
    }
}

pub fn label(provider: Provider) -> Message {
    match provider {
        Provider::Google => Message::new("provider-google"),
        Provider::Kakao => Message::new("provider-kakao"),
        Provider::Naver => Message::new("provider-naver"),
    }
}

pub struct Profile {
    pub identity: Identity,
    /// Absent when the provider sent none, or only a stand-in.
    pub nickname: Option<String>,
}

pub fn read_profile(provider: Provider, reply: &Value) -> Option<Profile> {
    let text = |path| reply.pointer(path).and_then(Value::as_str).map(str::to_owned);
    let (subject, nickname) = match provider {
        Provider::Google => (text("/sub")?, text("/name")),
        Provider::Kakao => {
            let flag = reply.pointer("/kakao_account/profile/is_default_nickname");
            let nickname = text("/kakao_account/profile/nickname")
                .filter(|name| flag != Some(&Value::Bool(true)) && name != "닉네임을 등록해주세요");
            (reply.get("id")?.as_i64()?.to_string(), nickname)
        }
        Provider::Naver => {
            text("/resultcode").filter(|code| code == "00")?;
            // An unset nickname arrives as a masked login id.
            (text("/response/id")?, text("/response/nickname").filter(|name| !name.ends_with("**")))
        }
    };
    let usable = (1..=255).contains(&subject.len()) && !subject.contains(char::is_control);
    usable.then_some(Profile { identity: Identity { provider, subject }, nickname })
}
