//! Korean or English: a remembered choice first, then what the browser asks for.

use std::convert::Infallible;

use axum::{
    extract::FromRequestParts,
    http::{header::ACCEPT_LANGUAGE, request::Parts},
};
use fluent_templates::{LanguageIdentifier, langid};
use tower_cookies::Cookies;

pub const COOKIE: &str = "language";

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(type_name = "text")]
pub enum Language {
    #[sqlx(rename = "ko")]
    Korean,
    #[sqlx(rename = "en")]
    English,
}

impl Language {
    pub fn of(parts: &Parts) -> Self {
        let cookie = parts.extensions.get::<Cookies>().and_then(|cookies| cookies.get(COOKIE));
        let accepted = parts.headers.get(ACCEPT_LANGUAGE).and_then(|header| header.to_str().ok());
        cookie
            .and_then(|cookie| Self::from_tag(cookie.value()))
            .unwrap_or_else(|| Self::negotiate(accepted.unwrap_or_default()))
    }

    pub fn from_tag(tag: &str) -> Option<Self> {
        let primary = tag.trim().split(['-', '_']).next()?;
        [Self::Korean, Self::English].into_iter().find(|l| l.code().eq_ignore_ascii_case(primary))
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::Korean => "ko",
            Self::English => "en",
        }
    }

    /// How a date is written, as a `strftime` pattern.
    pub(super) fn date_format(self) -> &'static str {
        match self {
            Self::Korean => "%Y년 %-m월 %-d일",
            Self::English => "%b %-d, %Y",
        }
    }

    /// How a date with its time is written.
    pub fn time_format(self) -> &'static str {
        match self {
            Self::Korean => "%Y년 %-m월 %-d일 %H:%M",
            Self::English => "%b %-d, %Y, %H:%M",
        }
    }

    pub(super) fn id(self) -> LanguageIdentifier {
        match self {
            Self::Korean => langid!("ko"),
            Self::English => langid!("en"),
        }
    }

    /// No preference, as from a chat app's preview, gets Korean. A third language gets English.
    fn negotiate(header: &str) -> Self {
        // The parser sorts by weight, and a sort may panic on a weight of NaN.
        let offers =
            accept_language::parse_with_quality(&header.to_lowercase().replace("nan", "0"));
        match offers.iter().find_map(|(tag, weight)| Self::from_tag(tag).filter(|_| *weight > 0.0))
        {
            Some(language) => language,
            None if matches!(header.trim(), "" | "*") => Self::Korean,
            None => Self::English,
        }
    }
}

impl<S: Sync> FromRequestParts<S> for Language {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self::of(parts))
    }
}

#[cfg(test)]
mod tests {
    use super::{Language::*, *};

    #[test]
    fn the_heaviest_known_language_wins() {
        let cases = [
            ("ko-KR,ko;q=0.9,en-US;q=0.8", Korean),
            ("en-US,ko", English),
            ("en;q=0.4, KO; q=0.7", Korean),
            ("ja,ko;q=0.5", Korean),
            ("ko;q=0,en;q=0.1", English),
            ("ko;q=NaN,en;q=0.1", English),
            ("kok", English),
            ("", Korean),
        ];
        for (header, language) in cases {
            assert_eq!(Language::negotiate(header), language, "{header}");
        }
    }
}
