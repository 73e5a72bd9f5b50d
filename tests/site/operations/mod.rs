//! What the operator does, with real processes.

mod backups;
mod commands;
mod nodes;
mod serving;
mod settings;

use crate::support::Site;

/// A running site on SQLite, whichever database the other tests use.
pub async fn on_sqlite() -> Site {
    let mut site = Site::on(None, &[("RATE_LIMITS", "off")]);
    site.run().await;
    site
}
