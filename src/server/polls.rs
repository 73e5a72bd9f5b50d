//! The layer in which long polls wait, first for a turn at the database and then for their news.

use std::convert::Infallible;

use axum::{
    extract::Request,
    http::{self, HeaderValue, header::SET_COOKIE},
    response::{IntoResponse, Response},
};
use tower::{Service, ServiceExt};

use crate::{accounts::logins, notifications::WaitingPoll, web::App};

/// Passes the request to `inner`, and replaces the empty response of a poll that waits with its
/// answer. It is not an `async fn`, whose future would keep room for the request to the end.
pub fn serve<S>(
    app: App,
    inner: S,
    request: Request,
) -> impl Future<Output = Result<Response, Infallible>> + Send
where
    S: Service<Request, Response = Response, Error = Infallible, Future: Send> + Send,
{
    let is_poll = may_wait(&request);
    let handling = Box::pin(inner.oneshot(request));
    async move {
        let (waiting, cookies) = {
            let _turn = if is_poll { app.limits.poll_reads.acquire().await.ok() } else { None };
            let mut response = handling.await?;
            let Some(waiting) = WaitingPoll::take_from(&mut response) else { return Ok(response) };
            (waiting, response.headers().get_all(SET_COOKIE).iter().cloned().collect())
        };
        let answer = waiting.await.into_response();
        // Boxed, so that the poll keeps no room for the query while it waits.
        Ok(Box::pin(logins::set_cookies_late(&app, cookies, answer)).await)
    }
}

/// Copies a poll's address and headers out of its connection's read buffer. Otherwise it would
/// hold on to that buffer until its turn, while the connection allocates a second.
pub fn release_read_buffer<Body>(request: &mut http::Request<Body>) {
    if !may_wait(request) {
        return;
    }
    if let Ok(uri) = request.uri().to_string().parse() {
        *request.uri_mut() = uri;
    }
    for value in request.headers_mut().values_mut() {
        if let Ok(copy) = HeaderValue::from_bytes(value.as_bytes()) {
            *value = copy;
        }
    }
}

fn may_wait<Body>(request: &http::Request<Body>) -> bool {
    request.method().is_safe() && request.uri().query().is_some_and(|query| query.contains("wait="))
}
