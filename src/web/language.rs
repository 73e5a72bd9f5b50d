//! Korean or English: a remembered choice first, then what the browser asks for.

use std::{collections::HashMap, convert::Infallible};

use axum::{
    extract::FromRequestParts,
    http::{header::ACCEPT_LANGUAGE, request::Parts},
};
use fluent_templates::{LanguageIdentifier, fluent_bundle::FluentValue, langid, static_loader};
use tower_cookies::Cookies;

use crate::player::Face;

pub const COOKIE: &str = "language";

static_loader! {
    static LOCALES = {
        locales: "./locales",
        fallback_language: "en",
        // Neither language runs right to left, and names hold no direction marks.
        customise: |bundle| bundle.set_use_isolating(false),
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Korean,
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

    pub fn name(self, face: &Face) -> String {
        let key = match face {
            Face::Player(_, name) => return name.clone(),
            Face::Former => "face-former",
            Face::Bot => "face-bot",
            Face::Anyone => "face-anyone",
        };
        self.lookup(key, None).unwrap_or_default()
    }

    pub(super) fn lookup(
        self,
        key: &str,
        args: Option<&HashMap<&str, FluentValue>>,
    ) -> Option<String> {
        const KOREAN: LanguageIdentifier = langid!("ko");
        const ENGLISH: LanguageIdentifier = langid!("en");
        let id = if self == Self::Korean { KOREAN } else { ENGLISH };
        LOCALES.lookup_single_language(&id, key, args).ok()
    }

    /// No preference, as from a chat app's preview, gets Korean. A third language gets English.
    fn negotiate(header: &str) -> Self {
        let offers = header.split(',').filter_map(|offer| {
            let (tag, weight) = offer.split_once(';').unwrap_or((offer, "q=1"));
            let weight: f32 = weight.trim().strip_prefix("q=")?.parse().ok()?;
            (weight > 0.0).then_some((Self::from_tag(tag)?, weight))
        });
        match offers.reduce(|best, offer| if offer.1 > best.1 { offer } else { best }) {
            Some((language, _)) => language,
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
            ("kok", English),
            ("", Korean),
        ];
        for (header, language) in cases {
            assert_eq!(Language::negotiate(header), language, "{header}");
        }
    }
}
