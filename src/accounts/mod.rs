//! Getting in: sign-up, login, passwords, invitations and the social providers.

pub mod admission;
mod entry;
mod freshness;
mod guesses;
mod login;
pub mod names;
mod password;
pub mod queries;
pub mod resets;
mod signup;
pub mod social;

use axum::routing::{get, post};
pub use entry::{Entry, enter};
pub use freshness::{is_fresh_login, require_fresh_login};
pub use guesses::{Guess, forget_old_guesses, remember_device};
pub use password::Password;

use crate::web::Router;

pub const SETTINGS: &str = "/accounts/settings";

pub fn router() -> Router {
    Router::new()
        .route("/accounts/signup", get(signup::show).post(signup::submit))
        .route("/accounts/login", get(login::show).post(login::submit))
        .route("/accounts/logout", post(login::logout))
        .merge(social::router())
}
