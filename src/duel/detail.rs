//! The page of one duel, at whichever stage it is.

use askama::Template;
use axum::{
    extract::State,
    response::{Redirect, Response},
};

use super::view::{Commitment, DuelView, Stage};
use crate::{
    matches::{DailyLimit, Kind, MatchId, MatchView, SCORED_GAMES_A_DAY, Seat, Status, access},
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
    /// The duel is waiting, and would be a friendly if it were countered now.
    friendly: bool,
    error: Option<Message>,
}

impl DuelPage {
    pub async fn load(app: &App, layout: Layout, duel: DuelView) -> Result<Self> {
        let (DuelView { game, commitment, stage }, now) = (duel, app.clock.now());
        let friendly = match (game.status, game.me.id(), game.opponent.id()) {
            (Status::Waiting, Some(me), Some(opponent)) => DailyLimit::new(&app.config)
                .reached_with(&mut app.db.read().await?, me, app.clock.today())
                .await?
                .contains(&opponent),
            _ => false,
        };
        let address =
            game.link.as_ref().map(|token| layout.absolute(&format!("/challenges/{token}")));
        let share =
            address.map(|address| QrCode::new(&address).map(|qr| (address, qr))).transpose()?;
        let just_ended =
            game.result.as_ref().is_some_and(|result| result.ended_at.plus(REVEAL_SECONDS) > now);
        let reveal = game.unseen || just_ended;
        Ok(Self { layout, game, commitment, stage, share, reveal, friendly, error: None })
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
    mut layout: Layout,
    Path(id): Path<MatchId>,
) -> Result<Response> {
    let duel = DuelView::load(&app, id, viewer.id).await?;
    access::mark_seen(&app, &mut layout, &duel.game).await;
    render(&DuelPage::load(&app, layout, duel).await?)
}

/// A move's address, opened from the browser's history or after a login, leads to its duel.
pub async fn redirect(Path(id): Path<MatchId>) -> Redirect {
    Redirect::to(&id.path(Kind::Duel))
}
