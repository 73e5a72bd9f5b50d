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
    form_id: String,
    card: String,
}

pub async fn attack(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    layout: Layout,
    Path(id): Path<MatchId>,
    Form(form): Form<CardForm>,
) -> Result<Response> {
    submit(&app, layout, id, viewer.id, Seat::Challenger, &form).await
}

pub async fn counter(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    layout: Layout,
    Path(id): Path<MatchId>,
    Form(form): Form<CardForm>,
) -> Result<Response> {
    submit(&app, layout, id, viewer.id, Seat::Opponent, &form).await
}

async fn submit(
    app: &App,
    layout: Layout,
    id: MatchId,
    me: PlayerId,
    seat: Seat,
    form: &CardForm,
) -> Result<Response> {
    let found = store::find(&mut app.db.read().await?, id, me).await?;
    // Any other duel was made by its attack.
    let was_dealt_first = |duel: &Duel| duel.match_.is_live() || duel.match_.is_warm_up();
    let duel = found.filter(|duel| seat == Seat::Opponent || was_dealt_first(duel));
    let duel = duel.ok_or(Error::NotFound)?;
    let (match_, now) = (&duel.match_, app.clock.site_now());
    access::require_seat(match_, me, seat)?;
    let (to_page, number) =
        (Redirect::to(&match_.path()).into_response(), whole_number(&form.card));
    // A page's second tap goes where the first one led, with no word that the match had ended.
    let too_late = |ended: &Duel| match !form.form_id.is_empty() && ended.has_played(seat, number) {
        true => Redirect::to(&match_.path()).into_response(),
        false => access::already_ended(match_),
    };
    if !match_.status(now).is_open() {
        return Ok(too_late(&duel));
    }
    if !match_.is_turn_of(seat) {
        return Ok(to_page);
    }
    let Some(card) = number.and_then(|number| duel.hand_to_play().card(number)) else {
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
            return Ok(too_late(&store::find(tx, id, me).await?.ok_or(Error::NotFound)?));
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
