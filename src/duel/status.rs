//! One duel's status as JSON, which can wait until the duel ends.

use axum::{
    Json,
    extract::State,
    response::{IntoResponse, Response},
};
use serde::{Deserialize, Serialize};
use tower_sessions::Session;

use super::{
    store::{self, Duel},
    timed,
    view::{DuelView, Receipt, Stage},
};
use crate::{
    accounts::logins,
    cards::{Card, Rule},
    clock::Time,
    matches::{MatchId, Status},
    notifications::{Poll, login_required},
    player::PlayerId,
    web::{App, Path, Query, Result},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct StatusQuery {
    wait: String,
}

#[derive(Serialize)]
struct DuelStatus {
    status: Status,
    #[serde(flatten)]
    result: Option<DuelResult>,
}

#[derive(Serialize)]
struct DuelResult {
    rule: Rule,
    attacker_card: Card,
    defender_card: Card,
    winner: Option<PlayerId>,
}

impl DuelStatus {
    fn new(duel: &Duel, player: PlayerId, now: Time) -> Self {
        let DuelView { game, stage, .. } = DuelView::new(duel, player, now);
        let Stage::Finished(Receipt { rule, attacker_card, defender_card, .. }) = stage else {
            return Self { status: game.status, result: None };
        };
        let winner = duel.game.winner.map(|seat| duel.game.number_of(seat));
        Self {
            status: game.status,
            result: Some(DuelResult { rule, attacker_card, defender_card, winner }),
        }
    }
}

pub async fn poll(
    State(app): State<App>,
    session: Session,
    Path(id): Path<MatchId>,
    Query(query): Query<StatusQuery>,
) -> Result<Response> {
    let Some(login) = logins::current(&app, &session).await? else { return Ok(login_required()) };
    let mut poll = Poll::open(&app, login.player, &query.wait)?;
    loop {
        let duel = store::find(&mut app.db.read().await?, id, login.player).await?;
        let now = app.clock.now();
        let status = match duel {
            Some(duel) => DuelStatus::new(&duel, login.player, now),
            // A tournament's duel exists before its attack.
            None => {
                let game = timed::find(&mut app.db.read().await?, id, login.player).await?;
                DuelStatus { status: game.status(now), result: None }
            }
        };
        if !status.status.is_open() || !poll.woken().await {
            return Ok(Json(status).into_response());
        }
    }
}
