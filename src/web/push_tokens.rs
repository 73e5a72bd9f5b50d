//! The signed tokens that this node has shown to push services, kept for use again.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
};

use crate::clock::{HOUR, Time};

/// Apple asks that a token be replaced at most once an hour.
const REUSE: i64 = 2 * HOUR;

/// Each token with the time when it was made, by a key that names all that it was made from.
#[derive(Default)]
pub struct PushTokens(Mutex<HashMap<String, (Time, String)>>);

impl PushTokens {
    pub fn get_or_make(
        &self,
        key: String,
        now: Time,
        make: impl FnOnce() -> anyhow::Result<String>,
    ) -> anyhow::Result<String> {
        // The clock may have been set back since.
        let is_fresh = |made_at: &Time| now.0.abs_diff(made_at.0) < REUSE.unsigned_abs();
        let mut tokens = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, token)) = tokens.get(&key).filter(|(made_at, _)| is_fresh(made_at)) {
            return Ok(token.clone());
        }
        tokens.retain(|_, (made_at, _)| is_fresh(made_at));
        let token = make()?;
        tokens.insert(key, (now, token.clone()));
        Ok(token)
    }
}
