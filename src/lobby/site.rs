//! Pages and settings that belong to the site as a whole.

use askama::Template;
use axum::{
    Json,
    extract::State,
    http::header::{CACHE_CONTROL, CONTENT_TYPE},
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;
use serde_json::json;
use tower_cookies::Cookies;
use tower_sessions::Session;

use crate::{
    clock::DAY,
    push,
    web::{
        App, Layout, Message, Query, Result, ReturnTo, assets,
        language::{self, Language},
        render,
    },
};

#[derive(Template)]
#[template(path = "lobby/how_to_play.html")]
struct HowToPlayPage {
    layout: Layout,
    days: i64,
}

pub async fn how_to_play(State(app): State<App>, layout: Layout) -> Result<Response> {
    render(&HowToPlayPage { layout, days: app.config.game_lifetime / DAY })
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Switch {
    to: String,
    next: String,
}

pub async fn switch_language(
    State(app): State<App>,
    cookies: Cookies,
    session: Session,
    Query(switch): Query<Switch>,
) -> Redirect {
    if let Some(chosen) = Language::from_tag(&switch.to) {
        cookies.add(app.cookie(language::COOKIE, chosen.code().into(), 365 * DAY));
        // The switch must also work on the page that reports an outage.
        if let Err(error) = push::change_language(&app, &session, chosen).await {
            tracing::warn!(%error, "cannot change the language of a device's alerts");
        }
    }
    Redirect::to(ReturnTo::parse(&switch.next).as_str())
}

pub async fn manifest(State(app): State<App>, language: Language) -> impl IntoResponse {
    let icons = [192, 512].map(|size| {
        json!({
            "src": assets::url(format!("images/icon-{size}.png")).to_string(),
            "sizes": format!("{size}x{size}"),
            "type": "image/png",
            "purpose": "any maskable",
        })
    });
    let manifest = json!({
        "id": "/",
        "name": app.site_settings.get().name_in(language),
        "description": Message::new("site-tagline").in_language(language).to_string(),
        "lang": language.code(),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#0b2a20",
        "theme_color": "#0b2a20",
        "icons": icons,
    });
    ([(CONTENT_TYPE, "application/manifest+json")], Json(manifest))
}

/// Browsers ask for this address by themselves, so it cannot carry a hash as other files do.
/// They all take a PNG here.
pub async fn favicon() -> impl IntoResponse {
    let headers = [(CONTENT_TYPE, "image/png"), (CACHE_CONTROL, "public, max-age=86400")];
    (headers, include_bytes!("../../static/images/icon-192.png").as_slice())
}

/// Challenge links and invitations stay allowed, since chat apps fetch them for a preview.
pub async fn robots() -> &'static str {
    "User-agent: *\nDisallow: /admin\nDisallow: /auth/\nDisallow: /games\nDisallow: /language\n"
}
