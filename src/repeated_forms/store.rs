//! The table `form_answers`, which all nodes share.

use async_trait::async_trait;

use super::answer::{Answer, FormKey};
use crate::{
    db::{self, Db, Tx, execute, fetch_optional},
    feature::{AccountChange, Audit, Export, Feature, Restore},
    player::PlayerId,
};

/// A first request that has not finished after this many seconds is taken to have crashed.
const LONGEST_RUN: i64 = 40;

pub enum Claim {
    First,
    /// The same form is being handled right now.
    Running,
    /// With the encrypted answer.
    Answered(Vec<u8>),
}

pub async fn claim(tx: &mut Tx, request: &FormKey) -> db::Result<Claim> {
    let (hash, now) = (request.hash(), tx.now());
    let sql = "INSERT INTO form_answers (request_hash, expires_at) VALUES ($1, $3)
               ON CONFLICT (request_hash) DO UPDATE SET answer = NULL, expires_at = $3
               WHERE form_answers.expires_at <= $2";
    if execute!(tx, sql, &hash, now, now.plus(LONGEST_RUN))? == 1 {
        return Ok(Claim::First);
    }
    let found =
        fetch_optional!(tx, "SELECT answer FROM form_answers WHERE request_hash = $1", &hash)?;
    Ok(found.and_then(|(answer,)| answer).map_or(Claim::Running, Claim::Answered))
}

/// Keeps the answer, or gives up the claim if there is none to keep.
pub async fn finish(tx: &mut Tx, request: &FormKey, answer: Option<&Answer>) -> anyhow::Result<()> {
    let hash = request.hash();
    if let Some(answer) = answer {
        let (encrypted, expires_at) =
            (answer.encrypt(request)?, tx.now().plus(answer.seconds_to_keep()));
        let sql = "UPDATE form_answers SET answer = $2, expires_at = $3 WHERE request_hash = $1";
        execute!(tx, sql, &hash, &encrypted, expires_at)?;
    } else {
        execute!(tx, "DELETE FROM form_answers WHERE request_hash = $1 AND answer IS NULL", &hash)?;
    }
    tx.wake(request.topic());
    Ok(())
}

pub async fn remove_expired(tx: &mut Tx) -> db::Result<()> {
    let now = tx.now();
    execute!(tx, "DELETE FROM form_answers WHERE expires_at <= $1", now).map(drop)
}

/// The site can neither read an answer nor tell whose it is, so accounts have no part in this.
pub struct RepeatedForms;

#[async_trait]
impl Feature for RepeatedForms {
    async fn account_changed(&self, _: &mut Tx, _: PlayerId, _: AccountChange) -> db::Result<()> {
        Ok(())
    }

    async fn export(&self, _: &Db, _: PlayerId, _: &mut Export) -> db::Result<()> {
        Ok(())
    }

    /// The answers lead to reset links that a restore voids.
    async fn restore(&self, tx: &mut Tx, _: &mut Restore) -> db::Result<()> {
        execute!(tx, "DELETE FROM form_answers").map(drop)
    }

    fn audits(&self) -> &'static [Audit] {
        &[]
    }
}
