//! Reading the logged-in player, with what the header of a page shows about them.

use tower_sessions::Session;

use crate::{
    accounts::logins::{self, Login},
    db::fetch_optional,
    web::{App, Result, Viewer},
};

#[derive(sqlx::FromRow)]
struct Row {
    #[sqlx(flatten)]
    viewer: Viewer,
    session_data: String,
}

/// The player whom this browser's login lets in, as they are now.
pub async fn find(app: &App, session: &Session) -> Result<Option<Viewer>> {
    Ok(find_with_login(app, session).await?.map(|(viewer, _)| viewer))
}

/// Every page needs this, so one query reads the login, its player and their counts.
pub async fn find_with_login(app: &App, session: &Session) -> Result<Option<(Viewer, Login)>> {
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
