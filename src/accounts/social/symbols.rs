//! The symbol on a provider's button: the operator's copy of the official file, or our drawing.

use std::{fs, io, path::PathBuf};

use anyhow::Context;
use axum::{
    extract::State,
    http::header::{CACHE_CONTROL, CONTENT_TYPE},
    response::{IntoResponse, Response},
};

use crate::{
    config::{Config, Provider},
    web::{App, Path, Result, assets},
};

const FORMATS: [(&str, &str); 2] = [("svg", "image/svg+xml"), ("png", "image/png")];

pub async fn serve(State(app): State<App>, Path(provider): Path<Provider>) -> Result<Response> {
    let stem = folder(&app.config).join(provider.slug());
    let reading = tokio::task::spawn_blocking(move || read_official(stem));
    let (kind, data) = match reading.await.context("cannot read a button's symbol")? {
        Some(official) => official,
        None => (
            "image/svg+xml",
            assets::contents(&format!("images/providers/{}.svg", provider.slug()))?,
        ),
    };
    Ok(([(CONTENT_TYPE, kind), (CACHE_CONTROL, "public, max-age=300")], data).into_response())
}

/// This folder is beside the SQLite file, or in `data` for a site on PostgreSQL.
fn folder(config: &Config) -> PathBuf {
    config.database.local_path().with_file_name("provider-symbols")
}

/// The media type and the contents of the first format that is there.
fn read_official(stem: PathBuf) -> Option<(&'static str, Vec<u8>)> {
    FORMATS.into_iter().find_map(|(extension, kind)| {
        let path = stem.with_extension(extension);
        match fs::read(&path) {
            Ok(data) => Some((kind, data)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => {
                tracing::warn!(path = %path.display(), %error, "cannot read a button's symbol");
                None
            }
        }
    })
}
