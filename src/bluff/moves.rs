//! Accepting a challenge, making a move, and resigning.

use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};

use super::{
    detail::{BluffPage, MoveForm},
    engine::{Move, Table},
    play,
    store::{self, Bluff},
};
use crate::{
    accounts::queries::mark_active,
    cards::{Hand, Rule},
    clock::SiteTime,
    db::Tx,
    matches::{self, Ending, Forfeit, Match, MatchId, Seat, Status, access, queries},
    player::{PlayerId, fold},
    web::{
        App, Error, Form, Layout, Message, Path, Result, Viewer, ViewerOrGuest, notice,
        whole_number,
    },
};

pub async fn accept(
    State(app): State<App>,
    viewer: Viewer,
    Path(id): Path<MatchId>,
) -> Result<Response> {
    let match_ = play::load(&app, id, viewer.id).await?.match_;
    access::require_seat(&match_, viewer.id, Seat::Opponent)?;
    let work = async |tx: &mut Tx| {
        let match_ = queries::find(tx, id, viewer.id).await?.ok_or(Error::NotFound)?;
        match match_.status(tx.site_now()) {
            Status::Waiting => {
                play::deal(&app, tx, &match_).await?;
                mark_active(tx, viewer.id).await?;
            }
            Status::Playing => {}
            _ => return Ok(access::already_ended(&match_)),
        }
        Ok(Redirect::to(&match_.path()).into_response())
    };
    app.db.transaction(match_.scope(), work).await
}

pub async fn submit(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    layout: Layout,
    Path(id): Path<MatchId>,
    Form(form): Form<MoveForm>,
) -> Result<Response> {
    let bluff = play::load(&app, id, viewer.id).await?;
    match make_move(&app, &bluff, viewer.id, &form).await {
        Err(error @ Error::Invalid(_)) => {
            let page = BluffPage::new(&app, layout, &bluff, viewer.id)?;
            error.show_on_form(|why| page.with_refusal(form, why))
        }
        outcome => outcome,
    }
}

async fn make_move(app: &App, bluff: &Bluff, me: PlayerId, form: &MoveForm) -> Result<Response> {
    let match_ = &bluff.match_;
    if let Some(answer) = out_of_date(bluff, me, form, app.clock.site_now()) {
        return Ok(answer);
    }
    let mut deal = bluff.deal.clone().ok_or(Error::NotFound)?;
    if deal.table().turn() != match_.seat_of(me) {
        return Err(Error::Forbidden(Message::new("bluff-not-your-turn")));
    }
    let rounds_before = deal.table().rounds.len();
    deal.play(read_move(deal.table(), form)?).map_err(anyhow::Error::from)?;
    let deal = play::with_bot_moves(app, deal).await?;

    let work = async |tx: &mut Tx| {
        let stored = store::find(tx, match_.id, me).await?.ok_or(Error::NotFound)?;
        if let Some(answer) = out_of_date(&stored, me, form, tx.site_now()) {
            return Ok(answer);
        }
        play::save(app, tx, match_, &deal, rounds_before, Some(me)).await?;
        mark_active(tx, me).await?;
        Ok(Redirect::to(&match_.path()).into_response())
    };
    app.db.transaction(match_.scope(), work).await
}

/// The answer to a move that was not made on the match as it stands now.
fn out_of_date(bluff: &Bluff, me: PlayerId, form: &MoveForm, now: SiteTime) -> Option<Response> {
    let match_ = &bluff.match_;
    if is_second_tap(bluff, me, form) {
        return Some(Redirect::to(&match_.path()).into_response());
    }
    if match_.status(now) != Status::Playing || match_.is_overdue(now) {
        return Some(not_in_play(match_, now));
    }
    let is_old = whole_number(&form.version) != Some(bluff.version(now));
    is_old.then(|| notice::redirect(&match_.path(), "notice-bluff-moved-on"))
}

/// Whether a page has sent a move that the player has already made on that version.
fn is_second_tap(bluff: &Bluff, me: PlayerId, form: &MoveForm) -> bool {
    let (Some(deal), Some(version)) = (&bluff.deal, whole_number(&form.version)) else {
        return false;
    };
    // Only the player's own moves count, or the answer would give the other's rule away.
    let my_hand = deal.table().dealt_hand(bluff.match_.seat_of(me));
    let Some(card) = whole_number(&form.card).and_then(|number| my_hand.card(number)) else {
        return false;
    };
    let sent = [Some(Move::Counter(card)), read_rule(form).map(|rule| Move::Attack(card, rule))];
    !form.form_id.is_empty() && deal.move_on(version).is_some_and(|made| sent.contains(&Some(made)))
}

fn not_in_play(match_: &Match, now: SiteTime) -> Response {
    match match_.status(now) {
        Status::Waiting => notice::redirect(&match_.path(), "notice-bluff-not-dealt"),
        _ => access::already_ended(match_),
    }
}

/// The move of the player whose turn it is. A rule that comes with a counter is ignored.
fn read_move(table: &Table, form: &MoveForm) -> Result<Move, Message> {
    let card = whole_number(&form.card).and_then(|number| Hand::DECK.card(number));
    let card = card.ok_or(Message::new("bluff-no-card"))?;
    let holds = |hand: Hand| hand.card(card.number()).is_some();
    if !holds(table.dealt_hand(table.turn())) {
        return Err(Message::new("bluff-card-not-mine").with("card", card));
    }
    if !holds(table.hand(table.turn())) {
        return Err(Message::new("bluff-card-spent").with("card", card));
    }
    if table.shown.is_some() {
        return Ok(Move::Counter(card));
    }
    Ok(Move::Attack(card, read_rule(form).ok_or(Message::new("bluff-no-rule"))?))
}

fn read_rule(form: &MoveForm) -> Option<Rule> {
    Rule::BOTH.into_iter().find(|rule| fold(rule.as_str()) == fold(form.rule.trim()))
}

pub async fn resign(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    Path(id): Path<MatchId>,
) -> Result<Response> {
    let match_ = play::load(&app, id, viewer.id).await?.match_;
    let work = async |tx: &mut Tx| {
        let ending = Ending::Forfeited(match_.seat_of(viewer.id), Forfeit::Resigned);
        if matches::end(tx, Some(viewer.id), &[(id, ending)]).await? == 0 {
            return Ok(not_in_play(&match_, tx.site_now()));
        }
        mark_active(tx, viewer.id).await?;
        Ok(Redirect::to(&match_.path()).into_response())
    };
    app.db.transaction(match_.scope(), work).await
}
