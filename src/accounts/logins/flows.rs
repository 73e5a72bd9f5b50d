//! Flows: things that a browser begins, and can finish once within a short time.
//!
//! The data is stored on the server, and the browser holds a random token for it in a cookie.
//! Each flow has a cookie of its own, so that two tabs can each run one.

use serde::{Serialize, de::DeserializeOwned};
use tower_cookies::{Cookie, Cookies};

use crate::{
    db::{self, Scope, Tx, execute, fetch_optional},
    token::Token,
    web::{App, Result, visit},
};

/// How many flows of one kind a browser can have. More would make its `Cookie` header long.
const PER_BROWSER: usize = 4;

/// What one kind of flow remembers between its steps.
pub trait FlowData: Serialize + DeserializeOwned {
    const KIND: &str;
    /// How many seconds the browser has to finish it.
    const LIFETIME: i64;
}

pub struct Flow<T> {
    cookie_name: String,
    token: Token,
    pub data: T,
    /// If not, it may have been begun by the last person at this browser.
    pub is_of_this_visit: bool,
}

impl<T: FlowData> Flow<T> {
    pub async fn begin(app: &App, cookies: &Cookies, data: &T) -> Result<()> {
        let token = Token::random();
        let json = serde_json::to_string(data).map_err(anyhow::Error::from)?;
        let work = async |tx: &mut Tx| {
            let expires_at = tx.now().plus(T::LIFETIME);
            let sql =
                "INSERT INTO flows (token_hash, kind, data, expires_at) VALUES ($1, $2, $3, $4)";
            execute!(tx, sql, token.hash(), T::KIND, &json, expires_at)
        };
        app.db.transaction(Scope::NO_PLAYER, work).await?;

        for old in Self::cookies(app, cookies).iter().skip(PER_BROWSER - 1) {
            cookies.add(app.cookie(old.name().to_owned(), String::new(), 0));
        }
        // The time in the name sorts the cookies, and the random part keeps two tabs apart.
        let (prefix, now) = (Self::cookie_prefix(app), app.clock.now().0);
        let name = format!(
            "{prefix}{now}-{:04x}-{}",
            rand::random::<u16>(),
            visit::mark(app, Some(cookies))
        );
        cookies.add(app.cookie(name, token.to_string(), T::LIFETIME));
        Ok(())
    }

    /// This browser's flows of this kind that have not expired, newest first.
    pub async fn of_browser(app: &App, cookies: &Cookies) -> Result<Vec<Self>> {
        let mut flows = Vec::new();
        for cookie in Self::cookies(app, cookies).into_iter().take(PER_BROWSER) {
            let Some(token) = Token::parse(cookie.value()) else { continue };
            let found: Option<(String,)> = fetch_optional!(
                &mut app.db.read().await?,
                "SELECT data FROM flows WHERE token_hash = $1 AND kind = $2 AND expires_at > $3",
                token.hash(),
                T::KIND,
                app.clock.now(),
            )?;
            let Some((json,)) = found else { continue };
            let data = serde_json::from_str(&json).map_err(anyhow::Error::from)?;
            let is_of_this_visit = cookie.name().ends_with(&visit::mark(app, Some(cookies)));
            flows.push(Self { cookie_name: cookie.name().into(), token, data, is_of_this_visit });
        }
        Ok(flows)
    }

    /// Of any requests that try this at once, exactly one gets `true`.
    pub async fn finish(&self, tx: &mut Tx) -> db::Result<bool> {
        Ok(execute!(tx, "DELETE FROM flows WHERE token_hash = $1", self.token.hash())? == 1)
    }

    pub fn remove_cookie(&self, app: &App, cookies: &Cookies) {
        cookies.add(app.cookie(self.cookie_name.clone(), String::new(), 0));
    }

    fn cookie_prefix(app: &App) -> String {
        app.host_only_cookie_name(&format!("flow-{}-", T::KIND))
    }

    fn cookies(app: &App, cookies: &Cookies) -> Vec<Cookie<'static>> {
        let prefix = Self::cookie_prefix(app);
        let all = cookies.list().into_iter().map(Cookie::into_owned);
        let mut ours: Vec<_> = all.filter(|cookie| cookie.name().starts_with(&prefix)).collect();
        ours.sort_by(|one, other| other.name().cmp(one.name()));
        ours
    }
}

pub(super) async fn remove_expired(tx: &mut Tx) -> db::Result<()> {
    let now = tx.now();
    execute!(tx, "DELETE FROM flows WHERE expires_at <= $1", now).map(drop)
}

pub async fn remove_all(tx: &mut Tx) -> db::Result<()> {
    execute!(tx, "DELETE FROM flows").map(drop)
}
