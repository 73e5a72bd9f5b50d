//! Keeping this site's cookies apart from those of another site on the same host.
//!
//! Browsers ignore the port when they store a cookie. So in the browser each name ends with a
//! random suffix, as in `login.3fa85f64`. The suffix is in the database, where all nodes find it.
//! This layer adds it to responses and takes it off requests, so other code uses the plain names.

use std::sync::Arc;

use axum::{
    extract::{Request, State},
    http::header::{COOKIE, Entry, SET_COOKIE},
    middleware::Next,
    response::Response,
};

use crate::{
    db::{self, Db},
    site_settings,
};

/// The site's suffix, with its dot.
pub async fn read_suffix(db: &Db) -> db::Result<Arc<str>> {
    let suffix = site_settings::cookie_suffix(&mut db.read().await?).await?;
    Ok(format!(".{suffix}").into())
}

pub async fn rename(State(suffix): State<Arc<str>>, mut request: Request, next: Next) -> Response {
    let mut own = Vec::new();
    for line in request.headers().get_all(COOKIE) {
        own.extend(String::from_utf8_lossy(line.as_bytes()).split(';').filter_map(|pair| {
            let (name, value) = pair.trim_ascii().split_once('=')?;
            Some(format!("{}={value}", name.strip_suffix(&*suffix)?))
        }));
    }
    request.headers_mut().remove(COOKIE);
    request.headers_mut().extend(own.join("; ").try_into().map(|line| (COOKIE, line)));

    let mut response = next.run(request).await;
    if let Entry::Occupied(lines) = response.headers_mut().entry(SET_COOKIE) {
        for line in lines {
            let text = String::from_utf8_lossy(line.as_bytes());
            if let Ok(renamed) = text.replacen('=', &format!("{suffix}="), 1).try_into() {
                *line = renamed;
            }
        }
    }
    response
}
