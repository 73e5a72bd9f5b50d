//! A player's bluff matches in their export. They are built from views, which hold no secret.

use serde_json::{Value, json};

use super::{
    status::BluffStatus,
    store::{self, Bluff},
    view::BluffView,
};
use crate::{
    clock::SiteTime,
    db::{self, Db},
    matches::MatchId,
    player::PlayerId,
};

const BATCH: i64 = 200;

pub async fn batch(db: Db, player: PlayerId, before: i64) -> db::Result<Vec<(i64, Value)>> {
    let bluffs = store::older_than(&mut db.read().await?, player, MatchId(before), BATCH).await?;
    let now = db.clock().site_now();
    Ok(bluffs.iter().map(|bluff| (bluff.match_.id.0, to_json(bluff, player, now))).collect())
}

fn to_json(bluff: &Bluff, player: PlayerId, now: SiteTime) -> Value {
    let BluffView { match_, deal, .. } = BluffView::new(bluff, player, now);
    let deal = deal.as_ref();
    json!({
        "id": match_.id,
        "status": match_.status,
        "side": match_.seat.mine_first("challenger", "opponent").0,
        "opponent": match_.opponent.id(),
        "bot_level": deal.and_then(|deal| Some(deal.bot?.number())),
        "rated": match_.scored,
        "created_at": match_.created_at,
        "ended_at": match_.result.as_ref().map(|result| result.ended_at),
        "play": BluffStatus::new(bluff, now),
        "fingerprint": deal.map(|deal| &deal.fingerprint),
        "seals": deal.map(|deal| &deal.seals),
        "seed": deal.and_then(|deal| Some(&deal.receipt.as_ref()?.seed)),
    })
}
