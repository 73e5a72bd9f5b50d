//! A refusal by one of the outer layers, which cannot draw an error page themselves.

use std::sync::{Arc, Mutex};

use axum::{extract::Request, http::request::Parts};

use super::error::Error;

/// It travels inwards with the request, until a layer returns it in place of the handler's answer.
#[derive(Clone)]
pub struct Refusal(Arc<Mutex<Option<Error>>>);

impl Refusal {
    pub fn attach(mut parts: Parts, error: impl Into<Error>) -> Parts {
        parts.extensions.insert(Self(Arc::new(Mutex::new(Some(error.into())))));
        parts
    }

    pub fn take(request: &Request) -> Option<Error> {
        request.extensions().get::<Self>()?.0.lock().ok()?.take()
    }
}
