//! One duel's status as JSON, which can wait until the duel ends.

use axum::{extract::State, response::Response};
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
    clock::SiteTime,
    matches::{MatchId, Status},
    notifications::{Poll, Reading, login_required},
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
    fn new(duel: &Duel, player: PlayerId, now: SiteTime) -> Self {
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
    let poll = Poll::open(&app, &session, login.player, &query.wait)?;
    poll.answer(move |app| read(app, id, login.player)).await
}

async fn read(app: App, id: MatchId, me: PlayerId) -> Result<Reading> {
    let (mut conn, now) = (app.db.read().await?, app.clock.site_now());
    let status = match store::find(&mut conn, id, me).await? {
        Some(duel) => DuelStatus::new(&duel, me, now),
        // A tournament's duel exists before its attack.
        None => {
            DuelStatus { status: timed::find(&mut conn, id, me).await?.status(now), result: None }
        }
    };
    Reading::json(!status.status.is_open(), status)
}
