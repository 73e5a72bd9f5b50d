//! The two kinds of time.
//!
//! [`Time`] is the date and time, and says when something happened. [`SiteTime`] runs only while
//! the site does, and every deadline of a player is set in it.

mod calendar;
mod site_time;

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

pub use calendar::{Calendar, Day};
use jiff::Timestamp;
pub use site_time::SiteTime;
use site_time::Stopwatch;
use tokio::{sync::watch, time::Instant};

pub const MINUTE: i64 = 60;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

/// A smaller correction of the system's clock is no jump.
const JUMP_MILLISECONDS: u64 = 60_000;
/// A machine that starts with a wrong date has usually had it corrected after this long.
const SETTLING_TIME: Duration = Duration::from_secs(10 * 60);

/// The only source of the current time. It follows the system's clocks unless a test moves it.
#[derive(Clone)]
pub struct Clock {
    pub calendar: Calendar,
    started: Instant,
    offset: Arc<watch::Sender<Offset>>,
    site_time: Arc<Mutex<Stopwatch>>,
    last_jump: Arc<Mutex<Jump>>,
}

/// How far a test has moved the clock.
#[derive(Clone, Copy, Default)]
struct Offset {
    elapsed: Duration,
    wall_seconds: i64,
}

/// The elapsed time at which the date was last seen to jump, and the date's lead over it since.
#[derive(Clone, Copy, Default)]
struct Jump {
    seen_at: Duration,
    lead_milliseconds: i64,
}

impl Clock {
    pub fn new(calendar: Calendar) -> Self {
        Self {
            calendar,
            started: Instant::now(),
            offset: Arc::default(),
            site_time: Arc::default(),
            last_jump: Arc::default(),
        }
    }

    /// The date and time. It can jump either way when the system's clock is corrected.
    pub fn now(&self) -> Time {
        Time(self.now_in_milliseconds().div_euclid(1000))
    }

    #[expect(clippy::disallowed_methods, reason = "this is the one place that asks the system")]
    fn now_in_milliseconds(&self) -> i64 {
        Timestamp::now().as_millisecond() + self.offset.borrow().wall_seconds * 1000
    }

    pub fn today(&self) -> Day {
        self.calendar.day(self.now())
    }

    /// Whether the date has run for a while without a jump. Until then, nothing is erased for its age.
    pub fn is_settled(&self) -> bool {
        let (elapsed, mut jump) = (self.elapsed(), lock(&self.last_jump));
        let lead_milliseconds = self.now_in_milliseconds() - elapsed.as_millis() as i64;
        if lead_milliseconds.abs_diff(jump.lead_milliseconds) > JUMP_MILLISECONDS {
            *jump = Jump { seen_at: elapsed, lead_milliseconds };
        }
        elapsed >= jump.seen_at + SETTLING_TIME
    }

    pub fn site_now(&self) -> SiteTime {
        SiteTime(self.site_milliseconds().div_euclid(1000))
    }

    pub fn site_milliseconds(&self) -> i64 {
        lock(&self.site_time).read(self.started.elapsed())
    }

    /// Starts the site time from the value that the database holds, or a new site's from the date.
    pub fn start_site_time(&self, stored_milliseconds: i64) {
        let start =
            if stored_milliseconds == 0 { self.now_in_milliseconds() } else { stored_milliseconds };
        *lock(&self.site_time) = Stopwatch::start(start, self.started.elapsed());
    }

    /// Lets the site time run on, now that the database has taken a write. Another node may have
    /// stored a later value, which this one takes over.
    pub fn confirm_site_time(&self, stored_milliseconds: i64) {
        lock(&self.site_time).confirm(stored_milliseconds, self.started.elapsed());
    }

    /// When a deadline comes, if the site runs until then.
    pub fn time_of(&self, deadline: SiteTime) -> Time {
        let lead_milliseconds = self.now_in_milliseconds() - self.site_milliseconds();
        Time(deadline.0).plus((lead_milliseconds + 500).div_euclid(1000))
    }

    /// The time since the clock was made. It never goes back, so pauses are measured with it.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed() + self.offset.borrow().elapsed
    }

    /// Waits until [`Self::elapsed`] has reached `deadline`.
    pub async fn sleep_until(&self, deadline: Duration) {
        let mut moved = self.offset.subscribe();
        while let Some(left) = deadline.checked_sub(self.elapsed()) {
            tokio::time::timeout(left, moved.changed()).await.ok();
        }
    }

    /// For tests: lets this many seconds pass at once.
    pub fn advance(&self, seconds: u32) {
        lock(&self.site_time).skip(seconds);
        self.offset.send_modify(|offset| {
            offset.elapsed += Duration::from_secs(seconds.into());
            offset.wall_seconds += i64::from(seconds);
        });
    }

    /// For tests: sets the date and time as an operator would, while no time passes.
    pub fn set(&self, time: Time) {
        let step = time.0 - self.now().0;
        self.offset.send_modify(|offset| offset.wall_seconds += step);
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Seconds since the Unix epoch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, sqlx::Type)]
#[sqlx(transparent, no_pg_array)]
pub struct Time(pub i64);

impl Time {
    pub fn plus(self, seconds: i64) -> Self {
        Self(self.0.saturating_add(seconds))
    }

    pub fn timestamp(self) -> Timestamp {
        Timestamp::from_second(self.0).unwrap_or_default()
    }
}

/// As RFC 3339.
impl serde::Serialize for Time {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.timestamp())
    }
}
