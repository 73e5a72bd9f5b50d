//! One duel's status as JSON, which can wait until the duel ends.

use axum::{Json, extract::State};
use serde::Serialize;

use super::{
    store::{self, Duel},
    view::{DuelView, Receipt, Stage},
};
use crate::{
    cards::{Card, Rule},
    clock::SiteTime,
    matches::{MatchId, Status, access},
    notifications::Poll,
    player::PlayerId,
    web::{App, Error, Path, Result, Vouch},
};

#[derive(Serialize)]
pub struct DuelStatus {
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
        let DuelView { match_, stage, .. } = DuelView::new(duel, player, now);
        let Stage::Finished(Receipt { rule, attacker_card, defender_card, .. }) = stage else {
            return Self { status: match_.status, result: None };
        };
        let winner = duel.match_.winner.map(|seat| duel.match_.number_of(seat));
        Self {
            status: match_.status,
            result: Some(DuelResult { rule, attacker_card, defender_card, winner }),
        }
    }
}

pub async fn poll(
    State(app): State<App>,
    poll: Poll,
    Path(id): Path<MatchId>,
) -> Result<Json<DuelStatus>> {
    let (me, asked_at) = (poll.viewer.id, app.clock.site_now());
    poll.until(|| read(&app, id, me, asked_at), |duel| !duel.status.is_open()).await.map(Json)
}

async fn read(app: &App, id: MatchId, me: PlayerId, asked_at: SiteTime) -> Result<DuelStatus> {
    let duel = store::find(&mut app.db.read().await?, id, me).await?.ok_or(Error::NotFound)?;
    access::note_heard(app, duel.match_.tournament_id, asked_at, Vouch::Program);
    Ok(DuelStatus::new(&duel, me, app.clock.site_now()))
}
