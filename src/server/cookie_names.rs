//! Keeping this site's cookies apart from those of another site on the same host.
//!
//! Browsers ignore the port when they store a cookie. So in the browser each name ends with a
//! random suffix, as in `login.3fa85f64`. The suffix is in the database, where all nodes find it.
//! It is added to responses and taken off requests, so other code uses the plain names.

use std::sync::Arc;

use axum::{
    extract::Request,
    http::header::{COOKIE, Entry, SET_COOKIE},
    response::Response,
};

use crate::{
    db::{self, Db},
    site_settings,
};

/// The site's suffix, with its dot.
#[derive(Clone)]
pub struct CookieNames(Arc<str>);

impl CookieNames {
    pub async fn read(db: &Db) -> db::Result<Self> {
        let suffix = site_settings::cookie_suffix(&mut db.read().await?).await?;
        Ok(Self(format!(".{suffix}").into()))
    }

    /// A cookie without it is another site's, and is dropped.
    pub fn remove_suffix(&self, mut request: Request) -> Request {
        let mut own = Vec::new();
        for line in request.headers().get_all(COOKIE) {
            own.extend(String::from_utf8_lossy(line.as_bytes()).split(';').filter_map(|pair| {
                let (name, value) = pair.trim_ascii().split_once('=')?;
                Some(format!("{}={value}", name.strip_suffix(&*self.0)?))
            }));
        }
        request.headers_mut().remove(COOKIE);
        request.headers_mut().extend(own.join("; ").try_into().map(|line| (COOKIE, line)));
        request
    }

    pub fn add_suffix(&self, mut response: Response) -> Response {
        if let Entry::Occupied(lines) = response.headers_mut().entry(SET_COOKIE) {
            for line in lines {
                let text = String::from_utf8_lossy(line.as_bytes());
                if let Ok(renamed) = text.replacen('=', &format!("{}=", self.0), 1).try_into() {
                    *line = renamed;
                }
            }
        }
        response
    }
}
