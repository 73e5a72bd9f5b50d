//! Accounts: sign-up, logins, passwords, invitations, social providers, admins and their log,
//! and the settings that they choose for the site.

pub mod admin_log;
pub mod admins;
pub mod admission;
mod flows;
mod guesses;
pub mod guests;
pub mod invitations;
mod known_browser;
mod lifecycle;
mod login;
mod login_context;
mod login_store;
pub mod logins;
mod logout;
mod name_index;
pub mod names;
pub mod organiser;
mod password;
pub mod queries;
mod recent_login;
pub mod resets;
mod restore;
pub mod sent_forms;
pub mod setup_links;
mod signup;
pub mod site_settings;
pub mod social;

pub use admins::Admin;
use axum::routing::{get, post};
pub use guesses::Guess;
pub use lifecycle::Accounts;
pub use login_context::{LoginContext, Remembered};
pub use logins::{log_in, require_active};
pub use password::Password;
pub use recent_login::{is_recent_login, require_recent_login};
pub use restore::is_same_site;

use crate::{
    db::{self, Tx},
    web::Router,
};

pub const SETTINGS: &str = "/accounts/settings";

pub const LOGOUT_ROUTES: [&str; 2] = ["/accounts/logout", "/accounts/logout-everywhere"];

pub fn router() -> Router {
    Router::new()
        .route("/accounts/signup", get(signup::show).post(signup::submit))
        .route("/accounts/login", get(login::show).post(login::submit))
        .route("/accounts/logout", post(logout::here))
        .route("/accounts/logout-everywhere", post(logout::everywhere))
        .merge(social::router())
}

/// Removes the logins, the sent forms and the flows whose time is up.
pub async fn remove_expired(tx: &mut Tx) -> db::Result<()> {
    login_store::remove_expired(tx).await?;
    sent_forms::remove_expired(tx).await?;
    // A flow ends by the date.
    if tx.clock().is_settled() {
        flows::remove_expired(tx).await?;
    }
    Ok(())
}
