//! The layer that finds the logged-in player, with what the header of a page shows about them.

use axum::{
    extract::{Request, State},
    middleware::Next,
    response::Response,
};
use tower_sessions::Session;

use crate::{
    accounts::logins::{self, Login},
    db::fetch_optional,
    web::{App, ClientAddress, LiveAnswer, Peer, Result, Viewer, with_requester},
};

#[derive(sqlx::FromRow)]
struct Row {
    #[sqlx(flatten)]
    viewer: Viewer,
    session_data: String,
}

/// Adds the [`Viewer`] to the request and its response, and counts what its handler takes
/// against its address.
pub async fn identify(
    State(app): State<App>,
    session: Session,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    app.untrusted_proxy.note(request.headers(), request.extensions(), &app.config);
    let address = (request.extensions().get())
        .and_then(|Peer(peer)| ClientAddress::for_pools(*peer, request.headers(), &app.config));
    let (viewer, login) = load(&app, &session).await?.unzip();
    if let Some(viewer) = &viewer {
        request.extensions_mut().insert(viewer.clone());
    }
    let is_poll = request.extensions().get::<LiveAnswer>().is_some()
        || ["/news", "/status"].iter().any(|end| request.uri().path().ends_with(end));
    let mut response = with_requester(address, next.run(request)).await;
    if let Some(viewer) = viewer {
        response.extensions_mut().insert(viewer);
    }
    // This comes last, since the login may end while a poll waits, and its cookie would then
    // replace the browser's new one. The login has weeks to run, so a failure can be ignored.
    if login.is_some_and(|login| login.is_due_for_extension(app.clock.now(), is_poll)) {
        logins::extend(&app, &session).await.ok();
    }
    Ok(response)
}

/// Every page needs this, so one query reads the login, its player and their counts.
pub async fn load(app: &App, session: &Session) -> Result<Option<(Viewer, Login)>> {
    let Some(id_hash) = logins::id_hash(session) else { return Ok(None) };
    let sql = "SELECT v.*, l.data AS session_data,
                      (SELECT count(*) FROM matches WHERE turn_id = v.id AND deadline > $2) AS my_turn
               FROM logins l JOIN viewers v ON v.id = l.player_id
               WHERE l.id_hash = $1 AND l.expires_at > $2";
    let found = fetch_optional!(&mut app.db.read().await?, sql, id_hash, app.clock.site_now())?;
    let Some(Row { viewer, session_data }) = found else { return Ok(None) };
    let login = Login::from_session_data(&session_data)?;
    if login.is_abandoned(app.clock.now()) {
        return Ok(None);
    }
    Ok(Some((Viewer { logged_in_at: login.started_at(), ..viewer }, login)))
}
