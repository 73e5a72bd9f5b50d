//! The logged-in player. As an extractor, it sends everyone else to the login page.

use axum::{
    extract::{FromRequestParts, OptionalFromRequestParts},
    http::{Method, request::Parts},
};
use tower_sessions::Session;

use super::{
    app::App,
    error::{Error, Result},
    logins,
    return_to::ReturnTo,
};
use crate::{
    clock::Time,
    db::fetch_optional,
    player::{Participant, PlayerId},
};

#[derive(Clone, Debug, sqlx::FromRow)]
pub struct Viewer {
    pub id: PlayerId,
    pub name: String,
    pub score: i64,
    pub is_admin: bool,
    /// How many games wait for this player's counter.
    pub waiting: i64,
    /// How many changes this player's games have seen. A page polls for later ones.
    pub news: i64,
    pub logged_in_at: Time,
    expires_at: Time,
}

impl Viewer {
    pub fn participant(&self) -> Participant {
        Participant::Player(self.id, self.name.clone())
    }

    /// Like [`Self::load`], once a request.
    pub async fn find(parts: &mut Parts, app: &App) -> Result<Option<Self>> {
        if let Some(known) = parts.extensions.get::<Option<Self>>() {
            return Ok(known.clone());
        }
        let Some(session) = parts.extensions.get::<Session>() else { return Ok(None) };
        let viewer = Self::load(session, app).await?;
        parts.extensions.insert(viewer.clone());
        Ok(viewer)
    }

    /// Checks the login and loads the player in one query.
    pub async fn load(session: &Session, app: &App) -> Result<Option<Self>> {
        let Some(id) = session.id() else { return Ok(None) };
        let now = Time::now();
        let viewer: Option<Self> = fetch_optional!(
            &mut app.db.read().await?,
            "SELECT p.id, p.name, p.score, p.is_admin, p.news,
                    l.created_at AS logged_in_at, l.expires_at,
                    (SELECT count(*) FROM games
                     WHERE defender_id = p.id AND status = 'WAITING' AND expires_at > $2) AS waiting
             FROM logins l JOIN players p ON p.id = l.player_id
             WHERE l.id_hash = $1 AND l.expires_at > $2 AND p.standing = 'ACTIVE'",
            logins::hash(&id),
            now,
        )?;
        if let Some(viewer) = &viewer {
            logins::refresh(session, viewer.expires_at, now).await?;
        }
        Ok(viewer)
    }
}

impl FromRequestParts<App> for Viewer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let viewer = Self::find(parts, app).await?;
        let viewer = viewer.ok_or_else(|| Error::LoginRequired(ReturnTo::back_to(parts)))?;
        if parts.method == Method::POST {
            app.limits.writes.spend(&viewer.id)?;
        }
        Ok(viewer)
    }
}

impl OptionalFromRequestParts<App> for Viewer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Option<Self>> {
        Self::find(parts, app).await
    }
}
