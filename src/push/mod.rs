//! Web Push: alerts that reach a player while the site is closed.
//!
//! A move does nothing for them. The [`sender`] reads what moves have stored, and remembers for
//! each device how far it has read.
//!
//! The encryption and the VAPID token are built here from the ciphers of aws-lc-rs, which TLS
//! already needs. The crates for Web Push would each add a second cryptography library.

mod alert;
mod device_name;
mod devices;
mod encryption;
mod endpoint;
mod lifecycle;
mod page;
mod preferences;
mod progress;
mod registration;
mod sender;
mod service;
mod vapid;

use axum::routing::{get, post};
pub use devices::move_device;
pub use lifecycle::Push;
pub use registration::{change_language, keep_device, keep_device_across_logins};
pub use sender::run;

use crate::web::Router;

pub fn router() -> Router {
    Router::new()
        .route("/service-worker.js", get(page::service_worker))
        .route("/accounts/alerts", get(page::show).post(page::save_preferences))
        .route("/accounts/alerts/devices", get(registration::status).post(registration::add))
        .route("/accounts/alerts/devices/{id}/remove", post(registration::remove))
        .route("/accounts/alerts/devices/{id}/test", post(page::send_test))
}
