//! A limit on wrong guesses, which right ones do not use up.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use governor::Quota;

use super::rate::RateLimit;
use crate::{
    clock::Clock,
    web::{Error, Message, Result},
};

pub struct FailureLimit<K: Hash + Eq + Clone> {
    failures: RateLimit<K>,
    clock: Clock,
    /// The clock's elapsed time until which each key that is past the limit must wait.
    barred_until: Mutex<HashMap<K, Duration>>,
}

impl<K: Hash + Eq + Clone> FailureLimit<K> {
    pub(super) fn new(quota: Option<Quota>, clock: &Clock) -> Self {
        let failures = RateLimit::new(quota, clock);
        Self { failures, clock: clock.clone(), barred_until: Mutex::default() }
    }

    /// Refuses any guess while the key is past the limit, or the answer would still tell the right one.
    /// `why` gets the seconds to wait as its `count`.
    pub fn check(&self, key: &K, why: Message) -> Result<()> {
        let left = self.lock().get(key).and_then(|until| until.checked_sub(self.clock.elapsed()));
        let Some(wait) = left.map(|left| left.as_secs() + 1) else { return Ok(()) };
        Err(Error::TooMany(why.with("count", wait), wait))
    }

    pub fn count(&self, key: &K) {
        if let Err(Error::TooMany(_, wait)) = self.failures.check(key) {
            self.lock().insert(key.clone(), self.clock.elapsed() + Duration::from_secs(wait));
        }
    }

    pub(super) fn forget_idle(&self) {
        self.failures.forget_idle();
        let now = self.clock.elapsed();
        self.lock().retain(|_, until| *until > now);
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<K, Duration>> {
        self.barred_until.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
