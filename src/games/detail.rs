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
    web::{App, Layout, Message, Path, QrCode, Result, Viewer, render},
};

/// The result of a game that ended this many seconds ago is still revealed step by step.
const FRESH_SECONDS: i64 = 10;

#[derive(Template)]
#[template(path = "games/detail.html")]
pub struct GamePage {
    layout: Layout,
    game: GameView,
    /// The address of an open challenge link, and its QR code.
    share: Option<(String, QrCode)>,
    reveal: bool,
    error: Option<Message>,
}

impl GamePage {
    pub fn new(layout: Layout, game: GameView) -> Result<Self> {
        let (mut share, mut reveal) = (None, false);
        match &game.stage {
            Stage::Waiting { link: Some(token), .. } => {
                let address = layout.absolute(&format!("/challenges/{token}"));
                share = Some((address.clone(), QrCode::new(&address)?));
            }
            Stage::Finished(outcome) => {
                reveal = game.unseen || outcome.ended_at.plus(FRESH_SECONDS) > Time::now();
            }
            _ => {}
        }
        Ok(Self { layout, game, share, reveal, error: None })
    }

    pub fn with_error(self, why: Message) -> Self {
        Self { error: Some(why), ..self }
    }
}

pub async fn show(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    Path(id): Path<GameId>,
) -> Result<Response> {
    let game = access::view(&app, id, viewer.id).await?;
    // The result matters more than the mark, so it shows even when nothing can be written.
    if game.unseen
        && let Err(error) = app.db.transaction(async |tx| moves::mark_seen(tx, id).await).await
    {
        tracing::warn!(%error, "cannot mark a result as seen");
    }
    render(&GamePage::new(layout, game)?)
}

/// A move's address, opened from the history or after a login, leads to its game.
pub async fn back(Path(id): Path<GameId>) -> Redirect {
    Redirect::to(&id.path())
}
