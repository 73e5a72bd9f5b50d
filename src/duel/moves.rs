//! Playing a card in a duel that exists: the counter, and the attack of a live duel.

use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;

use super::{
    detail::DuelPage,
    store::{self, Attack, Duel},
    view::DuelView,
};
use crate::{
    accounts::queries::mark_active,
    cards::Card,
    db::{self, Tx},
    matches::{self, MatchId, Seat, access},
    player::PlayerId,
    web::{App, Error, Form, Layout, Message, Path, Result, ViewerOrGuest, whole_number},
};

/// The clock leaves no time to type a salt.
const LIVE_SALT: &str = "tournament";

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct CardForm {
    card: String,
}

pub async fn attack(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    layout: Layout,
    Path(id): Path<MatchId>,
    Form(form): Form<CardForm>,
) -> Result<Response> {
    submit(&app, layout, id, viewer.id, Seat::Challenger, &form.card).await
}

pub async fn counter(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    layout: Layout,
    Path(id): Path<MatchId>,
    Form(form): Form<CardForm>,
) -> Result<Response> {
    submit(&app, layout, id, viewer.id, Seat::Opponent, &form.card).await
}

async fn submit(
    app: &App,
    layout: Layout,
    id: MatchId,
    me: PlayerId,
    seat: Seat,
    typed: &str,
) -> Result<Response> {
    let found = store::find(&mut app.db.read().await?, id, me).await?;
    // Any other duel was made by its attack.
    let duel = found
        .filter(|duel| seat == Seat::Opponent || duel.match_.is_live())
        .ok_or(Error::NotFound)?;
    let (match_, now) = (&duel.match_, app.clock.site_now());
    access::require_seat(match_, me, seat)?;
    if !match_.status(now).is_open() {
        return Ok(access::already_ended(match_));
    }
    let to_page = Redirect::to(&match_.path()).into_response();
    if !match_.is_turn_of(seat) {
        return Ok(to_page);
    }
    let Some(card) = whole_number(typed).and_then(|number| duel.hand_to_play().card(number)) else {
        let page = DuelPage::load(app, layout, DuelView::new(&duel, me, now)).await?;
        return Error::from(Message::new("card-not-in-hand"))
            .show_on_form(|why| page.with_error(why));
    };
    let work = async |tx: &mut Tx| {
        // A second tap or the clock may have attacked since. A late counter finds the match ended.
        if seat == Seat::Challenger
            && !store::find(tx, id, me).await?.is_some_and(|duel| duel.match_.is_turn_of(seat))
        {
            return Ok(to_page);
        }
        if !play(app, tx, &duel, card, Some(me)).await? {
            return Ok(access::already_ended(match_));
        }
        mark_active(tx, me).await?;
        Ok(to_page)
    };
    app.db.transaction(match_.scope(), work).await
}

/// Plays the card that the duel waits for, and returns whether the match was still open. `by` is
/// the player, unless the clock moves for them.
pub async fn play(
    app: &App,
    tx: &mut Tx,
    duel: &Duel,
    card: Card,
    by: Option<PlayerId>,
) -> db::Result<bool> {
    let id = duel.match_.id;
    if let Some(attack) = duel.attack() {
        return store::finish(app, tx, id, &attack, card, by).await;
    }
    let attack = Attack::new(&duel.seed, LIVE_SALT, card);
    store::save_attack(tx, id, &duel.seed, &attack).await?;
    if duel.match_.against_bot {
        let counter = attack.defender_hand.any_card(&mut rand::rng());
        return store::finish(app, tx, id, &attack, counter, by).await;
    }
    matches::pass_turn(app, tx, &duel.match_, Seat::Opponent).await.map(|()| true)
}
