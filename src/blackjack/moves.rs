//! A move: one transaction, made on the state that the player saw or not at all.

use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;

use super::{
    engine::{Bet, Event, Refusal, Table},
    messages,
    records::{self, Record, RunPlacing},
    rounds::{self, PastRound},
    seats::{self, StoredSeat},
    switch::TurnedOn,
    table::{self, TablePage, TableQuery},
};
use crate::{
    db::Tx,
    player::PlayerId,
    web::{App, Error, Form, Layout, Path, Query, Result, Viewer, notice, whole_number},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct MoveForm {
    version: String,
    action: String,
    bet: String,
}

impl MoveForm {
    fn is_bet(&self) -> bool {
        matches!(self.action.as_str(), "bet" | "")
    }

    fn apply(&self, stored: &mut StoredSeat) -> Result<Option<Event>, Refusal> {
        let rng = &mut rand::rng();
        if self.action == "pass" {
            stored.seat.bet(Bet::PASS, rng)
        } else if self.is_bet() {
            let bet = Bet::new(whole_number(&self.bet).ok_or(Refusal::BetNotANumber)?)?;
            let event = stored.seat.bet(bet, rng)?;
            if bet != Bet::PASS {
                stored.last_bet = bet.chips();
            }
            Ok(event)
        } else {
            stored.seat.act(self.action.parse()?, rng)
        }
    }
}

enum Attempt {
    Made,
    Saved(RunPlacing),
    /// The table has moved on since the form was drawn.
    Stale,
    /// The player has been suspended or deleted since the request began.
    Barred,
}

pub async fn submit(
    State(app): State<App>,
    _: TurnedOn,
    viewer: Viewer,
    layout: Layout,
    Path(table): Path<Table>,
    Query(query): Query<TableQuery>,
    Form(form): Form<MoveForm>,
) -> Result<Response> {
    let back = table::path(table, query.wants_coach());
    let board = table::records_path(table, query.wants_coach());
    match app
        .db
        .transaction([viewer.id], async |tx| attempt(tx, viewer.id, table, &form).await)
        .await
    {
        Ok(Attempt::Made) => Ok(Redirect::to(&back).into_response()),
        Ok(Attempt::Saved(placing)) => Ok(match placing {
            RunPlacing::InTopTen => notice::redirect(&board, "notice-run-ranks"),
            RunPlacing::BelowOwnBest => notice::redirect(&board, "notice-run-below-best"),
            RunPlacing::OutsideTopTen => notice::redirect(&board, "notice-run-unranked"),
        }),
        Ok(Attempt::Stale) => Ok(notice::redirect(&back, "notice-table-moved-on")),
        Ok(Attempt::Barred) => Err(Error::LoginRequired(layout.here)),
        Err(refused @ Error::Invalid(_)) => {
            let page = TablePage::load(&app, layout, viewer.id, table, query.wants_coach()).await?;
            refused.show_on_form(|why| page.with_error(why, form.is_bet().then_some(form.bet)))
        }
        Err(other) => Err(other),
    }
}

async fn attempt(tx: &mut Tx, player: PlayerId, table: Table, form: &MoveForm) -> Result<Attempt> {
    // The player's transactions take turns, so this version is still the latest at the commit.
    let mut stored = seats::load(tx, player, table).await?;
    if whole_number(&form.version) != Some(stored.version) {
        return Ok(Attempt::Stale);
    }
    let event = form.apply(&mut stored).map_err(messages::refusal)?;
    stored.version += 1;
    if !seats::store(tx, player, table, &stored).await? {
        return Ok(Attempt::Barred);
    }

    let now = tx.now();
    Ok(match event {
        None => Attempt::Made,
        Some(Event::RoundOver { staked, net }) => {
            let view = stored.seat.view();
            if let Some(round) = PastRound::new(&view, staked, net, now) {
                rounds::add(tx, player, table, stored.version, &round).await?;
            }
            if table == Table::Casino {
                records::note_peak(tx, player, view.peak, now).await?;
            }
            Attempt::Made
        }
        Some(Event::Saved { balance, rounds }) => {
            let run = Record { balance, rounds: Some(rounds), created_at: now };
            Attempt::Saved(records::save_run(tx, player, &run).await?)
        }
    })
}
