//! Reading a form whole and within its limits, handling it even if its sender disconnects, and
//! refusing one that was drawn for someone else.

use std::{sync::Arc, time::Duration};

use axum::{
    RequestExt,
    body::{Bytes, HttpBody},
    extract::{DefaultBodyLimit, FromRequest, MatchedPath, Request, State},
    http::{StatusCode, request::Parts},
    middleware::Next,
    response::Response,
};
use tokio::time::timeout;
use tower_cookies::Cookies;
use tower_sessions::Session;
use tracing::Instrument;

use super::{origin::OriginCheck, repeated_forms::SentForm};
use crate::{
    accounts, admin,
    web::{
        App, ClientAddress, Error, Message, Problem, Result, ReturnTo, Viewer,
        form_id::{FormId, Owner},
        visit,
    },
};

const BODY_BYTES: usize = 16 * 1024;
/// A pasted text or roster may be long, and its form then says by how much it is too long.
const PASTED_TEXT_BYTES: usize = 256 * 1024;
const BODY_TIME: Duration = Duration::from_secs(10);

pub async fn receive(
    State((app, origin)): State<(App, Arc<OriginCheck>)>,
    request: Request,
    next: Next,
) -> Result<Response> {
    if request.method().is_safe() {
        return Ok(next.run(request).await);
    }
    // The box keeps this out of the memory that every open poll holds.
    Box::pin(async { handle(&app, origin.admit(&app, request).await?, next).await }).await
}

async fn handle(app: &App, mut request: Request, next: Next) -> Result<Response> {
    let address: ClientAddress = request.extract_parts_with_state(app).await?;
    let (session, cookies): (Session, Cookies) = (request.extract_parts().await)
        .map_err(|_| anyhow::anyhow!("the request has not passed the session's layer"))?;
    // A backup is too large for memory, so its handler reads it.
    if request
        .extensions()
        .get::<MatchedPath>()
        .is_some_and(|route| route.as_str() == admin::upload::ROUTE)
    {
        return Ok(app
            .tasks
            .spawn(next.run(request).in_current_span())
            .await
            .map_err(anyhow::Error::from)?);
    }
    let (mut parts, body) = request.into_parts();
    let path = parts.uri.path();
    let takes_text = ["/admin/site", "/admin/words"].contains(&path) || path.ends_with("/roster");
    let limit = if takes_text { PASTED_TEXT_BYTES } else { BODY_BYTES };
    let body = read(Request::new(body), limit).await?;
    let id = FormId::in_body(&body);
    // A flood of made-up forms loses the protection from repeats instead of filling the database.
    let is_remembered = id.as_ref().is_some_and(FormId::is_unique)
        && app.limits.remembered_forms.check(&address).is_ok();
    let form = is_remembered.then(|| SentForm::new(app, session, cookies, &parts.uri, &body));
    if let Some(id) = id {
        parts.extensions.insert(id);
    }
    let request = Request::from_parts(parts, body.into());
    let answering = async move {
        match form {
            Some(form) => form.handle_once(next.run(request)).await,
            None => Ok(next.run(request).await),
        }
    };
    // A disconnect drops this future, but not a task, so a move that has arrived is made.
    app.tasks.spawn(answering.in_current_span()).await.map_err(anyhow::Error::from)?
}

async fn read(mut request: Request, limit: usize) -> Result<Bytes, Problem> {
    let too_large =
        Problem::refused(StatusCode::PAYLOAD_TOO_LARGE, Message::new("error-too-large"));
    if request.body().size_hint().lower() > limit as u64 {
        return Err(too_large);
    }
    DefaultBodyLimit::max(limit).apply(&mut request);
    match timeout(BODY_TIME, Bytes::from_request(request, &())).await {
        Ok(Ok(body)) => Ok(body),
        Ok(Err(refusal)) if refusal.status() == too_large.status => Err(too_large),
        Ok(Err(refusal)) => {
            Err(Problem::refused(refusal.status(), Message::new("error-malformed")))
        }
        Err(_) => {
            Err(Problem::refused(StatusCode::REQUEST_TIMEOUT, Message::new("error-too-slow")))
        }
    }
}

pub fn check_owner(app: &App, parts: &Parts) -> Result<()> {
    // Whoever asks to log out wants to leave nobody logged in, whichever tab they use.
    let is_logout = accounts::LOGOUT_ROUTES.contains(&parts.uri.path());
    let Some(owner) = parts.extensions.get().and_then(FormId::owner).filter(|_| !is_logout) else {
        return Ok(());
    };
    let why = match (owner, Viewer::of(parts)) {
        (Owner::Player(_), None) => return Err(Error::LoginRequired(ReturnTo::back_to(parts))),
        (Owner::Player(player), Some(viewer)) if viewer.id != player => {
            Message::new("error-other-account")
        }
        (Owner::Visitor(mark), _) if mark != visit::mark(app, parts.extensions.get()) => {
            Message::new("error-earlier-visit")
        }
        _ => return Ok(()),
    };
    let page = ReturnTo::back_to(parts).to_string();
    let problem = Problem::refused(StatusCode::CONFLICT, why);
    Err(problem.with_recovery_link(Message::new("error-open-again"), page).into())
}
