//! What becomes of a player's matches and blocks, and how the totals are audited against them.

use async_trait::async_trait;
use serde_json::json;

use super::{blocks, departure, exposure};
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
                blocks::remove_all_of(tx, player).await?;
                departure::remove_practice(tx, player).await
            }
        }
    }

    async fn export(&self, db: &Db, player: PlayerId, export: &mut Export) -> db::Result<()> {
        // Each kind of game exports its own matches.
        let blocked = blocks::list(&mut db.read().await?, player).await?;
        let ids: Vec<_> = blocked.iter().map(|blocked| blocked.id).collect();
        export.add_to_account([("blocked", json!(ids))]);
        Ok(())
    }

    async fn restore(&self, tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
        exposure::call_off_unsafe_matches(tx, restore).await?;
        if restore.options.exact { Ok(()) } else { blocks::carry_over(tx, restore).await }
    }

    fn audits(&self) -> &'static [Audit] {
        &[
            Audit {
                fault: "players whose score or record is not the sum of their games",
                count: "WITH results AS (
                            SELECT challenger_id AS player_id, challenger_points AS points,
                                   winner = 'CHALLENGER' AS won
                            FROM matches WHERE status = 'FINISHED' AND scored AND kind = 'DUEL'
                            UNION ALL SELECT opponent_id, opponent_points, winner = 'OPPONENT'
                            FROM matches WHERE status = 'FINISHED' AND scored AND kind = 'DUEL'),
                        sums AS (
                            SELECT player_id, sum(points) AS score, count(*) FILTER (WHERE won) AS wins,
                                   count(*) FILTER (WHERE NOT won) AS losses,
                                   count(*) FILTER (WHERE won IS NULL) AS draws
                            FROM results GROUP BY player_id)
                        SELECT count(*) FROM scores s LEFT JOIN sums ON sums.player_id = s.player_id
                        WHERE s.score <> coalesce(sums.score, 0) OR s.wins <> coalesce(sums.wins, 0)
                           OR s.losses <> coalesce(sums.losses, 0) OR s.draws <> coalesce(sums.draws, 0)",
            },
            Audit {
                fault: "games missing from the head-to-head records, or extra there",
                count: "SELECT abs((SELECT count(*) FROM matches WHERE status = 'FINISHED' AND scored AND kind = 'DUEL')
                            - (SELECT CAST(coalesce(sum(low_wins + high_wins + draws), 0) AS BIGINT) FROM rivalries))",
            },
            Audit {
                fault: "games missing from the daily totals, or extra there",
                count: "SELECT abs((SELECT count(*) FROM matches WHERE status = 'FINISHED' AND scored AND kind = 'DUEL')
                            - (SELECT CAST(coalesce(sum(games), 0) AS BIGINT) FROM daily_games))",
            },
            Audit {
                fault: "players whose rated record is not the sum of their bluff matches",
                count: "WITH results AS (
                            SELECT challenger_id AS player_id, winner = 'CHALLENGER' AS won
                            FROM matches WHERE status = 'FINISHED' AND scored AND kind = 'BLUFF'
                            UNION ALL SELECT opponent_id, winner = 'OPPONENT'
                            FROM matches WHERE status = 'FINISHED' AND scored AND kind = 'BLUFF'),
                        sums AS (
                            SELECT player_id, count(*) FILTER (WHERE won) AS wins,
                                   count(*) FILTER (WHERE NOT won) AS losses,
                                   count(*) FILTER (WHERE won IS NULL) AS draws
                            FROM results GROUP BY player_id)
                        SELECT count(*) FROM players p
                        LEFT JOIN ratings r ON r.player_id = p.id AND r.game = 'BLUFF'
                        LEFT JOIN sums ON sums.player_id = p.id
                        WHERE p.status <> 'DELETED'
                          AND (r.wins IS DISTINCT FROM sums.wins OR r.losses IS DISTINCT FROM sums.losses
                               OR r.draws IS DISTINCT FROM sums.draws)",
            },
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
