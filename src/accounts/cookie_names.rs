//! Keeping this site's cookies apart from those of another site on the same host.
//!
//! Browsers ignore the port when they store a cookie. So in the browser each name ends with a
//! random suffix, as in `login.3fa85f64`. The suffix is in the database, where all nodes find it.
//! The router adds it to responses and takes it off requests, so other code uses the plain names.

use std::sync::Arc;

use axum::{
    extract::Request,
    http::{
        HeaderMap, HeaderValue,
        header::{COOKIE, Entry, SET_COOKIE},
    },
    response::Response,
};

use crate::db::{self, Db, fetch_one};

/// The first release set these without a suffix. They are still read, but never written or
/// removed, since they may belong to another site.
const UNSUFFIXED: [&str; 4] = ["login", "__Host-login", "device", "language"];

/// The site's suffix, with its dot.
#[derive(Clone)]
pub struct Suffix(Arc<str>);

impl Suffix {
    pub async fn read(db: &Db) -> db::Result<Self> {
        let sql = "SELECT cookie_suffix FROM site WHERE id = 1";
        let (suffix,): (String,) = fetch_one!(&mut db.read().await?, sql)?;
        Ok(Self(format!(".{suffix}").into()))
    }

    pub fn remove_from(&self, mut request: Request) -> Request {
        keep_own_cookies(request.headers_mut(), &self.0);
        request
    }

    pub fn add_to(&self, mut response: Response) -> Response {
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

/// Leaves only this site's cookies in the request, under their plain names.
fn keep_own_cookies(headers: &mut HeaderMap, suffix: &str) {
    let (mut unsuffixed, mut own) = (Vec::new(), Vec::new());
    for line in headers.get_all(COOKIE) {
        let line = String::from_utf8_lossy(line.as_bytes());
        for (name, value) in line.split(';').filter_map(|pair| pair.trim_ascii().split_once('=')) {
            match name.strip_suffix(suffix) {
                Some(name) => own.push(format!("{name}={value}")),
                None if UNSUFFIXED.contains(&name) => unsuffixed.push(format!("{name}={value}")),
                None => {}
            }
        }
    }
    headers.remove(COOKIE);
    // Of two cookies with one name, the later one counts.
    if let Ok(line) = HeaderValue::try_from([unsuffixed, own].concat().join("; ")) {
        headers.insert(COOKIE, line);
    }
}
