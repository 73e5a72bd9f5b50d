//! A login that is away at its provider.
//!
//! It waits in a cookie named after its `state`. That binds it to the browser, lets two tabs each
//! have their own, and spares the database a write for every crawler that follows a button.

use serde::{Deserialize, Serialize};
use tower_cookies::{Cookie, Cookies};

use crate::{
    accounts::LoginContext,
    clock::{MINUTE, Time},
    config::Provider,
    db::{self, Db, execute},
    player::PlayerId,
    token::Token,
    web::App,
};

const LIFETIME: i64 = 15 * MINUTE;
/// More would risk a `Cookie` header too long for a proxy.
const PER_BROWSER: usize = 4;

#[derive(Serialize, Deserialize)]
pub struct Attempt {
    pub provider: Provider,
    pub state: Token,
    /// The PKCE secret.
    pub verifier: String,
    pub context: LoginContext,
    /// The player who asked to link this identity, if it is no login.
    pub link_to: Option<PlayerId>,
    expires_at: i64,
}

impl Attempt {
    pub fn begin(
        app: &App,
        cookies: &Cookies,
        provider: Provider,
        context: &LoginContext,
        link_to: Option<PlayerId>,
    ) -> anyhow::Result<Self> {
        for old in Self::all(app, cookies).iter().skip(PER_BROWSER - 1) {
            old.forget(app, cookies);
        }
        let attempt = Self {
            provider,
            state: Token::random(),
            verifier: format!("{}{}", Token::random(), Token::random()),
            context: context.cleaned(),
            link_to,
            expires_at: Time::now().plus(LIFETIME).0,
        };
        cookies.add(attempt.cookie(app, serde_json::to_string(&attempt)?, LIFETIME));
        Ok(attempt)
    }

    /// This browser's attempts, newest first.
    pub fn all(app: &App, cookies: &Cookies) -> Vec<Self> {
        let prefix = app.host_only_cookie_name("attempt-");
        let ours = cookies.list().into_iter().filter(|cookie| cookie.name().starts_with(&prefix));
        let mut all: Vec<Self> = ours
            .filter_map(|cookie| serde_json::from_slice(&hex::decode(cookie.value()).ok()?).ok())
            .filter(|attempt: &Self| attempt.expires_at > Time::now().0)
            .collect();
        all.sort_by_key(|attempt| std::cmp::Reverse(attempt.expires_at));
        all
    }

    pub fn forget(&self, app: &App, cookies: &Cookies) {
        cookies.add(self.cookie(app, String::new(), 0));
    }

    /// Says whether this is the first time that the `state` has come back.
    pub async fn spend(&self, db: &Db) -> db::Result<bool> {
        let sql = "INSERT INTO spent_states (state_hash, expires_at) VALUES ($1, $2)
                   ON CONFLICT DO NOTHING";
        let (hash, expires_at) = (self.state.hash(), Time::now().plus(LIFETIME));
        db.transaction(async |tx| Ok(execute!(tx, sql, &hash, expires_at)? == 1)).await
    }

    fn cookie(&self, app: &App, json: String, lifetime: i64) -> Cookie<'static> {
        app.cookie(
            app.host_only_cookie_name(&format!("attempt-{}", self.state)),
            hex::encode(json),
            lifetime,
        )
    }
}
