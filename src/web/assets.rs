//! Static files, compiled in and served under a hash of their contents.
//!
//! All files share one hash, as a folder in their address, so relative imports need no rewriting.

use std::{
    borrow::Cow,
    fmt::{self, Display},
    sync::LazyLock,
};

use axum::{
    http::header::{CACHE_CONTROL, CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use rust_embed::Embed;
use sha2::{Digest, Sha256};

use super::{
    error::{Error, Result},
    input::Path,
};

#[derive(Embed)]
#[folder = "static"]
struct Files;

static VERSION: LazyLock<String> = LazyLock::new(|| {
    let files = Files::iter().filter_map(|name| Files::get(&name));
    let digest =
        files.fold(Sha256::new(), |all, file| all.chain_update(file.metadata.sha256_hash()));
    hex::encode(digest.finalize().into_iter().take(5).collect::<Vec<_>>())
});

/// The parts in `css/site/` in order of name, joined to save a phone the round trips.
static SITE_CSS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut parts: Vec<_> = Files::iter().filter(|name| name.starts_with("css/site/")).collect();
    parts.sort();
    parts
        .iter()
        .filter_map(|name| Files::get(name))
        .flat_map(|file| file.data.into_owned())
        .collect()
});

/// The address of a file in `static/`.
pub fn url(name: impl Display) -> impl Display {
    fmt::from_fn(move |f| write!(f, "/static/{}/{name}", *VERSION))
}

/// The contents of a file in `static/`.
pub fn contents(name: &str) -> Result<Vec<u8>> {
    Ok(Files::get(name).ok_or(Error::NotFound)?.data.into_owned())
}

pub async fn serve(Path((version, name)): Path<(String, String)>) -> Result<Response> {
    let (kind, data) = if name == "css/site.css" {
        ("text/css".to_owned(), Cow::Borrowed(SITE_CSS.as_slice()))
    } else {
        let file = Files::get(&name).ok_or(Error::NotFound)?;
        (file.metadata.mimetype().to_owned(), file.data)
    };
    let kind = if kind.starts_with("text/") { kind + "; charset=utf-8" } else { kind };
    // A page from before an upgrade still gets its files, but must not cache them as its own.
    let caching =
        if version == *VERSION { "public, max-age=31536000, immutable" } else { "no-cache" };
    Ok(([(CONTENT_TYPE, kind.as_str()), (CACHE_CONTROL, caching)], data).into_response())
}
