//! When the authority may be asked again. Let's Encrypt allows five failed checks in an hour.

use serde::{Deserialize, Serialize};

use crate::clock::{HOUR, MINUTE, Time};

/// A restart often follows a fix, so it shortens a long pause to this.
const PAUSE_AFTER_RESTART: i64 = 20 * MINUTE;

/// The orders since the last good certificate. They are stored, so that a site in a crash loop
/// pauses too. Times are seconds since the Unix epoch.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Attempts {
    count: u32,
    last: i64,
    /// The authority has asked not to be called before this time.
    retry_after: i64,
}

impl Attempts {
    pub fn add(&mut self, now: Time) {
        *self = Self { count: self.count.saturating_add(1), last: now.0, retry_after: 0 };
    }

    pub fn hold_until(&mut self, time: Time) {
        self.retry_after = time.0;
    }

    pub fn next(&self) -> Time {
        Time(self.last).plus(self.pause()).max(Time(self.retry_after))
    }

    /// The last attempt lies in the future if the system's clock has been set back.
    pub fn next_after_restart(&self, now: Time) -> Time {
        let pause = self.pause().min(PAUSE_AFTER_RESTART);
        Time(self.last).min(now).plus(pause).max(Time(self.retry_after))
    }

    fn pause(&self) -> i64 {
        match self.count {
            0 => 0,
            1 => MINUTE,
            2 => 5 * MINUTE,
            3 => 15 * MINUTE,
            4..10 => HOUR,
            _ => 6 * HOUR,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_hour_has_more_than_five_attempts_however_often_the_site_restarts() {
        for restarts in [false, true] {
            let (mut attempts, mut now, mut times) = (Attempts::default(), Time(0), Vec::new());
            for _ in 0..50 {
                times.push(now.0);
                attempts.add(now);
                now = if restarts { attempts.next_after_restart(now) } else { attempts.next() };
            }
            assert!(times.windows(6).all(|six| six[5] - six[0] > HOUR), "{times:?}");
        }
    }

    #[test]
    fn a_restart_shortens_our_own_pause_and_never_the_authoritys() {
        let mut attempts = Attempts { count: 12, last: 0, retry_after: 0 };
        assert_eq!(attempts.next(), Time(6 * HOUR));
        assert_eq!(attempts.next_after_restart(Time(1)), Time(20 * MINUTE));
        attempts.hold_until(Time(30 * HOUR));
        assert_eq!([attempts.next(), attempts.next_after_restart(Time(1))], [Time(30 * HOUR); 2]);
    }
}
