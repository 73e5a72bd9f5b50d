//! Noting that a phone has reached the site, for the admin's checklist.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use axum::extract::Request;

use crate::{
    db::{Scope, Tx},
    site_settings,
    web::{App, Peer, SiteAddress, UserAgent},
};

/// A node stores one visit in this many seconds.
const PERIOD: u64 = 10;

#[derive(Default)]
pub struct PhoneVisits {
    /// In seconds since the start.
    next_at: AtomicU64,
}

impl PhoneVisits {
    pub fn note(&self, app: &App, request: &Request) {
        let now = app.clock.elapsed().as_secs();
        if now < self.next_at.load(Relaxed) {
            return;
        }
        let Some(origin) = origin_for_phone(app, request) else { return };
        self.next_at.store(now + PERIOD, Relaxed);
        let db = app.db.clone();
        app.tasks.spawn(async move {
            let work = async |tx: &mut Tx| site_settings::note_phone_visit(tx, &origin).await;
            // Nothing depends on it, and the next visit tries again.
            db.transaction(Scope::NO_PLAYER, work).await.ok();
        });
    }
}

/// The origin that the request came by, if it is from a phone or a tablet.
fn origin_for_phone(app: &App, request: &Request) -> Option<String> {
    let is_phone = UserAgent::of(request.headers()).is_phone();
    if !is_phone && !app.config.is_on_lan {
        return None;
    }
    let origin =
        SiteAddress::of(request.headers(), &app.config).seen_from_elsewhere(&app.config)?;
    // An iPad calls itself a Mac, so on a Wi-Fi any other device counts.
    let Peer(peer) = request.extensions().get()?;
    let is_this_machine = peer.is_loopback() || origin == app.config.lan_origin(*peer);
    (is_phone || !is_this_machine).then_some(origin)
}
