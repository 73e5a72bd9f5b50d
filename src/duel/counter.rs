//! The defender's card, which decides the game.

use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;

use super::{
    detail::DuelPage,
    store::{self, Duel},
    timed_page::TimedPage,
    view::DuelView,
};
use crate::{
    accounts::queries::mark_active,
    db::Tx,
    matches::{DailyLimit, MatchId, Seat, access},
    player::PlayerId,
    web::{App, Error, Form, Layout, Message, Path, Result, ViewerOrGuest, whole_number},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct CardForm {
    pub card: String,
}

pub async fn submit(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    layout: Layout,
    Path(id): Path<MatchId>,
    Form(form): Form<CardForm>,
) -> Result<Response> {
    let duel =
        store::find(&mut app.db.read().await?, id, viewer.id).await?.ok_or(Error::NotFound)?;
    access::require_seat(&duel.match_, viewer.id, Seat::Opponent)?;
    let now = app.clock.site_now();
    if !duel.match_.status(now).is_open() {
        return Ok(access::already_ended(&duel.match_));
    }
    match counter(&app, &duel, viewer.id, &form.card).await {
        Err(error @ Error::Invalid(_)) if duel.match_.is_timed() => {
            let page = TimedPage::load(&app, layout, id, viewer.id).await?;
            error.show_on_form(|why| page.with_error(why))
        }
        Err(error @ Error::Invalid(_)) => {
            let page = DuelPage::load(&app, layout, DuelView::new(&duel, viewer.id, now)).await?;
            error.show_on_form(|why| page.with_error(why))
        }
        outcome => outcome,
    }
}

async fn counter(app: &App, duel: &Duel, me: PlayerId, typed: &str) -> Result<Response> {
    let card = whole_number(typed).and_then(|number| duel.defender_hand.card(number));
    let card = card.ok_or(Message::new("card-not-in-hand"))?;
    let (match_, limit) = (&duel.match_, DailyLimit::new(&app.config));
    let work = async |tx: &mut Tx| {
        if !store::finish(tx, match_.id, Some(me), duel.rule, [duel.attacker_card, card], limit)
            .await?
        {
            return Ok(access::already_ended(match_));
        }
        mark_active(tx, me).await?;
        Ok(Redirect::to(&match_.path()).into_response())
    };
    app.db.transaction(match_.scope(), work).await
}
