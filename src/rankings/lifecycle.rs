//! What becomes of a player's totals, and how they are audited.

use async_trait::async_trait;
use serde_json::json;

use super::totals;
use crate::{
    db::{self, Db, Tx, execute},
    feature::{AccountChange, Audit, Export, Feature, Restore},
    player::PlayerId,
};

pub struct Rankings;

#[async_trait]
impl Feature for Rankings {
    async fn account_changed(
        &self,
        tx: &mut Tx,
        player: PlayerId,
        change: AccountChange,
    ) -> db::Result<()> {
        match change {
            AccountChange::Deleted => erase(tx, player).await,
            AccountChange::Suspended | AccountChange::Reinstated | AccountChange::PasswordReset => {
                Ok(())
            }
        }
    }

    async fn export(&self, db: &Db, player: PlayerId, export: &mut Export) -> db::Result<()> {
        let totals = totals::of(&mut db.read().await?, player).await?;
        export.add_to_account([
            ("score", json!(totals.score)),
            ("wins", json!(totals.record.wins)),
            ("losses", json!(totals.record.losses)),
            ("draws", json!(totals.record.draws)),
            ("streak", json!(totals.streak)),
            ("best_streak", json!(totals.best_streak)),
        ]);
        Ok(())
    }

    async fn restore(&self, _: &mut Tx, _: &mut Restore) -> db::Result<()> {
        Ok(())
    }

    fn audits(&self) -> &'static [Audit] {
        &[
            Audit {
                fault: "rank counts that do not match the players with that score",
                count: "SELECT count(*) FROM (
                            SELECT 1 FROM (
                                SELECT board, score, players FROM score_counts
                                UNION ALL SELECT 0, score, -1 FROM scores WHERE ranked
                                UNION ALL SELECT week, score, -1 FROM weekly_scores) AS entries
                            GROUP BY board, score HAVING sum(players) <> 0) AS wrong",
            },
            Audit {
                fault: "score charts that do not end at the player's score",
                count: "SELECT count(*) FROM scores s JOIN players p ON p.id = s.player_id
                        LEFT JOIN score_history h
                            ON h.player_id = s.player_id AND h.number = s.wins + s.losses + s.draws
                        WHERE p.status <> 'DELETED' AND coalesce(h.score, 0) <> s.score",
            },
        ]
    }
}

/// Takes the player off the boards. Their totals stay, since their opponents' games do.
async fn erase(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    execute!(tx, "UPDATE scores SET ranked = FALSE WHERE player_id = $1", player)?;
    execute!(tx, "DELETE FROM score_history WHERE player_id = $1", player)?;
    execute!(tx, "DELETE FROM weekly_scores WHERE player_id = $1", player).map(drop)
}
