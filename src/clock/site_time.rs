//! The time that runs only while the site does.
//!
//! It is measured with the system's monotonic clock, so setting the date does not move it. Each
//! node stores it once a second, and a start goes on from the stored value.

use std::time::Duration;

/// How long the time runs on after it was last stored. A longer gap is downtime, such as a laptop
/// that sleeps or a database that is away.
const LONGEST_GAP: Duration = Duration::from_secs(3);

/// Seconds of site time. A site starts it at its date, from which it falls behind with each downtime.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, sqlx::Type)]
#[sqlx(transparent, no_pg_array)]
pub struct SiteTime(pub i64);

impl SiteTime {
    pub fn plus(self, seconds: i64) -> Self {
        Self(self.0.saturating_add(seconds))
    }
}

/// One node's site time. Each `now` is a reading of the monotonic clock.
#[derive(Clone, Copy, Default)]
pub(super) struct Stopwatch {
    confirmed: Duration,
    confirmed_at: Duration,
}

impl Stopwatch {
    pub fn start(stored_milliseconds: i64, now: Duration) -> Self {
        Self { confirmed: duration(stored_milliseconds), confirmed_at: now }
    }

    /// In milliseconds.
    pub fn read(&self, now: Duration) -> i64 {
        self.at(now).as_millis() as i64
    }

    pub fn confirm(&mut self, stored_milliseconds: i64, now: Duration) {
        let confirmed = self.at(now).max(duration(stored_milliseconds));
        *self = Self { confirmed, confirmed_at: now };
    }

    pub fn skip(&mut self, seconds: u32) {
        self.confirmed += Duration::from_secs(seconds.into());
    }

    fn at(&self, now: Duration) -> Duration {
        self.confirmed + now.saturating_sub(self.confirmed_at).min(LONGEST_GAP)
    }
}

fn duration(milliseconds: i64) -> Duration {
    Duration::from_millis(milliseconds.try_into().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stands_still_in_a_gap_and_follows_only_a_node_that_is_ahead() {
        let second = Duration::from_secs;
        let mut watch = Stopwatch::start(50_000, second(10));
        assert_eq!(watch.read(second(11)), 51_000);
        assert_eq!(watch.read(second(9000)), 53_000);
        watch.confirm(51_000, second(9000));
        assert_eq!(watch.read(second(9001)), 54_000);
        watch.confirm(70_000, second(9001));
        assert_eq!(watch.read(second(9002)), 71_000);
    }
}
