//! Getting in: sign-up, login, passwords, invitations and the social providers.

pub mod admission;
mod guesses;
mod login;
mod login_context;
pub mod names;
mod password;
pub mod queries;
mod recent_login;
pub mod resets;
mod signup;
pub mod social;

use axum::routing::{get, post};
pub use guesses::{Guess, forget_old_guesses, remember_device};
pub use login_context::{LoginContext, log_in};
pub use password::Password;
pub use recent_login::{is_recent_login, require_recent_login};

use crate::web::Router;

pub const SETTINGS: &str = "/accounts/settings";

pub fn router() -> Router {
    Router::new()
        .route("/accounts/signup", get(signup::show).post(signup::submit))
        .route("/accounts/login", get(login::show).post(login::submit))
        .route("/accounts/logout", post(login::logout))
        .merge(social::router())
}
