//! The keys of the social login providers.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use url::Url;

use super::source::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "text", rename_all = "lowercase")]
pub enum Provider {
    Google,
    Kakao,
    Naver,
}

impl Provider {
    pub const ALL: [Self; 3] = [Self::Google, Self::Kakao, Self::Naver];

    /// Its name in routes.
    pub fn slug(self) -> &'static str {
        match self {
            Self::Google => "google",
            Self::Kakao => "kakao",
            Self::Naver => "naver",
        }
    }

    pub fn login_path(self) -> String {
        format!("/auth/{}", self.slug())
    }

    pub fn callback_path(self) -> String {
        format!("/auth/{}/callback", self.slug())
    }

    fn variables(self) -> [&'static str; 2] {
        match self {
            Self::Google => ["GOOGLE_CLIENT_ID", "GOOGLE_CLIENT_SECRET"],
            Self::Kakao => ["KAKAO_REST_API_KEY", "KAKAO_CLIENT_SECRET"],
            Self::Naver => ["NAVER_CLIENT_ID", "NAVER_CLIENT_SECRET"],
        }
    }
}

pub struct Keys {
    pub provider: Provider,
    pub id: String,
    pub secret: Option<String>,
}

pub struct Social {
    /// One entry for each provider that is on.
    pub keys: Vec<Keys>,
    pub kakao_admin_key: Option<String>,
    /// Where tests run their fakes of the providers and of the push services.
    pub fake_origin: Option<Url>,
}

impl Social {
    pub(super) fn read(source: &Source, warnings: &mut Vec<String>) -> Result<Self> {
        let mut keys = Vec::new();
        for provider in Provider::ALL {
            let [id_name, secret_name] = provider.variables();
            let mut off =
                |name| warnings.push(format!("{provider:?} login is off: {name} is not set"));
            match (source.text(id_name)?, source.text(secret_name)?) {
                (None, None) => {}
                (None, Some(_)) => off(id_name),
                // Kakao's console can switch the secret off.
                (Some(_), None) if provider != Provider::Kakao => off(secret_name),
                (Some(id), secret) => keys.push(Keys { provider, id, secret }),
            }
        }
        let kakao_admin_key = source.text("KAKAO_ADMIN_KEY")?;
        if kakao_admin_key.is_none() && keys.iter().any(|keys| keys.provider == Provider::Kakao) {
            warnings.push(
                "KAKAO_ADMIN_KEY is not set, so a player who unlinks Kakao or deletes their account \
                 stays linked at Kakao. Set it to the app's admin key"
                    .into(),
            );
        }
        // Loopback only, so that no mistake here can send the secrets to another machine.
        let loopback =
            |text: &str| Url::parse(text).ok().filter(|url| url.host_str() == Some("127.0.0.1"));
        Ok(Self {
            keys,
            kakao_admin_key,
            fake_origin: source.optional(
                "TEST_PROVIDER_ORIGIN",
                "http://127.0.0.1:PORT",
                loopback,
            )?,
        })
    }

    pub fn keys(&self, provider: Provider) -> Option<&Keys> {
        self.keys.iter().find(|keys| keys.provider == provider)
    }
}
