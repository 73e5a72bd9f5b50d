//! Downloading all of a player's data as JSON.

use axum::{
    body::Body,
    extract::State,
    http::header::{CONTENT_DISPOSITION, CONTENT_TYPE},
    response::{IntoResponse, Response},
};

use crate::{
    lifecycle,
    web::{App, Result, ViewerOrGuest},
};

pub async fn download(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
) -> Result<Response> {
    app.limits.exports.check(&viewer.id)?;
    let json = lifecycle::export(&app.db, viewer.id).await?;
    let headers = [
        (CONTENT_TYPE, "application/json"),
        (CONTENT_DISPOSITION, "attachment; filename=\"cardduel.json\""),
    ];
    Ok((headers, Body::from_stream(json)).into_response())
}
