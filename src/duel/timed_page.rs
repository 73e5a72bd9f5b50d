//! The page of a tournament's duel until both cards are played, and its attack form.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};

use super::{
    counter::CardForm,
    store,
    timed::{attack, find, seed_before_attack},
};
use crate::{
    accounts::queries::mark_active,
    cards::{Card, Hand},
    db::Tx,
    matches::{Forfeit, MatchId, MatchView, Seat, access},
    player::PlayerId,
    web::{App, Error, Form, Layout, Message, Path, Result, ViewerOrGuest, whole_number},
};

#[derive(Template)]
#[template(path = "duel/timed.html")]
pub(super) struct TimedPage {
    layout: Layout,
    match_: MatchView,
    /// The cards to pick from, when it is this player's move.
    hand: Option<Hand>,
    /// The attacker's own card, once it is played.
    my_card: Option<Card>,
    attacked: bool,
    fingerprint: String,
    error: Option<Message>,
}

impl TimedPage {
    pub async fn load(app: &App, mut layout: Layout, id: MatchId, me: PlayerId) -> Result<Self> {
        let mut conn = app.db.read().await?;
        let match_ = MatchView::new(&find(&mut conn, id, me).await?, me, app.clock.site_now());
        let is_attacker = match_.seat == Seat::Challenger;
        let (seed, hand, card) = match seed_before_attack(&mut conn, id).await? {
            Some(seed) => (seed.clone(), is_attacker.then(|| seed.attacker_hand()), None),
            None => {
                let duel = store::find(&mut conn, id, me).await?.ok_or(Error::NotFound)?;
                (duel.seed, (!is_attacker).then_some(duel.defender_hand), Some(duel.attacker_card))
            }
        };
        drop(conn);
        access::mark_seen(app, &mut layout, &match_).await;
        Ok(Self {
            layout,
            hand: hand.filter(|_| match_.status.is_open()),
            my_card: card.filter(|_| is_attacker),
            attacked: card.is_some(),
            fingerprint: hex::encode(seed.fingerprint()),
            match_,
            error: None,
        })
    }

    pub fn with_error(self, why: Message) -> Self {
        Self { error: Some(why), ..self }
    }

    fn forfeit(&self) -> Option<Forfeit> {
        Forfeit::from_summary(self.match_.result.as_ref()?.summary.as_deref()?)
    }
}

pub(super) async fn submit_attack(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    layout: Layout,
    Path(id): Path<MatchId>,
    Form(form): Form<CardForm>,
) -> Result<Response> {
    let me = viewer.id;
    let match_ = find(&mut app.db.read().await?, id, me).await?;
    access::require_seat(&match_, me, Seat::Challenger)?;
    let work = async |tx: &mut Tx| {
        if find(tx, id, me).await?.ended_at.is_some() {
            return Ok(access::already_ended(&match_));
        }
        if let Some(seed) = seed_before_attack(tx, id).await? {
            let card =
                whole_number(&form.card).and_then(|number| seed.attacker_hand().card(number));
            let card = card.ok_or(Message::new("card-not-in-hand"))?;
            attack(&app, tx, &match_, seed, card, Some(me)).await?;
            mark_active(tx, me).await?;
        }
        Ok(Redirect::to(&match_.path()).into_response())
    };
    match app.db.transaction(match_.scope(), work).await {
        Err(error @ Error::Invalid(_)) => {
            let page = TimedPage::load(&app, layout, id, me).await?;
            error.show_on_form(|why| page.with_error(why))
        }
        outcome => outcome,
    }
}
