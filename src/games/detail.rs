//! One game, at whichever stage it is.

use askama::Template;
use axum::{
    extract::State,
    response::{Redirect, Response},
};

use super::{
    access,
    game::{GameId, Status},
    moves,
    view::{GameView, Side, Stage},
};
use crate::{
    clock::Time,
    web::{App, Frame, Message, Path, QrCode, Result, Viewer, render},
};

/// The result of a game that ended this many seconds ago is still revealed step by step.
const FRESH_SECONDS: i64 = 10;

#[derive(Template)]
#[template(path = "games/detail.html")]
pub struct GamePage {
    frame: Frame,
    game: GameView,
    /// The address of an open challenge link, and its QR code.
    share: Option<(String, QrCode)>,
    reveal: bool,
    error: Option<Message>,
}

impl GamePage {
    pub fn new(frame: Frame, game: GameView) -> Result<Self> {
        let (mut share, mut reveal) = (None, false);
        match &game.stage {
            Stage::Waiting { link: Some(token), .. } => {
                let address = frame.absolute(&format!("/challenges/{token}"));
                share = Some((address.clone(), QrCode::new(&address)?));
            }
            Stage::Finished(outcome) => {
                reveal = game.unseen || outcome.ended_at.plus(FRESH_SECONDS) > Time::now();
            }
            _ => {}
        }
        Ok(Self { frame, game, share, reveal, error: None })
    }

    pub fn refusing(self, why: Message) -> Self {
        Self { error: Some(why), ..self }
    }
}

pub async fn show(
    State(app): State<App>,
    viewer: Viewer,
    frame: Frame,
    Path(id): Path<GameId>,
) -> Result<Response> {
    let game = access::view(&app, id, viewer.id).await?;
    // The result matters more than the mark, so it shows even when nothing can be written.
    if game.unseen
        && let Err(error) = app.db.transaction(async |tx| moves::mark_seen(tx, id).await).await
    {
        tracing::warn!(%error, "cannot mark a result as seen");
    }
    render(&GamePage::new(frame, game)?)
}

/// A move's address, opened from the history or after a login, leads to its game.
pub async fn back(Path(id): Path<GameId>) -> Redirect {
    Redirect::to(&id.path())
}
