//! The defender's card, which decides the game.

use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;

use super::{
    access,
    detail::GamePage,
    game::{Game, GameId, Status},
    moves::{self, Ending},
    opponents, tally,
    view::{GameView, Side},
};
use crate::{
    clock::Time,
    db::Tx,
    player::PlayerId,
    web::{App, Form, Layout, Message, Path, Result, Viewer, whole_number},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct CounterForm {
    card: String,
}

pub async fn submit(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    Path(id): Path<GameId>,
    Form(form): Form<CounterForm>,
) -> Result<Response> {
    let game = access::load_for(&app, id, viewer.id, Side::Defender).await?;
    if game.status(Time::now()) != Status::Waiting {
        return Ok(access::too_late(id));
    }
    counter(&app, &game, viewer.id, &form.card).await.or_else(|error| {
        let page = GamePage::new(layout, GameView::new(&game, viewer.id, Time::now()))?;
        error.show_on_form(|why| page.with_error(why))
    })
}

async fn counter(app: &App, game: &Game, me: PlayerId, typed: &str) -> Result<Response> {
    let card = whole_number(typed).and_then(|number| game.defender_hand.card(number));
    let card = card.ok_or(Message::new("card-not-in-hand"))?;
    let gains = [
        (game.attacker_id, game.rule.points(game.attacker_card, card)),
        (me, game.rule.points(card, game.attacker_card)),
    ];

    let work = async |tx: &mut Tx| {
        let now = Time::now();
        if !moves::end(tx, game.id, Ending::Counter(card), now).await? {
            return Ok(access::too_late(game.id));
        }
        opponents::check_daily_limit(tx, &app.config, game.attacker_id, me, now).await?;
        tally::count(tx, gains, now, app.config.calendar.day(now)).await?;
        Ok(Redirect::to(&game.id.path()).into_response())
    };
    app.db.transaction(work).await
}
