//! The defender's card, which decides the game.

use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;

use super::{
    detail::{self, GamePage},
    game::{Game, GameId, Status},
    moves,
    opponents::{self, SCORED_PER_PAIR_A_DAY},
    tally,
    view::{GameView, Side},
};
use crate::{
    clock::Time,
    player::PlayerId,
    web::{App, Form, Frame, Message, Path, Result, Viewer, whole_number},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct CounterForm {
    card: String,
}

pub async fn submit(
    State(app): State<App>,
    viewer: Viewer,
    frame: Frame,
    Path(id): Path<GameId>,
    Form(form): Form<CounterForm>,
) -> Result<Response> {
    let game = detail::load_for(&app, id, viewer.id, Side::Defender).await?;
    if game.status(Time::now()) != Status::Waiting {
        return Ok(detail::too_late(id));
    }
    counter(&app, &game, viewer.id, &form.card).await.or_else(|error| {
        let page = GamePage::new(frame, GameView::new(&game, viewer.id, Time::now()))?;
        error.shown_on(|why| page.refusing(why))
    })
}

async fn counter(app: &App, game: &Game, me: PlayerId, typed: &str) -> Result<Response> {
    let card = whole_number(typed).and_then(|number| game.defender_hand.card(number));
    let card = card.ok_or(Message::new("card-not-in-hand"))?;
    let gains = [
        (game.attacker_id, game.rule.points(game.attacker_card, card)),
        (me, game.rule.points(card, game.attacker_card)),
    ];

    let mut tx = app.db.write().await?;
    let now = Time::now();
    if !moves::end(&mut tx, (game.id, me), Status::Finished, Some(card), now).await? {
        return Ok(detail::too_late(game.id));
    }
    let games_today = tally::count(&mut tx, gains, now, app.config.calendar.day(now)).await?;
    if app.config.rate_limits && games_today > SCORED_PER_PAIR_A_DAY {
        // Rolls back, and the game waits for tomorrow.
        return Err(opponents::enough_for_today(&app.config, now));
    }
    tx.commit().await?;
    Ok(Redirect::to(&game.id.path()).into_response())
}
