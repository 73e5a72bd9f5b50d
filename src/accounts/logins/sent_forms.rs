//! The table `sent_forms`: the forms that browsers have just sent, and where each one led.

use crate::{
    clock::MINUTE,
    db::{self, Tx, execute, fetch_optional},
};

/// A first request that has not finished after this many seconds is taken to have crashed.
const LONGEST_RUN: i64 = 40;

pub struct Fingerprint {
    /// A hash of the request's address and body.
    pub form: Vec<u8>,
    /// A hash of its cookies.
    pub cookies: Vec<u8>,
    /// The value of its cookie `last-form`.
    pub last_form: String,
}

#[derive(sqlx::FromRow)]
pub struct Outcome {
    pub location: String,
    pub notice: Option<String>,
    /// The login that the form left its browser with.
    pub login_hash: Option<Vec<u8>>,
    /// The new value of the cookie `last-form`.
    pub last_form: String,
}

pub enum Claim {
    First,
    /// The same form is being handled right now.
    Running,
    Done(Outcome),
}

/// A second tap has the cookies of the first, or those of its answer. With any others the form
/// counts as new, since it comes from another browser, or from an old tab after a later form.
pub async fn claim(tx: &mut Tx, sent: &Fingerprint) -> db::Result<Claim> {
    let now = tx.now();
    let sql = "INSERT INTO sent_forms (form_hash, cookies_hash, expires_at) VALUES ($1, $2, $5)
               ON CONFLICT (form_hash) DO UPDATE SET cookies_hash = $2, location = NULL, expires_at = $5
               WHERE sent_forms.expires_at <= $4
                  OR sent_forms.cookies_hash <> $2 AND sent_forms.last_form IS DISTINCT FROM $3";
    let expires_at = now.plus(LONGEST_RUN);
    if execute!(tx, sql, &sent.form, &sent.cookies, &sent.last_form, now, expires_at)? == 1 {
        return Ok(Claim::First);
    }
    let sql = "SELECT location, notice, login_hash, last_form FROM sent_forms
               WHERE form_hash = $1 AND location IS NOT NULL";
    Ok(fetch_optional!(tx, sql, &sent.form)?.map_or(Claim::Running, Claim::Done))
}

/// Keeps the outcome for a minute, or gives up the claim if there is none.
pub async fn finish(tx: &mut Tx, sent: &Fingerprint, outcome: Option<&Outcome>) -> db::Result<()> {
    let Some(Outcome { location, notice, login_hash, last_form }) = outcome else {
        return execute!(tx, "DELETE FROM sent_forms WHERE form_hash = $1", &sent.form).map(drop);
    };
    let sql = "UPDATE sent_forms SET location = $2, notice = $3, login_hash = $4, last_form = $5, expires_at = $6
               WHERE form_hash = $1";
    let expires_at = tx.now().plus(MINUTE);
    execute!(tx, sql, &sent.form, location, notice, login_hash, last_form, expires_at).map(drop)
}

pub(super) async fn remove_expired(tx: &mut Tx) -> db::Result<()> {
    let now = tx.now();
    execute!(tx, "DELETE FROM sent_forms WHERE expires_at <= $1", now).map(drop)
}

pub async fn remove_all(tx: &mut Tx) -> db::Result<()> {
    execute!(tx, "DELETE FROM sent_forms").map(drop)
}
