//! What becomes of a player's answers, and their audit.

use async_trait::async_trait;
use serde_json::json;

use super::answers::{self, Answer, PuzzleRecord};
use crate::{
    db::{self, Db, Tx},
    feature::{AccountChange, Audit, Export, Feature, Restore},
    player::PlayerId,
};

pub struct Daily;

#[async_trait]
impl Feature for Daily {
    async fn account_changed(
        &self,
        tx: &mut Tx,
        player: PlayerId,
        change: AccountChange,
    ) -> db::Result<()> {
        if let AccountChange::Deleted = change {
            answers::remove_all_of(tx, player).await?;
        }
        Ok(())
    }

    async fn export(&self, db: &Db, player: PlayerId, export: &mut Export) -> db::Result<()> {
        let mut conn = db.read().await?;
        let record = PuzzleRecord::load(&mut conn, player, db.clock().today()).await?;
        export.add_to_account([
            ("puzzle_streak", json!(record.streak)),
            ("best_puzzle_streak", json!(record.best_streak)),
        ]);
        let answers = answers::all_of(&mut conn, player).await?.into_iter().map(|Answer { day, number, card, is_right, .. }| {
            json!({"day": day.to_string(), "puzzle": number, "card": card, "right": is_right})
        });
        export.sections.insert("puzzles".into(), answers.collect());
        Ok(())
    }

    async fn restore(&self, _: &mut Tx, _: &mut Restore) -> db::Result<()> {
        Ok(())
    }

    async fn remove_secrets(&self, _: &mut Tx) -> db::Result<()> {
        // Anyone can work out a position's best card with `cardduel bluff`.
        Ok(())
    }

    fn audits(&self) -> &'static [Audit] {
        &[
            Audit {
                fault: "puzzle answers that are judged wrongly, are not in the hand, or are a deleted player's",
                count: "SELECT count(*) FROM daily_answers a JOIN daily_puzzles d USING (day, number)
                        JOIN players p ON p.id = a.player_id
                        WHERE a.is_right <> (a.card = d.best) OR (d.attacker >> CAST(a.card AS INTEGER)) % 2 = 0
                           OR p.status = 'DELETED'",
            },
            Audit {
                fault: "puzzle streaks that do not follow from the answers",
                count: "WITH days AS (
                            SELECT player_id, day, count(*) AS answers, sum(streak) AS streak
                            FROM daily_answers GROUP BY player_id, day)
                        SELECT count(*) FROM days d LEFT JOIN days earlier ON earlier.player_id = d.player_id AND earlier.day = d.day - 1
                        WHERE CASE WHEN d.answers = 3 THEN d.streak NOT IN (1, coalesce(earlier.streak, 0) + 1)
                                   ELSE d.streak <> 0 END",
            },
        ]
    }
}
