//! What becomes of hands and duels in a deletion, an export or a restore, and their audit.

use async_trait::async_trait;

use super::{Duels, export, hands, store};
use crate::{
    db::{self, Db, Tx},
    feature::{AccountChange, Audit, Export, Feature, Restore},
    player::PlayerId,
};

#[async_trait]
impl Feature for Duels {
    async fn account_changed(
        &self,
        tx: &mut Tx,
        player: PlayerId,
        change: AccountChange,
    ) -> db::Result<()> {
        // `matches` ends the waiting duels, and removes those against the bot.
        match change {
            AccountChange::Deleted => hands::remove_of(tx, player).await,
            AccountChange::Suspended | AccountChange::Reinstated | AccountChange::PasswordReset => {
                Ok(())
            }
        }
    }

    async fn export(&self, db: &Db, player: PlayerId, export: &mut Export) -> db::Result<()> {
        let db = db.clone();
        export.add_long_list("games", move |before| export::batch(db.clone(), player, before));
        Ok(())
    }

    async fn restore(&self, tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
        hands::discard_revealed(tx, restore).await
    }

    async fn remove_secrets(&self, tx: &mut Tx) -> db::Result<()> {
        // The restore discards the unplayed hands.
        store::erase_open_attacks(tx).await
    }

    fn audits(&self) -> &'static [Audit] {
        AUDITS
    }
}

const AUDITS: &[Audit] = &[
    Audit {
        fault: "duels whose result does not follow from their cards",
        count: "SELECT count(*) FROM (
                    SELECT m.status, m.winner, m.challenger_points, m.opponent_points,
                           d.attacker_card, d.defender_card,
                           CASE WHEN d.defender_card IS NULL OR d.defender_card = d.attacker_card THEN 0
                                WHEN (d.attacker_card > d.defender_card) = (d.rule = 'HIGH') THEN 1
                                ELSE -1 END AS attacker_sign
                    FROM matches m LEFT JOIN duels d ON d.match_id = m.id
                    WHERE m.kind = 'DUEL' AND (coalesce(m.move_seconds, m.tournament_id) IS NULL OR m.summary LIKE '[%')) AS judged
                WHERE (attacker_card IS NULL AND status <> 'CANCELLED')
                   OR (status = 'FINISHED') <> (defender_card IS NOT NULL)
                   OR challenger_points <> attacker_sign * attacker_card
                   OR opponent_points <> -attacker_sign * coalesce(defender_card, 0)
                   OR attacker_sign <> CASE winner WHEN 'CHALLENGER' THEN 1 WHEN 'OPPONENT' THEN -1 ELSE 0 END",
    },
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
];
