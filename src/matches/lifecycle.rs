//! What becomes of a player's matches, and their audit.

use async_trait::async_trait;

use super::{departure, exposure};
use crate::{
    db::{self, Db, Tx},
    feature::{AccountChange, Audit, Export, Feature, Restore},
    player::PlayerId,
};

pub struct Matches;

#[async_trait]
impl Feature for Matches {
    async fn account_changed(
        &self,
        tx: &mut Tx,
        player: PlayerId,
        change: AccountChange,
    ) -> db::Result<()> {
        match change {
            AccountChange::Reinstated => Ok(()),
            // After a reset, an admin could otherwise look at their own opponent's card.
            AccountChange::Suspended | AccountChange::PasswordReset => {
                departure::end_all(tx, player, change).await
            }
            AccountChange::Deleted => {
                departure::end_all(tx, player, change).await?;
                departure::remove_practice(tx, player).await
            }
        }
    }

    async fn export(&self, _: &Db, _: PlayerId, _: &mut Export) -> db::Result<()> {
        // Each kind of game exports its own matches.
        Ok(())
    }

    async fn restore(&self, tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
        exposure::call_off_unsafe_matches(tx, restore).await
    }

    async fn remove_secrets(&self, tx: &mut Tx) -> db::Result<()> {
        exposure::replace_open_links(tx).await
    }

    fn audits(&self) -> &'static [Audit] {
        &[
            Audit {
                fault: "players whose list of games is not that of their matches",
                count: "WITH seats AS (
                            SELECT challenger_id AS player_id, id + coalesce(opponent_id, 0) AS ids FROM matches
                            UNION ALL SELECT opponent_id, id + challenger_id FROM matches WHERE opponent_id IS NOT NULL),
                        differences AS (
                            SELECT player_id, 1 AS listed, 1 AS counted, ids FROM seats
                            UNION ALL SELECT player_id, -1, 0, -match_id - coalesce(other_id, 0) FROM match_seats
                            UNION ALL SELECT player_id, 0, -matches, 0 FROM match_counts)
                        SELECT count(*) FROM (
                            SELECT 1 FROM differences GROUP BY player_id
                            HAVING sum(listed) <> 0 OR sum(counted) <> 0 OR sum(ids) <> 0) AS wrong",
            },
            Audit {
                fault: "waiting games of suspended or deleted players",
                count: "SELECT count(*) FROM matches m WHERE m.ended_at IS NULL AND EXISTS (
                            SELECT 1 FROM players p
                            WHERE p.id IN (m.challenger_id, m.opponent_id) AND p.status <> 'ACTIVE')",
            },
        ]
    }
}
