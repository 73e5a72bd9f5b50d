//! Kakao's unlink webhook, which reports that a person has disconnected the app at Kakao's side.
//!
//! The operator chooses GET or POST in Kakao's console. Kakao proves itself by sending the app's
//! admin key, and expects a 200 even for a person whom the site does not know.

use axum::{
    extract::State,
    http::{
        HeaderMap, StatusCode,
        header::{AUTHORIZATION, WWW_AUTHENTICATE},
    },
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::identities::{self, Identity};
use crate::{
    config::Provider,
    db::Scope,
    web::{App, Error, Form, Query, Result},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Unlinked {
    user_id: String,
}

pub async fn from_query(
    State(app): State<App>,
    headers: HeaderMap,
    Query(unlinked): Query<Unlinked>,
) -> Result<Response> {
    unlink(&app, &headers, &unlinked.user_id).await
}

pub async fn from_form(
    State(app): State<App>,
    headers: HeaderMap,
    Form(unlinked): Form<Unlinked>,
) -> Result<Response> {
    unlink(&app, &headers, &unlinked.user_id).await
}

async fn unlink(app: &App, headers: &HeaderMap, user_id: &str) -> Result<Response> {
    let key = app.config.social.kakao_admin_key.as_ref().ok_or(Error::NotFound)?;
    let sent = headers.get(AUTHORIZATION).map(|value| value.as_bytes()).unwrap_or_default();
    // Hashes are compared, so that the time taken says nothing about the key.
    if Sha256::digest(sent) != Sha256::digest(format!("KakaoAK {key}")) {
        return Ok((StatusCode::UNAUTHORIZED, [(WWW_AUTHENTICATE, "KakaoAK")]).into_response());
    }
    let Ok(id) = user_id.parse::<i64>() else { return Ok(StatusCode::BAD_REQUEST.into_response()) };
    let identity = Identity { provider: Provider::Kakao, subject: id.to_string() };
    app.db
        .transaction(Scope::WholeSite, async |tx| identities::remove(tx, &identity).await)
        .await?;
    Ok(StatusCode::OK.into_response())
}
