//! A player's duels in their export. They are built from views, which hold no secret.

use serde_json::{Value, json};

use super::{
    store,
    view::{DuelView, Stage},
};
use crate::{
    db::{self, Db},
    matches::MatchId,
    player::PlayerId,
};

const BATCH: i64 = 500;

pub async fn batch(db: Db, player: PlayerId, before: i64) -> db::Result<Vec<(i64, Value)>> {
    let duels = store::older_than(&mut db.read().await?, player, MatchId(before), BATCH).await?;
    let views = duels.iter().map(|duel| DuelView::new(duel, player, db.clock().site_now()));
    Ok(views.map(|duel| (duel.match_.id.0, to_json(&duel))).collect())
}

fn to_json(DuelView { match_, commitment, stage }: &DuelView) -> Value {
    let (my_card, result) = match (stage, &match_.result) {
        (Stage::Waiting { my_card }, _) => (*my_card, None),
        (Stage::Finished(receipt), Some(result)) => {
            let (my_card, their_card) = receipt.cards(match_.seat);
            let result = json!({
                "rule": receipt.rule,
                "their_card": their_card,
                "points": if match_.scored { result.my_points } else { 0 },
                "scored": match_.scored,
                "ended_at": result.ended_at,
                "seed": receipt.seed,
                "seal": commitment.seal,
                "salt": receipt.salt,
            });
            (Some(my_card), Some(result))
        }
        _ => (None, None),
    };
    json!({
        "id": match_.id,
        "status": match_.status,
        "side": match_.seat.mine_first("attacker", "defender").0,
        "practice": match_.is_practice(),
        "opponent": match_.opponent.id(),
        "created_at": match_.created_at,
        "fingerprint": commitment.fingerprint,
        "my_card": my_card,
        "result": result,
    })
}
