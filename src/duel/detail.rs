//! The page of one duel, at whichever stage it is.

use askama::Template;
use axum::{
    extract::State,
    response::{Redirect, Response},
};

use super::view::{Commitment, DuelView, Stage};
use crate::{
    clock::Time,
    matches::{Kind, MatchId, MatchView, Seat, Status, access},
    player::Participant,
    web::{App, Layout, Message, Path, QrCode, Result, Viewer, render},
};

/// The result of a duel that ended this many seconds ago is still revealed step by step.
const REVEAL_SECONDS: i64 = 10;

#[derive(Template)]
#[template(path = "duel/detail.html")]
pub struct DuelPage {
    layout: Layout,
    game: MatchView,
    commitment: Commitment,
    stage: Stage,
    /// The address of an open challenge link, and its QR code.
    share: Option<(String, QrCode)>,
    reveal: bool,
    error: Option<Message>,
}

impl DuelPage {
    pub fn new(
        layout: Layout,
        DuelView { game, commitment, stage }: DuelView,
        now: Time,
    ) -> Result<Self> {
        let address =
            game.link.as_ref().map(|token| layout.absolute(&format!("/challenges/{token}")));
        let share =
            address.map(|address| QrCode::new(&address).map(|qr| (address, qr))).transpose()?;
        let just_ended =
            game.result.as_ref().is_some_and(|result| result.ended_at.plus(REVEAL_SECONDS) > now);
        let reveal = game.unseen || just_ended;
        Ok(Self { layout, game, commitment, stage, share, reveal, error: None })
    }

    pub fn with_error(self, why: Message) -> Self {
        Self { error: Some(why), ..self }
    }

    /// The attack page, with the same opponent chosen.
    fn rematch(&self) -> Option<String> {
        match &self.game.opponent {
            Participant::Player(id, _) => Some(format!("/games/attack?opponent={id}")),
            Participant::Bot => Some("/games/attack?opponent=bot".into()),
            Participant::Anyone => Some("/games/attack?opponent=link".into()),
            Participant::Former => None,
        }
    }
}

pub async fn show(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    Path(id): Path<MatchId>,
) -> Result<Response> {
    let duel = DuelView::load(&app, id, viewer.id).await?;
    access::mark_seen(&app, &duel.game).await;
    render(&DuelPage::new(layout, duel, app.clock.now())?)
}

/// A move's address, opened from the browser's history or after a login, leads to its duel.
pub async fn redirect(Path(id): Path<MatchId>) -> Redirect {
    Redirect::to(&id.path(Kind::Duel))
}
