//! Getting in: sign-up, login, passwords and invitations.

pub mod admission;
mod entry;
mod guesses;
mod login;
mod names;
mod password;
pub mod queries;
mod signup;

use axum::routing::{get, post};
pub use guesses::forget_old as forget_old_guesses;
pub use password::Password;

use crate::web::Router;

pub fn router() -> Router {
    Router::new()
        .route("/accounts/signup", get(signup::show).post(signup::submit))
        .route("/accounts/login", get(login::show).post(login::submit))
        .route("/accounts/logout", post(login::logout))
}
