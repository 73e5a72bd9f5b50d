//! The one error type of all handlers.
//!
//! An error becomes a bare response that carries a [`Problem`]. The server's page layer then
//! draws it in the layout, so that handlers need not know the language or the viewer.

use askama::Template;
use axum::{
    Json,
    http::{StatusCode, header::RETRY_AFTER},
    response::{Html, IntoResponse, Redirect, Response},
};

use super::{message::Message, return_to::ReturnTo};
use crate::db;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Error {
    LoginRequired(ReturnTo),
    /// For a poll without a login, since a script cannot use the login page.
    Unauthorized,
    NotFound,
    Forbidden(Message),
    /// Bad input. Forms show it in place, through [`Error::show_on_form`].
    Invalid(Message),
    /// With the seconds to wait.
    TooMany(Message, u64),
    /// An expected failure with a page of its own.
    Explained(Box<Problem>),
    /// A passing outage. The cause goes only to the log.
    Unavailable(anyhow::Error),
    /// A bug. The cause goes only to the log.
    Internal(anyhow::Error),
}

/// What an error page says, and the link that it offers besides the one to the lobby.
#[derive(Clone, Debug)]
pub struct Problem {
    pub status: StatusCode,
    pub title: Message,
    pub detail: Message,
    pub recovery_link: Option<(Message, String)>,
}

impl Problem {
    pub fn new(status: StatusCode, title: Message, detail: Message) -> Self {
        Self { status, title, detail, recovery_link: None }
    }

    /// A request that the site will not take as it was sent.
    pub fn refused(status: StatusCode, detail: Message) -> Self {
        Self::new(status, Message::new("error-refused-title"), detail)
    }

    pub fn with_recovery_link(self, label: Message, href: impl Into<String>) -> Self {
        Self { recovery_link: Some((label, href.into())), ..self }
    }
}

impl Error {
    /// Shows bad input or a rate limit on the form that met it, so that what was typed is not
    /// lost. Any other error keeps its own page.
    pub fn show_on_form<T: Template>(self, page: impl FnOnce(Message) -> T) -> Result<Response> {
        let (status, retry_after, why) = match self {
            Self::Invalid(why) => (StatusCode::UNPROCESSABLE_ENTITY, None, why),
            Self::TooMany(why, wait) => {
                (StatusCode::TOO_MANY_REQUESTS, Some([(RETRY_AFTER, wait)]), why)
            }
            other => return Err(other),
        };
        Ok((status, retry_after, Html(page(why).render()?)).into_response())
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let mut retry_after = None;
        let problem = match self {
            Self::LoginRequired(next) => {
                return Redirect::to(&next.via("/accounts/login")).into_response();
            }
            Self::Unauthorized => {
                let body = serde_json::json!({ "error": "login_required" });
                return (StatusCode::UNAUTHORIZED, Json(body)).into_response();
            }
            Self::Explained(problem) => *problem,
            Self::NotFound => Problem::new(
                StatusCode::NOT_FOUND,
                Message::new("error-not-found-title"),
                Message::new("error-not-found"),
            ),
            Self::Forbidden(why) => {
                Problem::new(StatusCode::FORBIDDEN, Message::new("error-forbidden-title"), why)
            }
            Self::Invalid(why) => Problem::refused(StatusCode::UNPROCESSABLE_ENTITY, why),
            Self::TooMany(why, wait) => {
                retry_after = Some(wait);
                let title = Message::new("error-too-many-title");
                Problem::new(StatusCode::TOO_MANY_REQUESTS, title, why)
            }
            Self::Unavailable(cause) => {
                tracing::error!(cause = format!("{cause:#}"), "unavailable");
                retry_after = Some(5);
                Problem::new(
                    StatusCode::SERVICE_UNAVAILABLE,
                    Message::new("error-unavailable-title"),
                    Message::new("error-unavailable"),
                )
            }
            Self::Internal(cause) => {
                tracing::error!(cause = format!("{cause:#}"), "request failed");
                Problem::new(
                    StatusCode::INTERNAL_SERVER_ERROR,
                    Message::new("error-internal-title"),
                    Message::new("error-internal"),
                )
            }
        };
        let retry_after = retry_after.map(|seconds| [(RETRY_AFTER, seconds)]);
        (problem.status, retry_after, axum::Extension(problem), ()).into_response()
    }
}

impl From<Message> for Error {
    fn from(why: Message) -> Self {
        Self::Invalid(why)
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::Explained(Box::new(problem))
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        if db::is_outage(&error) {
            Self::Unavailable(error.into())
        } else {
            Self::Internal(error.into())
        }
    }
}

impl From<tower_sessions::session::Error> for Error {
    fn from(error: tower_sessions::session::Error) -> Self {
        Self::Unavailable(error.into())
    }
}

impl From<askama::Error> for Error {
    fn from(error: askama::Error) -> Self {
        Self::Internal(error.into())
    }
}

impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        Self::Internal(error)
    }
}
