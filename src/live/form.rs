//! The layer that answers a live page's form with the page that it leads to.

use axum::{
    Json,
    extract::{Request, State},
    http::StatusCode,
    middleware::Next,
    response::{IntoResponse, Response},
};
use tower_sessions::Session;

use super::{
    Live,
    answer::{Answer, LiveQuery},
    pages,
};
use crate::{
    matches, viewers,
    web::{App, Result, decode, language::Language, whole_number},
};

/// A request without the `Live` header passes untouched.
pub async fn answer_with_page(
    State((app, live)): State<(App, Live)>,
    session: Session,
    request: Request,
    next: Next,
) -> Result<Response> {
    let Some(header) = request.headers().get("live") else { return Ok(next.run(request).await) };
    let query = decode(header.as_bytes())?;
    // The box keeps this out of the memory that every open poll holds.
    Box::pin(answer(&app, &live, &session, query, request, next)).await
}

async fn answer(
    app: &App,
    live: &Live,
    session: &Session,
    query: LiveQuery,
    request: Request,
    next: Next,
) -> Result<Response> {
    let tab = live.tabs.find(session, &query.tab).unwrap_or_default();
    let mut tab_since = tab.lock().await;

    let (parts, body) = request.into_parts();
    let response = next.run(Request::from_parts(parts.clone(), body)).await;
    // After an outage, asking the database again would only double the wait.
    let viewer = match response.status().is_server_error() {
        true => None,
        false => viewers::find(app, session).await?,
    };
    // The news comes first, so that the page shows at least what it tells of.
    let (since, language) = (whole_number(&query.since), Language::of(&parts));
    let news = match &viewer {
        Some(viewer) => Some(matches::read_news(app, viewer, since, language).await?),
        None => None,
    };
    let (status, page) = match pages::redirect_of(&response) {
        Some(address) => (
            StatusCode::OK,
            live.pages.draw(app, &parts, viewer.as_ref(), address, &query.known).await?,
        ),
        None if pages::is_page(&response) => {
            (response.status(), pages::read(response, String::new(), &query.known).await?)
        }
        None => return Ok(response),
    };
    if let Some(news) = news.as_ref().filter(|_| status == StatusCode::OK) {
        *tab_since = Some(news.news);
    }
    Ok((status, Json(Answer { news, standing: None, page: Some(page) })).into_response())
}
