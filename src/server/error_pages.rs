//! Finishing a response: drawing its error page, if it is one, and keeping its notice.

use askama::Template;
use axum::{
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::Next,
    response::Response,
};
use tower_cookies::Cookies;
use tower_sessions::Session;

use crate::{
    viewers,
    web::{App, Layout, Problem, notice},
};

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage {
    layout: Layout,
    problem: Problem,
}

pub async fn render(
    State(app): State<App>,
    cookies: Cookies,
    session: Session,
    request: Request,
    next: Next,
) -> Response {
    let (parts, body) = request.into_parts();
    let mut response = next.run(Request::from_parts(parts.clone(), body)).await;
    if let Some(problem) = response.extensions_mut().remove::<Problem>() {
        let viewer = match problem.status {
            // After an outage, asking the database again would only double the wait.
            StatusCode::SERVICE_UNAVAILABLE => None,
            _ => Box::pin(viewers::find(&app, &session)).await.ok().flatten(),
        };
        let layout = Layout::new(&parts, &app, viewer);
        if let Ok(page) = (ErrorPage { layout, problem }).render() {
            let html = HeaderValue::from_static("text/html; charset=utf-8");
            response.headers_mut().insert(header::CONTENT_TYPE, html);
            response.headers_mut().remove(header::CONTENT_LENGTH);
            *response.body_mut() = page.into();
        }
    }
    notice::update_cookie(&app, &cookies, &response);
    response
}
