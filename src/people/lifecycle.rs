//! What becomes of a player's blocks and presence.

use async_trait::async_trait;
use serde_json::json;

use super::{blocks, presence};
use crate::{
    db::{self, Db, Tx},
    feature::{AccountChange, Audit, Export, Feature, Restore},
    player::PlayerId,
};

pub struct People;

#[async_trait]
impl Feature for People {
    async fn account_changed(
        &self,
        tx: &mut Tx,
        player: PlayerId,
        change: AccountChange,
    ) -> db::Result<()> {
        if let AccountChange::Deleted = change {
            blocks::remove_all_of(tx, player).await?;
            presence::remove(tx, player).await?;
        }
        Ok(())
    }

    async fn export(&self, db: &Db, player: PlayerId, export: &mut Export) -> db::Result<()> {
        let mut conn = db.read().await?;
        let blocked: Vec<_> =
            blocks::list(&mut conn, player).await?.iter().map(|other| other.id).collect();
        let presence = presence::of(&mut conn, player).await?;
        export.add_to_account([
            ("blocked", json!(blocked)),
            ("last_seen_at", json!(presence.seen_at)),
            ("presence_hidden", json!(presence.hidden)),
        ]);
        Ok(())
    }

    async fn restore(&self, tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
        if !restore.options.exact {
            blocks::carry_over(tx, restore).await?;
            for player in restore.ask_later(presence::hidden_players).await.unwrap_or_default() {
                presence::set_hidden(tx, player, true).await?;
            }
        }
        Ok(())
    }

    async fn remove_secrets(&self, _: &mut Tx) -> db::Result<()> {
        Ok(())
    }

    fn audits(&self) -> &'static [Audit] {
        &[Audit {
            fault: "deleted players whose last visit is still stored",
            count: "SELECT count(*) FROM presence JOIN players p ON p.id = player_id
                    WHERE p.status = 'DELETED'",
        }]
    }
}
