//! `PUBLIC_URL`.

use url::Url;

/// The origin that players open, with no trailing slash.
#[derive(Clone, Debug)]
pub struct PublicUrl(String);

impl PublicUrl {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let url = Url::parse(text).ok()?;
        let origin = url.origin().ascii_serialization();
        let bare = url.as_str().strip_suffix('/') == Some(&origin);
        (bare && matches!(url.scheme(), "http" | "https")).then_some(Self(origin))
    }

    pub fn origin(&self) -> &str {
        &self.0
    }

    pub fn is_https(&self) -> bool {
        self.0.starts_with("https:")
    }

    /// The absolute address of a path on this site.
    pub fn join(&self, path: &str) -> String {
        format!("{}{path}", self.0)
    }
}
