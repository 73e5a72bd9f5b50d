//! The page of one bluff match, at whichever stage it is.

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;

use super::{
    engine::{self, Level, ROUNDS, RoundReview},
    messages::{self, Lesson},
    play,
    store::Bluff,
    view::{BluffView, DealView},
};
use crate::{
    cards::Rule,
    matches::{Forfeit, MatchId, MatchView, SCORED_GAMES_A_DAY, Seat, Status, access},
    player::PlayerId,
    rankings::ratings::RatingChange,
    web::{App, Layout, Message, Path, QrCode, Result, ViewerOrGuest, render},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct MoveForm {
    pub form_id: String,
    pub version: String,
    pub card: String,
    pub rule: String,
}

#[derive(Template)]
#[template(path = "bluff/detail.html")]
pub struct BluffPage {
    layout: Layout,
    match_: MatchView,
    version: i64,
    deal: Option<DealView>,
    /// The address of an open challenge link, and its QR code.
    share: Option<(String, QrCode)>,
    /// Whether the latest round is revealed step by step.
    reveal: bool,
    rating: Option<RatingChange>,
    /// It is empty until the match is finished.
    review: Vec<RoundReview>,
    /// The move that was refused, so that the player need not pick it again.
    form: MoveForm,
    error: Option<Message>,
}

impl BluffPage {
    pub fn new(app: &App, layout: Layout, bluff: &Bluff, me: PlayerId) -> Result<Self> {
        let now = app.clock.site_now();
        let BluffView { match_, version, deal } = BluffView::new(bluff, me, now);
        let finished = deal.as_ref().filter(|_| match_.status == Status::Finished);
        let review = finished.map_or(Vec::new(), |deal| engine::review(&deal.table, match_.seat));
        let reveal = deal.as_ref().is_some_and(|DealView { table, .. }| match match_.status {
            // A player who has attacked since has seen the round before.
            Status::Playing => {
                !table.rounds.is_empty() && (match_.my_turn || table.shown.is_none())
            }
            _ => table.is_over() && match_.is_fresh_result(app.clock.now()),
        });
        let (share, rating, form) = (match_.share(&layout)?, bluff.rating, MoveForm::default());
        Ok(Self { layout, match_, version, deal, share, reveal, rating, review, form, error: None })
    }

    pub fn with_refusal(self, form: MoveForm, why: Message) -> Self {
        Self { form, error: Some(why), reveal: false, ..self }
    }

    fn bot(&self) -> Option<Level> {
        self.deal.as_ref()?.bot
    }

    fn lesson(&self, deal: &DealView) -> Option<Lesson> {
        let teaches = deal.bot == Some(Level::Easy) && self.match_.my_turn;
        if teaches { Lesson::new(&deal.table) } else { None }
    }

    /// Whether this may be the player's first look at the table.
    fn is_opening(&self, deal: &DealView) -> bool {
        let has_attacked = deal.table.shown.is_some() && !self.match_.my_turn;
        deal.table.rounds.is_empty() && !has_attacked && self.error.is_none()
    }

    /// Why a finished match had fewer than four rounds.
    fn early_end(&self, deal: &DealView) -> Option<Message> {
        let result = self.match_.result.as_ref()?;
        Some(match (result.forfeit(), result.is_win()) {
            (Some(Forfeit::Resigned), true) => Message::new("bluff-they-resigned"),
            (Some(Forfeit::Resigned), false) => Message::new("bluff-you-resigned"),
            (Some(Forfeit::OutOfTime), true) => Message::new("bluff-they-were-late"),
            (Some(Forfeit::OutOfTime), false) => Message::new("bluff-you-were-late"),
            (Some(Forfeit::Removed), true) => Message::new("bluff-they-were-removed"),
            (Some(Forfeit::Removed), false) => Message::new("tournament-you-were-removed"),
            (None, _) if deal.table.rounds.len() < ROUNDS => {
                let position = deal.table.position();
                let why = Message::new("bluff-decided-early");
                why.with("lead", position.lead.abs()).with("swing", position.swing())
            }
            (None, _) => return None,
        })
    }
}

pub async fn show(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    layout: Layout,
    Path(id): Path<MatchId>,
) -> Result<Response> {
    let bluff = play::load(&app, id, viewer.id).await?;
    let mut page = BluffPage::new(&app, layout, &bluff, viewer.id)?;
    access::mark_seen(&app, &mut page.layout, &page.match_).await;
    render(&page)
}
