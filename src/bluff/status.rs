//! One bluff match as JSON, which can wait for its next version.

use std::collections::BTreeMap;

use axum::{Json, extract::State};
use serde::{Deserialize, Serialize};

use super::{engine::Round, play, store::Bluff, view::DealView};
use crate::{
    cards::{Card, Rule},
    clock::SiteTime,
    matches::{MatchId, Seat, Status, access},
    notifications::Poll,
    player::PlayerId,
    web::{App, Path, Query, Result, Vouch, whole_number},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct StatusQuery {
    since: String,
}

/// Both players get the same.
#[derive(Serialize)]
pub struct BluffStatus {
    status: Status,
    version: i64,
    turn: Option<PlayerId>,
    attacker: Option<PlayerId>,
    shown: Option<Card>,
    hands: BTreeMap<PlayerId, Vec<Card>>,
    totals: BTreeMap<PlayerId, i64>,
    rounds: Vec<RoundStatus>,
    winner: Option<PlayerId>,
    /// The seal of the rule that is face down.
    seal: Option<String>,
}

#[derive(Serialize)]
struct RoundStatus {
    attacker: PlayerId,
    attacker_card: Card,
    rule: Rule,
    defender_card: Card,
}

impl BluffStatus {
    pub fn new(bluff: &Bluff, now: SiteTime) -> Self {
        let (match_, status) = (&bluff.match_, bluff.match_.status(now));
        let deal = bluff.deal.as_ref().map(|deal| DealView::new(deal, status));
        let table = deal.as_ref().map(|deal| &deal.table);
        let in_play = table.filter(|_| status == Status::Playing);
        let shown = in_play.and_then(|table| table.shown);
        let sides = || {
            let seats = [Seat::Challenger, Seat::Opponent].into_iter();
            seats.filter_map(|seat| Some((match_.number_of(seat), seat, table?)))
        };
        let round = |&Round { attacker, attacker_card, rule, defender_card }: &Round| RoundStatus {
            attacker: match_.number_of(attacker),
            attacker_card,
            rule,
            defender_card,
        };
        Self {
            status,
            version: bluff.version(now),
            turn: match status {
                Status::Waiting => match_.opponent_id,
                _ => in_play.map(|table| match_.number_of(table.turn())),
            },
            attacker: in_play.map(|table| match_.number_of(table.attacker())),
            shown,
            hands: sides()
                .map(|(id, seat, table)| (id, table.hand(seat).cards().collect()))
                .collect(),
            totals: sides().map(|(id, seat, table)| (id, table.total(seat))).collect(),
            rounds: table.iter().flat_map(|table| &table.rounds).map(round).collect(),
            winner: match_.winner.map(|seat| match_.number_of(seat)),
            seal: shown.and(deal.as_ref()).and_then(|deal| deal.seals.last().cloned()),
        }
    }
}

/// Answers once the version differs from `since`.
pub async fn poll(
    State(app): State<App>,
    poll: Poll,
    Path(id): Path<MatchId>,
    Query(query): Query<StatusQuery>,
) -> Result<Json<BluffStatus>> {
    let (me, since) = (poll.viewer.id, whole_number(&query.since));
    let asked_at = app.clock.site_now();
    let read = || async {
        let bluff = play::load(&app, id, me).await?;
        access::note_heard(&app, bluff.match_.tournament_id, asked_at, Vouch::Program);
        Ok(BluffStatus::new(&bluff, app.clock.site_now()))
    };
    poll.until(read, |status| since != Some(status.version)).await.map(Json)
}
