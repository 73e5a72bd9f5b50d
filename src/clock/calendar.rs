//! The days and weeks that times fall on in the site's time zone.

use jiff::{
    civil::{Date, DateTime},
    tz::TimeZone,
};

use super::{DAY, Time};

/// A calendar day, counted from 1970-01-01.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, sqlx::Type)]
#[sqlx(transparent, no_pg_array)]
pub struct Day(pub i64);

impl Day {
    pub fn plus(self, days: i64) -> Self {
        Self(self.0 + days)
    }

    /// The Monday that starts this day's week.
    pub fn monday(self) -> Self {
        // Day 0 was a Thursday.
        self.plus(-(self.0 + 3).rem_euclid(7))
    }

    pub fn date(self) -> Date {
        TimeZone::UTC.to_datetime(Time(self.0.saturating_mul(DAY)).timestamp()).date()
    }
}

/// As ISO 8601, for file names. Pages use the form of their language.
impl std::fmt::Display for Day {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.date().fmt(f)
    }
}

/// The site's time zone. The zone data is compiled in, so a bare container has it too.
#[derive(Clone, Debug)]
pub struct Calendar(TimeZone);

impl Calendar {
    pub fn named(zone: &str) -> Option<Self> {
        TimeZone::get(zone).ok().map(Self)
    }

    pub fn day(&self, time: Time) -> Day {
        Day(self.local_seconds(time).div_euclid(DAY))
    }

    /// What the wall clock reads.
    pub fn local(&self, time: Time) -> DateTime {
        self.0.to_datetime(time.timestamp())
    }

    /// When the wall clock reads this.
    pub fn time(&self, local: DateTime) -> Option<Time> {
        self.0.to_timestamp(local).ok().map(|timestamp| Time(timestamp.as_second()))
    }

    fn local_seconds(&self, time: Time) -> i64 {
        time.plus(self.0.to_offset(time.timestamp()).seconds().into()).0
    }
}

#[cfg(test)]
mod tests {
    use jiff::Timestamp;

    use super::*;

    #[test]
    fn days_and_weeks_follow_the_time_zone() {
        let cases = [
            ("Asia/Seoul", "2026-12-31T15:30:00Z", "2027-01-01 00:30", "2026-12-28"),
            ("UTC", "2026-12-31T15:30:00Z", "2026-12-31 15:30", "2026-12-28"),
            ("Asia/Seoul", "2027-01-03T14:59:59Z", "2027-01-03 23:59", "2026-12-28"),
            ("Asia/Seoul", "2027-01-03T15:00:00Z", "2027-01-04 00:00", "2027-01-04"),
            ("America/New_York", "2026-07-06T03:30:00Z", "2026-07-05 23:30", "2026-06-29"),
        ];
        for (zone, moment, shown, monday) in cases {
            let calendar = Calendar::named(zone).unwrap();
            let time = Time(moment.parse::<Timestamp>().unwrap().as_second());
            assert_eq!(calendar.local(time).strftime("%F %R").to_string(), shown);
            assert!(shown.starts_with(&calendar.day(time).to_string()));
            assert_eq!(calendar.day(time).monday().to_string(), monday);
        }
    }
}
