//! The layer in which long polls wait.

use axum::{
    http::header::SET_COOKIE,
    response::{IntoResponse, Response},
};
use futures_util::future::{Either, ready};

use crate::{accounts::logins, notifications::WaitingPoll, web::App};

/// Replaces the empty response of a poll that waits with its answer, and passes any other on.
pub fn finish(app: App, mut response: Response) -> impl Future<Output = Response> {
    let Some(waiting) = WaitingPoll::take_from(&mut response) else {
        return Either::Left(ready(response));
    };
    let cookies: Vec<_> = response.headers().get_all(SET_COOKIE).iter().cloned().collect();
    Either::Right(async move {
        let answer = waiting.await.into_response();
        // Boxed, so that the poll keeps no room for the query while it waits.
        Box::pin(logins::set_cookies_late(&app, cookies, answer)).await
    })
}
