//! Getting the first certificate, and each later one in good time.

use std::{sync::Arc, time::Duration};

use anyhow::Result;

use super::{
    advice,
    attempts::Attempts,
    authority::Authority,
    certificate::{Certificate, Certificates},
    store::Store,
};
use crate::{
    clock::{Clock, MINUTE, Time},
    config::Https,
};

/// A sleep does not notice that the machine was suspended or its clock set, so it is kept short.
const LONGEST_SLEEP: i64 = 10 * MINUTE;

pub struct Renewal {
    domain: String,
    authority: Authority,
    store: Store,
    attempts: Attempts,
    certificates: Arc<Certificates>,
}

impl Renewal {
    pub fn new(settings: &Https, certificates: Arc<Certificates>) -> Result<Self> {
        let authority = Authority::new(settings)?;
        let store = Store::open(settings)?;
        if let Some(certificate) = store.certificate() {
            certificates.install(certificate);
        }
        let (domain, attempts) = (settings.domain.clone(), store.attempts());
        Ok(Self { domain, authority, store, attempts, certificates })
    }

    pub async fn run(mut self, clock: Clock) {
        let mut next = self.not_before_due(self.attempts.next_after_restart(clock.now()));
        if let Some(expiry) = self.certificates.expiry() {
            let (expires, renews) = (show(expiry), show(next.max(clock.now())));
            tracing::info!(expires, renews, "using the stored certificate for {}", self.domain);
        } else if next > clock.now() {
            tracing::warn!(
                next_try = show(next),
                "{} has no certificate. The last try failed, and the site waits so as to stay \
                 within the authority's rate limit",
                self.domain
            );
        }
        loop {
            wait_until(&clock, next).await;
            tracing::info!("asking for a certificate for {}", self.domain);
            let outcome = self.renew(&clock).await;
            self.certificates.end_challenge();
            if let Err(error) = outcome {
                self.report(&clock, &error);
            }
            next = self.not_before_due(self.attempts.next());
        }
    }

    fn not_before_due(&self, time: Time) -> Time {
        self.certificates.renewal_time().map_or(time, |due| due.max(time))
    }

    async fn renew(&mut self, clock: &Clock) -> Result<()> {
        // This comes first, so that nothing is ordered while the disk could not keep it.
        self.attempts.add(clock.now());
        self.store.save_attempts(&self.attempts)?;

        let pem = self.authority.order(&self.domain, &self.store, &self.certificates).await?;
        let certificate = Certificate::from_pem(pem.as_bytes())?;
        let (expires, renewal_time) = (certificate.expires, certificate.renewal_time());
        // A certificate that is due at once means a wrong clock, and must not cause a flood.
        if renewal_time > clock.now() {
            self.attempts = Attempts::default();
        }
        let saved = self.store.save_certificate(&pem);
        if let Err(error) = saved.and_then(|()| self.store.save_attempts(&self.attempts)) {
            tracing::error!(%error, "cannot store the certificate, so a restart will lose it");
        }
        self.certificates.install(certificate);
        let (expires, renews) = (show(expires), show(renewal_time));
        tracing::info!(expires, renews, "got a certificate for {}", self.domain);
        Ok(())
    }

    fn report(&mut self, clock: &Clock, error: &anyhow::Error) {
        if let Some(time) = self.authority.retry_after(clock.now()) {
            self.attempts.hold_until(time);
            // If the disk is at fault, the next attempt says so.
            self.store.save_attempts(&self.attempts).ok();
        }
        tracing::error!(
            cause = format!("{error:#}"),
            next_try = show(self.attempts.next().max(clock.now())),
            old_one_expires = self.certificates.expiry().map(show),
            "cannot get a certificate for {}. {}",
            self.domain,
            advice::for_error(error)
        );
    }
}

async fn wait_until(clock: &Clock, time: Time) {
    loop {
        let (elapsed, left) = (clock.elapsed(), time.0.saturating_sub(clock.now().0));
        if left <= 0 {
            return;
        }
        let sleep = Duration::from_secs(left.min(LONGEST_SLEEP).unsigned_abs());
        clock.sleep_until(elapsed + sleep).await;
    }
}

/// In UTC, as the log's own times are.
fn show(time: Time) -> String {
    time.timestamp().to_string()
}
