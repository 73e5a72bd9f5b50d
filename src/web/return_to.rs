//! The page to go on to, which is always on this site.

use std::{fmt, sync::LazyLock};

use axum::http::{Method, header::REFERER, request::Parts};
use url::{Position, Url, form_urlencoded};

/// In bytes. It leaves room for a link with a Korean message glued to it, at nine bytes a syllable.
const LONGEST: usize = 2048;

/// A path with its query, safe in a `Location` header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReturnTo(String);

impl ReturnTo {
    /// Anything but a path on this site becomes the lobby.
    pub fn parse(typed: &str) -> Self {
        static SITE: LazyLock<Option<Url>> =
            LazyLock::new(|| Url::parse("http://site.invalid").ok());
        // Resolve it as a browser would, since they drop tabs and read `\` as `/`.
        let resolve = || {
            let site = SITE.as_ref()?;
            let url = site.join(typed).ok()?;
            let path = &url[Position::BeforePath..];
            let local = typed.starts_with('/') && url.origin() == site.origin();
            (local && !path.starts_with("//") && path.len() <= LONGEST).then(|| path.to_owned())
        };
        Self(resolve().unwrap_or_else(|| "/".into()))
    }

    /// The page that was asked for or, for a form, the page that it was on.
    pub fn back_to(parts: &Parts) -> Self {
        if parts.method == Method::POST
            && let Some(referer) = parts.headers.get(REFERER)
            && let Some(url) = referer.to_str().ok().and_then(|text| Url::parse(text).ok())
        {
            return Self::parse(&url[Position::BeforePath..]);
        }
        Self::parse(parts.uri.path_and_query().map_or("/", |target| target.as_str()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn path(&self) -> &str {
        self.0.split(['?', '#']).next().unwrap_or_default()
    }

    /// The address of `page`, with this path as its `next` parameter.
    pub fn via(&self, page: &str) -> String {
        if self.0 == "/" {
            return page.to_owned();
        }
        let next: String = form_urlencoded::byte_serialize(self.0.as_bytes()).collect();
        format!("{page}{}next={next}", if page.contains('?') { '&' } else { '?' })
    }
}

impl fmt::Display for ReturnTo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_paths_on_this_site_are_kept() {
        let cases = [
            ("/games/7?page=2", "/games/7?page=2"),
            ("/games?q=민", "/games?q=%EB%AF%BC"),
            ("/a\r\nb", "/ab"),
            ("", "/"),
            ("games", "/"),
            ("https://evil.example", "/"),
            ("//evil.example", "/"),
            ("/\\evil.example", "/"),
            ("/\t/evil.example", "/"),
            ("/.//evil.example", "/"),
            ("javascript:alert(1)", "/"),
        ];
        for (typed, kept) in cases {
            assert_eq!(ReturnTo::parse(typed).as_str(), kept, "{typed:?}");
        }
    }
}
