//! A form that is sent twice acts once, and the second request goes where the first one led.
//!
//! A browser drops its first request when a second tap sends the form again, so the second must
//! also bring any login or logout. Two requests are the same form when their address and body are
//! equal, and the body holds a `form_id` that nobody else can guess.

use std::time::{Duration, Instant};

use anyhow::anyhow;
use axum::{
    http::{StatusCode, Uri, header::LOCATION},
    response::{IntoResponse, Redirect, Response},
};
use sha2::{Digest, Sha256};
use tower_cookies::Cookies;
use tower_sessions::Session;

use crate::{
    accounts::logins::{
        self,
        sent_forms::{self, Claim, Fingerprint, Outcome},
    },
    db::{Scope, Tx},
    push,
    token::Token,
    web::{
        App, Error, Result, form_id,
        notice::{self, Notice},
    },
};

/// How often a second request asks whether the first has finished, which may be on another node.
const RETRY_INTERVAL: Duration = Duration::from_millis(50);
/// A page gives up after ten seconds, and its form must not act after that.
const LONGEST_WAIT: Duration = Duration::from_secs(8);

pub struct SentForm {
    app: App,
    session: Session,
    cookies: Cookies,
    fingerprint: Fingerprint,
}

impl SentForm {
    pub fn new(app: &App, session: Session, cookies: Cookies, uri: &Uri, body: &[u8]) -> Self {
        // A notice comes and goes between two taps, so its cookie is left out.
        let lasting = cookies.list().into_iter().filter(|cookie| cookie.name() != notice::COOKIE);
        let mut lasting: Vec<_> = lasting.map(|cookie| cookie.to_string()).collect();
        lasting.sort();
        let fingerprint = Fingerprint {
            form: Sha256::digest([format!("{uri}\n").as_bytes(), body].concat()).to_vec(),
            cookies: Sha256::digest(lasting.join("\n")).to_vec(),
            last_form: form_id::last_form(&cookies),
        };
        Self { app: app.clone(), session, cookies, fingerprint }
    }

    /// Awaits `handler`, unless this browser has just sent the same form.
    pub async fn handle_once(self, handler: impl Future<Output = Response>) -> Result<Response> {
        let claim = async |tx: &mut Tx| sent_forms::claim(tx, &self.fingerprint).await;
        let began = Instant::now();
        loop {
            match self.app.db.transaction(Scope::NO_PLAYER, claim).await? {
                Claim::First => break,
                Claim::Running if began.elapsed() > LONGEST_WAIT => {
                    return Err(Error::Unavailable(anyhow!(
                        "the same form is still being handled"
                    )));
                }
                Claim::Running => tokio::time::sleep(RETRY_INTERVAL).await,
                Claim::Done(outcome) => return self.repeat(outcome).await,
            }
        }
        let response = handler.await;
        let outcome = self.note_outcome(&response);
        let finish =
            async |tx: &mut Tx| sent_forms::finish(tx, &self.fingerprint, outcome.as_ref()).await;
        if let Err(error) = self.app.db.transaction(Scope::NO_PLAYER, finish).await {
            tracing::warn!(%error, "cannot remember that a form was sent");
        }
        Ok(response)
    }

    /// Only a redirect is remembered. A refusal has changed nothing, and the few handlers that
    /// answer with a page are harmless when repeated.
    fn note_outcome(&self, response: &Response) -> Option<Outcome> {
        let location = response.headers().get(LOCATION).and_then(|path| path.to_str().ok());
        let location = location.filter(|path| !path.starts_with("/accounts/login"));
        if location.is_none() && response.status() != StatusCode::OK {
            return None;
        }
        let last_form = Token::random().to_string();
        form_id::set_last_form(&self.app, &self.cookies, &last_form);
        Some(Outcome {
            location: location?.into(),
            notice: response.extensions().get().map(|Notice(key)| key.clone()),
            login_hash: logins::id_hash(&self.session),
            last_form,
        })
    }

    async fn repeat(&self, outcome: Outcome) -> Result<Response> {
        let Self { app, session, cookies, fingerprint } = self;
        if fingerprint.last_form != outcome.last_form {
            // The first request's cookies have not reached the browser.
            form_id::set_last_form(app, cookies, &outcome.last_form);
            if outcome.login_hash != logins::id_hash(session) {
                self.repeat_login(&outcome.login_hash.unwrap_or_default()).await?;
            }
        }
        Ok(match outcome.notice {
            Some(key) => notice::redirect(&outcome.location, &key),
            None => Redirect::to(&outcome.location).into_response(),
        })
    }

    /// Logs the browser in only while the first request's login lasts, and otherwise out.
    async fn repeat_login(&self, first: &[u8]) -> Result<()> {
        let Self { app, session, cookies, .. } = self;
        let Some(player) = logins::repeat(app, session, cookies, first).await? else {
            return Ok(());
        };
        let second = logins::id_hash(session).unwrap_or_default();
        let work = async |tx: &mut Tx| push::move_device(tx, first, &second).await;
        Ok(app.db.transaction([player], work).await?)
    }
}
