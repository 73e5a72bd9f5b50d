//! Rate limits, counted on each node. All are well above what a class of 100 brings.

use std::{hash::Hash, num::NonZeroU32};

use governor::{DefaultKeyedRateLimiter, Quota, clock::Clock};
use tokio::sync::Semaphore;

use super::{
    address::ClientAddress,
    error::{Error, Result},
    message::Message,
};
use crate::player::PlayerId;

const OPEN_POLLS: usize = 15_000;

pub struct Limits {
    pub signups: Rate<ClientAddress>,
    pub logins: Rate<ClientAddress>,
    pub attacks: Rate<PlayerId>,
    /// Every form that takes a login, so that no one can keep the writer to themselves.
    pub writes: Rate<PlayerId>,
    pub exports: Rate<PlayerId>,
    pub(super) polls: Semaphore,
}

impl Limits {
    pub fn new(on: bool) -> Self {
        Self {
            signups: Rate::new(on, Quota::per_hour(count(300))),
            logins: Rate::new(on, Quota::per_minute(count(120)).allow_burst(count(600))),
            attacks: Rate::new(on, Quota::per_minute(count(60)).allow_burst(count(120))),
            writes: Rate::new(on, Quota::per_second(count(10)).allow_burst(count(600))),
            exports: Rate::new(on, Quota::per_hour(count(30))),
            polls: Semaphore::new(OPEN_POLLS),
        }
    }

    pub fn open_polls(&self) -> usize {
        OPEN_POLLS - self.polls.available_permits()
    }

    /// Frees the memory of those whose allowance is full again.
    pub fn forget_idle(&self) {
        self.signups.forget_idle();
        self.logins.forget_idle();
        self.attacks.forget_idle();
        self.writes.forget_idle();
        self.exports.forget_idle();
    }
}

/// An allowance for each key, or none at all when limits are off.
pub struct Rate<K: Hash + Eq + Clone>(Option<DefaultKeyedRateLimiter<K>>);

impl<K: Hash + Eq + Clone> Rate<K> {
    fn new(on: bool, quota: Quota) -> Self {
        Self(on.then(|| DefaultKeyedRateLimiter::keyed(quota)))
    }

    /// Takes one from the key's allowance.
    pub fn spend(&self, key: &K) -> Result<()> {
        let Some(limiter) = &self.0 else { return Ok(()) };
        limiter.check_key(key).map_err(|refusal| {
            let wait = refusal.wait_time_from(limiter.clock().now()).as_secs() + 1;
            Error::TooMany(Message::new("error-too-many").with("count", wait), wait)
        })
    }

    fn forget_idle(&self) {
        if let Some(limiter) = &self.0 {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

fn count(number: u32) -> NonZeroU32 {
    NonZeroU32::new(number).unwrap_or(NonZeroU32::MIN)
}
