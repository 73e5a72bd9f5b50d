//! Every limiter of the site. Each node counts by itself, and every limit leaves room for a class
//! of 100 behind one address. `docs/security.md` lists them for operators.

mod backoff;
mod failures;
mod pool;
mod rate;
mod work_queue;

use std::{num::NonZeroU32, thread};

use backoff::Backoff;
use failures::FailureLimit;
use governor::Quota;
pub use pool::{Place, Pool, counted_for_sender};
use rate::RateLimit;
use tokio::sync::Semaphore;
use work_queue::WorkQueue;

use super::address::ClientAddress;
use crate::{clock::Clock, player::PlayerId};

const OPEN_POLLS: usize = 15_000;
const CROWD_POLL_READS: usize = 6;

/// The account whose password is being guessed.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum GuessedAccount {
    Existing(PlayerId),
    /// The key of a name that nobody has. It slows down alike, so as not to give that away.
    Unknown(String),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Guesser {
    /// A browser that has logged in to the account before, by its random id.
    KnownBrowser(String),
    Stranger(ClientAddress),
}

pub struct Limits {
    pub signups: RateLimit<ClientAddress>,
    pub logins: RateLimit<ClientAddress>,
    /// Enough for a full tournament behind one address.
    pub joins: RateLimit<ClientAddress>,
    pub wrong_codes: FailureLimit<ClientAddress>,
    /// Enough for a school whose pupils all mistype at once.
    pub wrong_slips: FailureLimit<ClientAddress>,
    pub challenges: RateLimit<PlayerId>,
    /// Every form that takes a login, so that one player cannot crowd out the others' writes.
    pub forms: RateLimit<PlayerId>,
    /// How many forms the site remembers, in case they are sent twice. Past it, forms still work.
    pub remembered_forms: RateLimit<ClientAddress>,
    pub reactions: RateLimit<PlayerId>,
    pub exports: RateLimit<PlayerId>,
    pub test_alerts: RateLimit<PlayerId>,
    pub wrong_passwords: Backoff<(GuessedAccount, Guesser)>,
    /// Those of all strangers together. Its rate is above what `wrong_passwords` leaves one address.
    pub wrong_passwords_of_strangers: FailureLimit<GuessedAccount>,
    /// Each hash takes 19 MiB.
    pub password_hashes: WorkQueue,
    /// Long calculations for a page, which must not take every core from the others.
    pub calculations: WorkQueue,
    pub polls: Pool,
    /// A tournament wakes all of its polls at once, and only a few of them read at a time.
    pub crowd_poll_reads: Semaphore,
    /// A download of the site takes twice its size on disk, so one is prepared at a time.
    pub site_copies: Semaphore,
}

impl Limits {
    /// With `rate_limits` off, only the limits that protect memory and cores remain.
    pub fn new(rate_limits: bool, clock: &Clock) -> Self {
        let count = |number| NonZeroU32::new(number).unwrap_or(NonZeroU32::MIN);
        let quota = |per_period: fn(NonZeroU32) -> Quota, rate, burst| {
            rate_limits.then(|| per_period(count(rate)).allow_burst(count(burst)))
        };
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Self {
            signups: RateLimit::new(quota(Quota::per_hour, 300, 300), clock),
            logins: RateLimit::new(quota(Quota::per_minute, 120, 600), clock),
            joins: RateLimit::new(quota(Quota::per_hour, 1500, 1500), clock),
            wrong_codes: FailureLimit::new(quota(Quota::per_minute, 10, 300), clock),
            wrong_slips: FailureLimit::new(quota(Quota::per_minute, 60, 600), clock),
            challenges: RateLimit::new(quota(Quota::per_minute, 60, 120), clock),
            forms: RateLimit::new(quota(Quota::per_second, 10, 600), clock),
            remembered_forms: RateLimit::new(quota(Quota::per_second, 100, 3000), clock),
            reactions: RateLimit::new(quota(Quota::per_minute, 30, 5), clock),
            exports: RateLimit::new(quota(Quota::per_hour, 30, 30), clock),
            test_alerts: RateLimit::new(quota(Quota::per_minute, 1, 10), clock),
            wrong_passwords: Backoff::new(clock),
            wrong_passwords_of_strangers: FailureLimit::new(quota(Quota::per_minute, 2, 20), clock),
            password_hashes: WorkQueue::new(cores.min(4), 512),
            calculations: WorkQueue::new(2, 256),
            polls: Pool::new(OPEN_POLLS),
            crowd_poll_reads: Semaphore::new(CROWD_POLL_READS),
            site_copies: Semaphore::new(1),
        }
    }

    pub fn open_polls(&self) -> usize {
        OPEN_POLLS - self.polls.free()
    }

    /// Frees the memory of those who are no longer limited.
    pub fn forget_idle(&self) {
        self.signups.forget_idle();
        self.logins.forget_idle();
        self.joins.forget_idle();
        self.wrong_codes.forget_idle();
        self.wrong_slips.forget_idle();
        self.challenges.forget_idle();
        self.forms.forget_idle();
        self.remembered_forms.forget_idle();
        self.reactions.forget_idle();
        self.exports.forget_idle();
        self.test_alerts.forget_idle();
        self.wrong_passwords.forget_idle();
        self.wrong_passwords_of_strangers.forget_idle();
    }
}
