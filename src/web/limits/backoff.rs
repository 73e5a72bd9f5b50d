//! A pause that grows with each attempt in a row.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use crate::clock::Clock;

const FREE_ATTEMPTS: u32 = 5;
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const REMEMBERED_FOR: Duration = Duration::from_secs(3600);

pub struct Backoff<K> {
    clock: Clock,
    attempts: Mutex<HashMap<K, Attempts>>,
}

#[derive(Clone, Copy, Default)]
struct Attempts {
    count: u32,
    /// The clock's elapsed time at which the next is allowed.
    next_at: Duration,
}

impl Attempts {
    /// Counts an attempt, or returns the seconds until one is allowed.
    fn add(&mut self, now: Duration) -> Result<(), u64> {
        if now < self.next_at {
            return Err((self.next_at - now).as_secs_f64().ceil() as u64);
        }
        self.count = self.count.saturating_add(1);
        let pause = self.count.checked_sub(FREE_ATTEMPTS).map_or(0, |over| 4 << over.min(4));
        self.next_at = now + LONGEST_PAUSE.min(Duration::from_secs(pause));
        Ok(())
    }
}

impl<K: Hash + Eq + Clone> Backoff<K> {
    pub(super) fn new(clock: &Clock) -> Self {
        Self { clock: clock.clone(), attempts: Mutex::default() }
    }

    /// Counts an attempt, unless the key must wait or `also_allowed` refuses it. `too_soon` makes
    /// the error from the seconds to wait. A refused attempt is not counted.
    pub fn attempt<E>(
        &self,
        key: &K,
        too_soon: impl FnOnce(u64) -> E,
        also_allowed: impl FnOnce() -> Result<(), E>,
    ) -> Result<(), E> {
        let mut all = self.lock();
        let mut attempts = all.get(key).copied().unwrap_or_default();
        attempts.add(self.clock.elapsed()).map_err(too_soon)?;
        also_allowed()?;
        all.insert(key.clone(), attempts);
        Ok(())
    }

    pub fn reset(&self, key: &K) {
        self.lock().remove(key);
    }

    pub(super) fn forget_idle(&self) {
        let now = self.clock.elapsed();
        self.lock().retain(|_, attempts| attempts.next_at + REMEMBERED_FOR > now);
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<K, Attempts>> {
        self.attempts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pause_doubles_up_to_a_minute() {
        let mut attempts = Attempts::default();
        let pauses: Vec<u64> = (0..10)
            .map(|_| {
                let now = attempts.next_at;
                attempts.add(now).unwrap();
                (attempts.next_at - now).as_secs()
            })
            .collect();
        assert_eq!(pauses, [0, 0, 0, 0, 4, 8, 16, 32, 60, 60]);
        assert_eq!(attempts.add(attempts.next_at - Duration::from_secs(7)), Err(7));
    }
}
