//! A message that survives one redirect. It travels as a key in a cookie, so it costs no write.

use axum::{
    Extension,
    http::{header::CONTENT_TYPE, request::Parts},
    response::{IntoResponse, Redirect, Response},
};
use tower_cookies::Cookies;

use super::{app::App, language::Language, message};
use crate::clock::MINUTE;

pub const COOKIE: &str = "notice";

#[derive(Clone)]
pub struct Notice(pub String);

/// A 303 to `path`, where the message `key` shows once. Its key starts with `notice-`.
pub fn redirect(path: &str, key: &str) -> Response {
    (Extension(Notice(key.into())), Redirect::to(path)).into_response()
}

/// Stores the response's notice, or forgets the one that its page has shown.
pub fn update_cookie(app: &App, cookies: &Cookies, response: &Response) {
    let kind = response.headers().get(CONTENT_TYPE);
    let is_page = kind.is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"));
    if let Some(Notice(key)) = response.extensions().get() {
        cookies.add(app.cookie(COOKIE, key.clone(), MINUTE));
    } else if is_page && cookies.get(COOKIE).is_some() {
        cookies.add(app.cookie(COOKIE, String::new(), 0));
    }
}

pub(super) fn pending(parts: &Parts, language: Language) -> Option<String> {
    let cookie = parts.extensions.get::<Cookies>()?.get(COOKIE)?;
    message::look_up(cookie.value(), language).filter(|_| cookie.value().starts_with("notice-"))
}
