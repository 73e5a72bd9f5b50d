//! Blocking a player, which stops challenges both ways and gives up any match in play with them.

use axum::{extract::State, response::Response};

use super::{ending, outcome::Ending, queries};
use crate::{
    accounts::queries::member,
    db::Tx,
    people::{self, blocks},
    player::PlayerId,
    web::{App, Error, Message, Path, Result, Viewer, notice},
};

pub(super) async fn block(
    State(app): State<App>,
    viewer: Viewer,
    Path(other): Path<PlayerId>,
) -> Result<Response> {
    if other == viewer.id {
        return Err(Message::new("block-self").into());
    }
    let work = async |tx: &mut Tx| {
        let member = member(tx, other).await?.ok_or(Error::NotFound)?;
        if !people::may_see(tx, Some(&viewer), &member).await? {
            return Err(Error::NotFound);
        }
        blocks::add(tx, viewer.id, other).await?;

        let open = queries::open_between(tx, viewer.id, other).await?;
        ending::end_for(tx, viewer.id, &open, Ending::of_leaving).await?;
        Ok(notice::redirect(&format!("/players/{other}"), "notice-blocked"))
    };
    app.db.transaction([viewer.id, other], work).await
}

pub(super) async fn unblock(
    State(app): State<App>,
    viewer: Viewer,
    Path(other): Path<PlayerId>,
) -> Result<Response> {
    app.db
        .transaction([viewer.id, other], async |tx| blocks::remove(tx, viewer.id, other).await)
        .await?;
    Ok(notice::redirect(&format!("/players/{other}"), "notice-unblocked"))
}
