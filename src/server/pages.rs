//! Finishing a response: drawing its error page, if it is one, and keeping its notice.

use askama::Template;
use axum::{
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header, request::Parts},
    middleware::Next,
    response::Response,
};
use tower_cookies::Cookies;

use crate::web::{App, Frame, Problem, Viewer, notice};

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage {
    frame: Frame,
    problem: Problem,
}

pub async fn finish(
    State(app): State<App>,
    cookies: Cookies,
    request: Request,
    next: Next,
) -> Response {
    let (parts, body) = request.into_parts();
    let asked = parts.clone();
    let mut response = next.run(Request::from_parts(parts, body)).await;
    if let Some(problem) = response.extensions_mut().remove::<Problem>() {
        draw(&app, asked, problem, &mut response).await;
    }
    notice::keep(&app, &cookies, &response);
    response
}

async fn draw(app: &App, mut asked: Parts, problem: Problem, response: &mut Response) {
    let viewer = match problem.status {
        // The database has just failed; asking it again would only double the wait.
        StatusCode::SERVICE_UNAVAILABLE => None,
        _ => Viewer::find(&mut asked, app).await.ok().flatten(),
    };
    if let Ok(page) = (ErrorPage { frame: Frame::new(&asked, app, viewer), problem }).render() {
        let html = HeaderValue::from_static("text/html; charset=utf-8");
        response.headers_mut().insert(header::CONTENT_TYPE, html);
        response.headers_mut().remove(header::CONTENT_LENGTH);
        *response.body_mut() = page.into();
    }
}
