//! The logged-in player. As an extractor, it sends visitors to the login page and refuses guests.

use axum::{
    extract::{FromRequestParts, OptionalFromRequestParts},
    http::{Method, request::Parts},
};

use super::{
    app::App,
    error::{Error, Result},
    message::Message,
    return_to::ReturnTo,
};
use crate::{
    clock::{SiteTime, Time},
    player::{Avatar, ClassId, Participant, PlayerId},
};

/// The logged-in player, with all that the header of every page shows about them.
#[derive(Clone, Debug, sqlx::FromRow)]
pub struct Viewer {
    pub id: PlayerId,
    pub name: String,
    pub avatar: Option<Avatar>,
    pub is_admin: bool,
    pub may_host: bool,
    /// They joined a tournament with a nickname alone, and can reach little besides it.
    pub is_guest: bool,
    /// A pupil sees only this class.
    pub pupil_of: Option<ClassId>,
    /// They teach a class, or have joined one by its link.
    pub has_classes: bool,
    pub score: i64,
    /// How many matches wait for the player's move.
    pub my_turn: i64,
    /// How many results the player has yet to look at.
    pub unseen: i64,
    /// The part of the score that those results gave, which the header leaves out.
    pub unseen_points: i64,
    /// The tournament whose final waits for the player, and when they forfeit it.
    pub called_to: Option<i64>,
    pub called_until: Option<SiteTime>,
    /// The number of the player's latest event. A page polls for later ones.
    pub news: i64,
    #[sqlx(skip)]
    pub logged_in_at: Time,
}

impl Viewer {
    pub fn participant(&self) -> Participant {
        Participant::new(self.id, Some(self.name.clone()), self.avatar)
    }

    pub fn is_pupil(&self) -> bool {
        self.pupil_of.is_some()
    }

    pub fn require_member(&self) -> Result<()> {
        if self.is_guest {
            Err(Error::Forbidden(Message::new("guest-members-only")))
        } else {
            Ok(())
        }
    }

    /// A layer of the router has looked up the request's login.
    pub fn of(parts: &Parts) -> Option<Self> {
        parts.extensions.get().cloned()
    }
}

impl FromRequestParts<App> for Viewer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let ViewerOrGuest(viewer) = ViewerOrGuest::from_request_parts(parts, app).await?;
        viewer.require_member()?;
        Ok(viewer)
    }
}

/// The extractor of the few routes that guests may use too.
pub struct ViewerOrGuest(pub Viewer);

impl FromRequestParts<App> for ViewerOrGuest {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let viewer = Viewer::of(parts);
        let viewer = viewer.ok_or_else(|| Error::LoginRequired(ReturnTo::back_to(parts)))?;
        if parts.method == Method::POST {
            app.limits.forms.check(&viewer.id)?;
        }
        Ok(Self(viewer))
    }
}

impl OptionalFromRequestParts<App> for Viewer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Option<Self>> {
        Ok(Self::of(parts))
    }
}
