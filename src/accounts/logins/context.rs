//! What a visitor carries from page to page until they are logged in.
//!
//! Links and forms pass it on, so that each tab has its own. Cookies hold a copy, for a visitor
//! who leaves those pages, say by the logo, and comes back by a plain link.

use axum::{
    extract::FromRequestParts,
    http::request::Parts,
    response::{IntoResponse, Redirect, Response},
};
use serde::{Deserialize, Serialize};
use tower_cookies::Cookies;
use url::form_urlencoded;

use crate::{
    accounts::SETTINGS,
    clock::HOUR,
    token::Token,
    web::{App, Error, Layout, Query, Result, ReturnTo, Viewer, notice},
};

const NEXT_COOKIE: &str = "next";
const INVITATION_COOKIE: &str = "invitation";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LoginContext {
    next: String,
    pub invitation: String,
}

impl LoginContext {
    pub fn to(next: &ReturnTo) -> Self {
        Self { next: next.to_string(), invitation: String::new() }
    }

    /// Where the login and sign-up pages send someone who is logged in. A guest is told why, since
    /// they may want to become a member.
    pub fn skip_for_logged_in(&self, layout: &Layout) -> Response {
        match layout.is_guest() {
            true => notice::redirect(SETTINGS, "notice-guest-log-out-first"),
            false => Redirect::to(self.next().as_str()).into_response(),
        }
    }

    /// A copy that has only the valid parts, which bounds its size.
    pub fn cleaned(&self) -> Self {
        let invitation = Token::parse(&self.invitation).map(|token| token.to_string());
        Self { invitation: invitation.unwrap_or_default(), ..Self::to(&self.next()) }
    }

    pub fn next(&self) -> ReturnTo {
        ReturnTo::parse(&self.next)
    }

    /// The address of another login or sign-up page, with this context in its query.
    pub fn via(&self, page: &str) -> String {
        let separator = if page.contains('?') { '&' } else { '?' };
        match Token::parse(&self.invitation) {
            Some(token) => self.next().via(&format!("{page}{separator}invitation={token}")),
            None => self.next().via(page),
        }
    }

    /// Makes the layout's links come back to this page, with this context in its query.
    pub fn layout_at(&self, page: &str, mut layout: Layout) -> Layout {
        layout.here = ReturnTo::parse(&self.via(page));
        layout
    }

    /// Sends someone who has just logged in to where they were heading. `is_again` means that they
    /// were logged in already, and have only proved who they are.
    pub fn finish(&self, is_again: bool) -> Response {
        let next = self.next();
        Redirect::to(if is_again { next.as_str() } else { first_page(&next) }).into_response()
    }

    /// Stores each part that is set in its cookie, and fills each missing part from its cookie.
    fn merge_with_cookies(&mut self, app: &App, cookies: &Cookies) {
        let valid = self.cleaned();
        let parts = [
            (NEXT_COOKIE, &mut self.next, valid.next),
            (INVITATION_COOKIE, &mut self.invitation, valid.invitation),
        ];
        for (name, given, valid) in parts {
            if given.is_empty() {
                *given = cookies.get(name).map(|cookie| cookie.value().into()).unwrap_or_default();
            } else if !valid.is_empty() {
                // `Cookies` decodes the values that it reads, but does not encode those it writes.
                let encoded = form_urlencoded::byte_serialize(valid.as_bytes()).collect();
                cookies.add(app.cookie(name, encoded, HOUR));
            }
        }
    }
}

pub(super) fn remove_cookies(app: &App, cookies: &Cookies) {
    for name in [NEXT_COOKIE, INVITATION_COOKIE] {
        if cookies.get(name).is_some() {
            cookies.add(app.cookie(name, String::new(), 0));
        }
    }
}

/// Where a new login starts, on its way to `next`.
fn first_page(next: &ReturnTo) -> &str {
    let path = next.path().trim_end_matches('/');
    match path {
        // The last person at this browser may have been heading there.
        "/accounts/delete" | "/accounts/login" => "/",
        // A download would leave the login form on the screen, with the password in it.
        "/accounts/export" => SETTINGS,
        _ if path.starts_with("/admin/boards/") => "/admin/seasons",
        _ => path
            .strip_suffix("/results.csv")
            .or(path.strip_suffix("/moves.csv"))
            .filter(|page| !page.is_empty())
            .unwrap_or(next.as_str()),
    }
}

/// The context in a page's address. For a visitor, what the address lacks comes from the cookies.
pub struct Remembered(pub LoginContext);

impl FromRequestParts<App> for Remembered {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let Query(mut context) = Query::<LoginContext>::from_request_parts(parts, app).await?;
        if Viewer::of(parts).is_none()
            && let Some(cookies) = parts.extensions.get::<Cookies>()
        {
            context.merge_with_cookies(app, cookies);
        }
        Ok(Self(context))
    }
}
