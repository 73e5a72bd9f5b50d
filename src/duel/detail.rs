//! The page of one duel, at whichever stage it is.

use askama::Template;
use axum::{extract::State, response::Response};

use super::{
    store,
    view::{Commitment, DuelView, Stage},
};
use crate::{
    matches::{DailyLimit, MatchId, MatchView, SCORED_GAMES_A_DAY, Seat, Status, access},
    web::{App, Error, Layout, Message, Path, QrCode, Result, ViewerOrGuest, render},
};

#[derive(Template)]
#[template(path = "duel/detail.html")]
pub struct DuelPage {
    layout: Layout,
    match_: MatchView,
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
        let (DuelView { match_, commitment, stage }, now) = (duel, app.clock.now());
        let friendly = match (match_.status, match_.me.id(), match_.opponent.id()) {
            (Status::Waiting, Some(me), Some(opponent)) => DailyLimit::new(&app.config)
                .reached_with(&mut app.db.read().await?, me, app.clock.today())
                .await?
                .contains(&opponent),
            _ => false,
        };
        let (share, reveal) = (match_.share(&layout)?, match_.is_fresh_result(now));
        Ok(Self { layout, match_, commitment, stage, share, reveal, friendly, error: None })
    }

    /// It rises when a link is accepted, with each move and with the end. A script needs it to tell
    /// a page that is out of date.
    fn version(&self) -> i64 {
        let steps =
            [self.share.is_none(), self.commitment.seal.is_some(), !self.match_.status.is_open()];
        steps.into_iter().map(i64::from).sum()
    }

    pub fn with_error(self, why: Message) -> Self {
        Self { error: Some(why), ..self }
    }
}

pub async fn show(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    mut layout: Layout,
    Path(id): Path<MatchId>,
) -> Result<Response> {
    let duel = store::find(&mut app.db.read().await?, id, viewer.id).await?;
    let duel = duel.ok_or(Error::NotFound)?;
    let duel = DuelView::new(&duel, viewer.id, app.clock.site_now());
    access::mark_seen(&app, &mut layout, &duel.match_).await;
    render(&DuelPage::load(&app, layout, duel).await?)
}
