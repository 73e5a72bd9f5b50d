//! What becomes of bluff matches in a deletion, an export or a restore, and their audit.

use async_trait::async_trait;
use serde_json::json;

use super::{Bluffs, KIND, bots_beaten, engine::Level, export, habits, seeks, store};
use crate::{
    db::{self, Db, Tx},
    feature::{AccountChange, Audit, Export, Feature, Restore},
    player::PlayerId,
    rankings::ratings::{self, Rating},
};

#[async_trait]
impl Feature for Bluffs {
    async fn account_changed(
        &self,
        tx: &mut Tx,
        player: PlayerId,
        change: AccountChange,
    ) -> db::Result<()> {
        // `matches` ends the open ones, and removes those against the bot.
        if let AccountChange::Deleted = change {
            habits::remove_of(tx, player).await?;
            bots_beaten::remove_of(tx, player).await?;
        }
        seeks::end(tx, player).await
    }

    async fn export(&self, db: &Db, player: PlayerId, export: &mut Export) -> db::Result<()> {
        let habit = habits::of(&mut db.read().await?, player).await?;
        let rating = ratings::of(&mut db.read().await?, KIND.name(), player).await?;
        let rating = rating.map(Rating::to_json);
        export.add_to_account([("bluff_habit", json!(habit)), ("bluff_rating", json!(rating))]);
        let levels = bots_beaten::by(&mut db.read().await?, player).await?;
        export.add_to_account([("bots_beaten", levels.into_iter().map(Level::number).collect())]);
        let db = db.clone();
        export.add_long_list("bluff_matches", move |before| {
            export::batch(db.clone(), player, before)
        });
        Ok(())
    }

    async fn restore(&self, tx: &mut Tx, _: &mut Restore) -> db::Result<()> {
        // `matches` calls off those whose rules have been seen.
        seeks::end_all(tx).await
    }

    async fn remove_secrets(&self, tx: &mut Tx) -> db::Result<()> {
        store::erase_open_secrets(tx).await
    }

    fn audits(&self) -> &'static [Audit] {
        AUDITS
    }
}

/// The first attacker attacks in the odd rounds, with the cards of `first_hand`.
const AUDITS: &[Audit] = &[
    Audit {
        fault: "bots that are listed as beaten without such a match, or the other way round",
        count: "SELECT count(*) FROM (
                    SELECT 1 FROM (
                        SELECT player_id, level FROM bluff_bots_beaten
                        UNION ALL SELECT DISTINCT m.challenger_id, b.bot_level FROM matches m JOIN bluffs b ON b.match_id = m.id
                        WHERE m.against_bot AND m.winner = 'CHALLENGER' AND m.tournament_id IS NULL) AS listed
                    GROUP BY player_id, level HAVING count(*) <> 2) AS wrong",
    },
    Audit {
        fault: "seeks of players who are not active members",
        count: "SELECT count(*) FROM bluff_seeks s JOIN players p ON p.id = s.player_id
                WHERE p.status <> 'ACTIVE' OR p.guest_until IS NOT NULL",
    },
    Audit {
        fault: "bluff matches whose deal does not fit their status",
        count: "SELECT count(*) FROM matches m LEFT JOIN bluffs b ON b.match_id = m.id
                WHERE m.kind = 'BLUFF' AND m.status <> 'CANCELLED'
                  AND (m.status IN ('PLAYING', 'FINISHED')) <> (b.match_id IS NOT NULL)",
    },
    Audit {
        fault: "bluff matches in which a card was played twice, or from the other hand",
        count: "SELECT count(*) FROM (
                    SELECT 1 FROM (
                        SELECT match_id, attacker_card AS card, number % 2 AS is_first_hands FROM bluff_rounds
                        UNION ALL SELECT match_id, defender_card, 1 - number % 2
                        FROM bluff_rounds WHERE defender_card IS NOT NULL) AS played
                    JOIN bluffs b ON b.match_id = played.match_id GROUP BY b.match_id
                    HAVING count(DISTINCT card) < count(*)
                        OR count(*) FILTER (WHERE (first_hand >> CAST(card AS INTEGER)) % 2 <> is_first_hands) > 0
                ) AS wrong",
    },
    Audit {
        fault: "bluff matches whose result does not follow from their rounds",
        count: "WITH judged AS (
                    SELECT match_id, (number % 2 = 1) <> challenger_attacks_first AS opponent_attacks, attacker_card, defender_card,
                           CASE WHEN (attacker_card > defender_card) = (rule = 'HIGH') THEN 1 ELSE -1 END AS sign
                    FROM bluff_rounds JOIN bluffs USING (match_id) WHERE defender_card IS NOT NULL),
                totals AS (
                    SELECT match_id,
                           sum(sign * CASE WHEN opponent_attacks THEN -defender_card ELSE attacker_card END) AS challengers,
                           sum(sign * CASE WHEN opponent_attacks THEN attacker_card ELSE -defender_card END) AS opponents
                    FROM judged GROUP BY match_id)
                SELECT count(*) FROM matches m LEFT JOIN totals t ON t.match_id = m.id
                WHERE m.kind = 'BLUFF' AND m.summary LIKE '[%'
                  AND (m.summary IS DISTINCT FROM '[' || challengers || ',' || opponents || ']'
                       OR m.winner IS DISTINCT FROM CASE WHEN challengers > opponents THEN 'CHALLENGER'
                                                         WHEN challengers < opponents THEN 'OPPONENT' END)",
    },
    Audit {
        fault: "players whose count of bluffs is not that of their rounds",
        count: "WITH counted AS (
                    SELECT CASE WHEN r.number % 2 = 1 THEN m.opponent_id ELSE m.challenger_id END AS player_id,
                           count(*) AS attacks,
                           count(*) FILTER (WHERE (r.attacker_card > 5) = (r.rule = 'LOW')) AS bluffs
                    FROM bluff_rounds r JOIN matches m ON m.id = r.match_id
                    WHERE r.defender_card IS NOT NULL AND NOT m.against_bot AND m.tournament_id IS NULL
                    GROUP BY 1)
                SELECT count(*) FROM players p
                LEFT JOIN bluff_habits h ON h.player_id = p.id LEFT JOIN counted c ON c.player_id = p.id
                WHERE p.status <> 'DELETED'
                  AND (h.attacks IS DISTINCT FROM c.attacks OR h.bluffs IS DISTINCT FROM c.bluffs)",
    },
    Audit {
        fault: "players whose rated record is not the sum of their bluff matches",
        count: "WITH results AS (
                    SELECT challenger_id AS player_id, winner = 'CHALLENGER' AS won
                    FROM matches WHERE status = 'FINISHED' AND scored AND kind = 'BLUFF'
                      AND (winner IS DISTINCT FROM 'CHALLENGER' OR (challenger_moved AND opponent_moved))
                    UNION ALL SELECT opponent_id, winner = 'OPPONENT'
                    FROM matches WHERE status = 'FINISHED' AND scored AND kind = 'BLUFF'
                      AND (winner IS DISTINCT FROM 'OPPONENT' OR (challenger_moved AND opponent_moved))),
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
];
