//! Logging out. Afterwards, nothing that the browser still holds opens the account.

use axum::{Extension, extract::State, response::Response};
use tower_cookies::Cookies;
use tower_sessions::Session;

use super::{access, logins, resets};
use crate::{
    db::{Topic, Tx},
    web::{
        App, Error, Result, ReturnTo, Viewer,
        form_id::{FormId, Owner},
        notice,
    },
};

pub async fn here(
    State(app): State<App>,
    viewer: Option<Viewer>,
    session: Session,
    cookies: Cookies,
) -> Result<Response> {
    let next = if viewer.as_ref().is_some_and(Viewer::is_pupil) { "/slip" } else { "/" };
    // A request with a made-up cookie should cause no write.
    if let Some(viewer) = viewer {
        let work = async |tx: &mut Tx| {
            resets::remove_opened(tx, viewer.id, &cookies).await?;
            // Its polls find that their login has ended.
            tx.wake(Topic::of_player(viewer.id));
            logins::store::remove_of_session(tx, &session).await
        };
        app.db.transaction([viewer.id], work).await?;
        logins::end(&app, &session, &cookies).await?;
    }
    Ok(notice::redirect(next, "notice-logged-out"))
}

pub async fn everywhere(
    State(app): State<App>,
    viewer: Option<Viewer>,
    form: Option<Extension<FormId>>,
    session: Session,
    cookies: Cookies,
) -> Result<Response> {
    let viewer = viewer.ok_or_else(|| Error::LoginRequired(ReturnTo::parse(super::SETTINGS)))?;
    // An old tab of another account must not end this one's logins on other devices.
    if matches!(form.and_then(|id| id.owner()), Some(Owner::Player(player)) if player != viewer.id)
    {
        return here(State(app), Some(viewer), session, cookies).await;
    }
    viewer.require_member()?;
    let work = async |tx: &mut Tx| access::revoke_access(tx, viewer.id).await;
    app.db.transaction([viewer.id], work).await?;
    logins::end(&app, &session, &cookies).await?;
    Ok(notice::redirect("/", "notice-logged-out-everywhere"))
}
