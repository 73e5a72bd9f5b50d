//! A limit on how often each player or address may do something.

use std::{hash::Hash, time::Duration};

use governor::{Quota, RateLimiter, middleware::NoOpMiddleware, state::keyed::DashMapStateStore};

use crate::{
    clock::Clock,
    web::{Error, Message, Result},
};

type Limiter<K> = RateLimiter<K, DashMapStateStore<K>, Clock, NoOpMiddleware<Duration>>;

pub struct RateLimit<K: Hash + Eq + Clone>(Option<Limiter<K>>);

impl<K: Hash + Eq + Clone> RateLimit<K> {
    /// Without a quota, it allows everything.
    pub(super) fn new(quota: Option<Quota>, clock: &Clock) -> Self {
        Self(quota.map(|quota| RateLimiter::dashmap_with_clock(quota, clock.clone())))
    }

    /// Counts one request of this key, and refuses it if the key is past the limit.
    pub fn check(&self, key: &K) -> Result<()> {
        let Some(limiter) = &self.0 else { return Ok(()) };
        limiter.check_key(key).map_err(|refusal| {
            let wait = refusal.wait_time_from(limiter.clock().elapsed()).as_secs() + 1;
            Error::TooMany(Message::new("error-too-many").with("count", wait), wait)
        })
    }

    pub(super) fn forget_idle(&self) {
        if let Some(limiter) = &self.0 {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

impl governor::clock::Clock for Clock {
    type Instant = Duration;

    fn now(&self) -> Duration {
        self.elapsed()
    }
}
