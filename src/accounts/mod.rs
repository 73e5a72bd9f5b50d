//! Accounts: players and their names, sign-up, logins, passwords, social providers and admins.

pub mod access;
pub mod admins;
pub mod admission;
pub mod guests;
pub mod invitations;
mod lifecycle;
mod login;
pub mod logins;
mod logout;
pub mod name_index;
pub mod names;
mod passwords;
mod proof;
pub mod pupils;
pub mod queries;
mod restore;
mod signup;
pub mod social;

pub use admins::{Admin, admin_log};
use axum::routing::{get, post};
pub use lifecycle::Accounts;
pub use logins::{
    context::{LoginContext, Remembered},
    log_in,
    recent::{is_recent_login, require_recent_login},
    require_active,
};
pub use passwords::{Password, guesses::Guess, resets};
pub use proof::Proof;
pub use restore::is_same_site;

use crate::web::Router;

pub const SETTINGS: &str = "/accounts/settings";
const LOGIN: &str = "/accounts/login";
/// Where a logged-in player proves who they are.
const LOGIN_AGAIN: &str = "/accounts/login?again=1";
pub const LOGOUT_ROUTES: [&str; 2] = ["/accounts/logout", "/accounts/logout-everywhere"];

pub fn router() -> Router {
    Router::new()
        .route("/accounts/signup", get(signup::show).post(signup::submit))
        .route("/accounts/login", get(login::show).post(login::submit))
        .route("/accounts/logout", post(logout::here))
        .route("/accounts/logout-everywhere", post(logout::everywhere))
        .merge(social::router())
}
