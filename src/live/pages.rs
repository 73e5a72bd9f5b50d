//! Drawing a page for a live answer, by asking its handler as the browser would have.

use axum::{
    Router,
    body::{Body, to_bytes},
    extract::Request,
    http::{
        header::{CONTENT_TYPE, LOCATION},
        request::Parts,
    },
    response::Response,
};
use tower::ServiceExt;
use tower_cookies::Cookies;
use tower_sessions::Session;

use super::answer::{Page, cut_into_pieces};
use crate::web::{App, Error, LiveAnswer, Peer, Result, ReturnTo, Viewer, counted_for_sender};

const MOST_REDIRECTS: usize = 3;

#[derive(Clone)]
pub struct Pages(pub Router);

impl Pages {
    /// The page at this address, or where that leads, for the browser that sent `asker`.
    /// `viewer` is its player as the answer's news shows them.
    pub async fn draw(
        &self,
        app: &App,
        asker: &Parts,
        viewer: Option<&Viewer>,
        mut address: ReturnTo,
        known: &str,
    ) -> Result<Page> {
        for _ in 0..=MOST_REDIRECTS {
            let mut request = request_for(asker, &address)?;
            if let Some(viewer) = viewer {
                request.extensions_mut().insert(viewer.clone());
            }
            let Ok(response) =
                counted_for_sender(app, request, |request| self.0.clone().oneshot(request)).await;
            match redirect_of(&response) {
                Some(next) => address = next,
                None => return read(response, address.to_string(), known).await,
            }
        }
        Err(Error::NotFound)
    }
}

pub fn redirect_of(response: &Response) -> Option<ReturnTo> {
    response.headers().get(LOCATION)?.to_str().ok().map(ReturnTo::parse)
}

pub fn is_page(response: &Response) -> bool {
    let kind = response.headers().get(CONTENT_TYPE);
    kind.is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"))
}

pub async fn read(response: Response, address: String, known: &str) -> Result<Page> {
    if !is_page(&response) {
        return Err(Error::NotFound);
    }
    let status = response.status().as_u16();
    let html = to_bytes(response.into_body(), usize::MAX).await.map_err(anyhow::Error::from)?;
    let html = str::from_utf8(&html).map_err(anyhow::Error::from)?;
    Ok(Page { address, status, pieces: cut_into_pieces(html, known) })
}

fn request_for(asker: &Parts, address: &ReturnTo) -> Result<Request> {
    let (without_fragment, _) = address.as_str().split_once('#').unwrap_or((address.as_str(), ""));
    let mut request = Request::new(Body::empty());
    *request.uri_mut() = without_fragment.parse().map_err(|_| Error::NotFound)?;
    *request.headers_mut() = asker.headers.clone();
    // The asker's other extensions belong to its own route.
    let (Some(session), Some(cookies), Some(peer)) = (
        asker.extensions.get::<Session>().cloned(),
        asker.extensions.get::<Cookies>().cloned(),
        asker.extensions.get::<Peer>().cloned(),
    ) else {
        return Err(anyhow::anyhow!("the request has not passed the session's layer").into());
    };
    let extensions = request.extensions_mut();
    extensions.insert(session);
    extensions.insert(cookies);
    extensions.insert(peer);
    extensions.insert(asker.extensions.get().copied().unwrap_or(LiveAnswer::AtOnce));
    Ok(request)
}
