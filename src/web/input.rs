//! Extractors for forms, queries and paths that refuse with the site's own pages.
//!
//! Form and query structs hold `String` fields with `#[serde(default)]`. Whatever was typed then
//! reaches the handler, which can say what is wrong with it and show it again.

use std::{collections::BTreeMap, num::IntErrorKind};

use axum::{
    body::Bytes,
    extract::{FromRequest, FromRequestParts, Request},
    http::{StatusCode, request::Parts},
};
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, value},
};

use super::{
    error::{Error, Problem, Result},
    message::Message,
};

pub struct Form<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Form<T> {
    type Rejection = Error;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        let body = Bytes::from_request(request, state).await.map_err(|_| malformed())?;
        decode(&body).map(Self)
    }
}

pub struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        decode(parts.uri.query().unwrap_or_default().as_bytes()).map(Self)
    }
}

/// A path whose parts do not parse names nothing, so it gets a 404.
pub struct Path<T>(pub T);

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Path<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let path = axum::extract::Path::from_request_parts(parts, state).await;
        path.map(|path| Self(path.0)).map_err(|_| Error::NotFound)
    }
}

/// For `deserialize_with`, on a field that can be empty as well as left out.
pub fn sent<'de, D: Deserializer<'de>>(field: D) -> Result<Option<String>, D::Error> {
    String::deserialize(field).map(Some)
}

/// A number as people type it: spaced, grouped with commas, or in full-width digits.
/// One too large to hold becomes the largest that fits, so that a refusal can name the real limit.
pub fn whole_number(typed: &str) -> Option<i64> {
    let plain: String = typed.trim().chars().map(to_ascii).collect();
    // Commas must separate groups of three. `10,0` is a typo or a decimal, and must not mean 100.
    if let Some((head, tail)) = plain.trim_start_matches(['+', '-']).split_once(',')
        && !((1..=3).contains(&head.len()) && tail.split(',').all(|group| group.len() == 3))
    {
        return None;
    }
    match plain.replace(',', "").parse::<i64>() {
        Ok(number) => Some(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(i64::MAX),
        Err(error) if *error.kind() == IntErrorKind::NegOverflow => Some(i64::MIN),
        Err(_) => None,
    }
}

/// Korean keyboards can type full-width forms, which lie at a fixed distance from ASCII.
/// Unicode normalization would also map these, but it would read `10²` as 102.
fn to_ascii(typed: char) -> char {
    match typed {
        '！'..='～' => char::from_u32(u32::from(typed) - 0xFEE0).unwrap_or(typed),
        '\u{2212}' => '-',
        _ => typed,
    }
}

/// The last of a repeated field wins.
pub fn decode<T: DeserializeOwned>(encoded: &[u8]) -> Result<T> {
    let fields: BTreeMap<_, _> = url::form_urlencoded::parse(encoded).collect();
    T::deserialize(value::MapDeserializer::<_, value::Error>::new(fields.into_iter()))
        .map_err(|_| malformed())
}

fn malformed() -> Error {
    Problem::refused(StatusCode::BAD_REQUEST, Message::new("error-malformed")).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_may_have_separators_spaces_and_full_width_digits() {
        for typed in ["1,000", " 1000\t", "+1000", "01000", "１０００", "\u{3000}１，０００ "]
        {
            assert_eq!(whole_number(typed), Some(1000), "{typed:?}");
        }
        assert_eq!(whole_number("－１０"), Some(-10));
        assert_eq!(whole_number(&"9".repeat(40)), Some(i64::MAX));
        assert_eq!(whole_number(&format!("\u{2212}{}", "9".repeat(40))), Some(i64::MIN));
    }

    #[test]
    fn anything_else_is_no_number() {
        let cases = [
            "", " ", "ten", "-", "--1", "1.5", "1e3", "0x10", "1 0", "10,0", ",100", "100,",
            "1,,000", "1000,000", "십", "10\0", "10²",
        ];
        for typed in cases {
            assert_eq!(whole_number(typed), None, "{typed:?}");
        }
    }
}
