//! What becomes of a player's events and presence.

use async_trait::async_trait;
use serde_json::json;

use super::{events, presence};
use crate::{
    db::{self, Db, Tx},
    feature::{AccountChange, Audit, Export, Feature, Restore},
    player::PlayerId,
};

pub struct Notifications;

#[async_trait]
impl Feature for Notifications {
    async fn account_changed(
        &self,
        tx: &mut Tx,
        player: PlayerId,
        change: AccountChange,
    ) -> db::Result<()> {
        match change {
            AccountChange::Deleted => {
                presence::remove(tx, player).await?;
                events::remove_up_to(tx, &events::player_topic(player), i64::MAX).await
            }
            AccountChange::Suspended | AccountChange::Reinstated | AccountChange::PasswordReset => {
                Ok(())
            }
        }
    }

    async fn export(&self, db: &Db, player: PlayerId, export: &mut Export) -> db::Result<()> {
        // An event only points to a match, and the export has the matches themselves.
        let presence = presence::of(&mut db.read().await?, player).await?;
        export.add_to_account([
            ("last_seen_at", json!(presence.seen_at)),
            ("presence_hidden", json!(presence.hidden)),
        ]);
        Ok(())
    }

    async fn restore(&self, tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
        if !restore.options.exact {
            for player in restore.ask_later(presence::hidden_players).await.unwrap_or_default() {
                presence::set_hidden(tx, player, true).await?;
            }
        }
        Ok(())
    }

    fn audits(&self) -> &'static [Audit] {
        &[
            Audit {
                fault: "topics with a gap between their events",
                count: "SELECT count(*) FROM (SELECT 1 FROM events GROUP BY topic
                    HAVING count(*) <> max(number) - min(number) + 1) AS gaps",
            },
            Audit {
                fault: "deleted players whose last visit is still stored",
                count: "SELECT count(*) FROM presence JOIN players p ON p.id = player_id
                    WHERE p.status = 'DELETED'",
            },
        ]
    }
}
