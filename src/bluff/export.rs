//! A player's bluff matches in their export. They are built from views, which hold no secret.

use futures_util::{
    StreamExt,
    stream::{self, BoxStream},
};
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

/// All of the player's bluff matches, newest first.
pub fn batches(db: Db, player: PlayerId) -> BoxStream<'static, db::Result<Vec<Value>>> {
    let next_batch = move |before| {
        let db = db.clone();
        async move {
            let bluffs = store::older_than(&mut db.read().await?, player, before, BATCH).await?;
            let batch =
                bluffs.iter().map(|bluff| to_json(bluff, player, db.clock().site_now())).collect();
            Ok(bluffs.last().map(|last| (batch, last.match_.id)))
        }
    };
    stream::try_unfold(MatchId(i64::MAX), next_batch).boxed()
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
