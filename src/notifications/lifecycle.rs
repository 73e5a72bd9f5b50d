//! What becomes of a player's events.

use async_trait::async_trait;

use super::events;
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
        if let AccountChange::Deleted = change {
            events::remove_all_of(tx, player).await?;
        }
        Ok(())
    }

    async fn export(&self, _: &Db, _: PlayerId, _: &mut Export) -> db::Result<()> {
        // An event only points to a match, and the export has the matches themselves.
        Ok(())
    }

    async fn restore(&self, _: &mut Tx, _: &mut Restore) -> db::Result<()> {
        Ok(())
    }

    async fn remove_secrets(&self, _: &mut Tx) -> db::Result<()> {
        Ok(())
    }

    fn audits(&self) -> &'static [Audit] {
        &[Audit {
            fault: "topics with a gap between their events",
            count: "SELECT count(*) FROM (SELECT 1 FROM events GROUP BY topic
                    HAVING count(*) <> max(number) - min(number) + 1) AS gaps",
        }]
    }
}
