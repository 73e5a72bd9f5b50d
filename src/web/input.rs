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
use serde::de::{DeserializeOwned, value};
use unicode_normalization::UnicodeNormalization;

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

/// A number as people type it: spaced, grouped with commas, or in full-width digits.
/// One too large to hold becomes the largest that is.
pub fn whole_number(typed: &str) -> Option<i64> {
    let plain: String = typed.trim().nfkc().collect();
    if plain.split(',').skip(1).any(|group| group.len() != 3) {
        return None;
    }
    match plain.replace(',', "").parse::<i64>() {
        Ok(number) => Some(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(i64::MAX),
        Err(_) => None,
    }
}

/// The last of a repeated field wins.
fn decode<T: DeserializeOwned>(encoded: &[u8]) -> Result<T> {
    let fields: BTreeMap<_, _> = url::form_urlencoded::parse(encoded).collect();
    T::deserialize(value::MapDeserializer::<_, value::Error>::new(fields.into_iter()))
        .map_err(|_| malformed())
}

fn malformed() -> Error {
    Problem::refused(StatusCode::BAD_REQUEST, Message::new("error-malformed")).into()
}
