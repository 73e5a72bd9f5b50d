//! What becomes of tournaments in a suspension, a deletion, an export or a restore, and their audit.

use async_trait::async_trait;
use serde_json::json;

use super::{counting, entries, restore, store};
use crate::{
    db::{self, Db, Tx, execute},
    feature::{AccountChange, Audit, Export, Feature, Restore},
    player::PlayerId,
};

pub struct Tournaments;

#[async_trait]
impl Feature for Tournaments {
    async fn account_changed(
        &self,
        tx: &mut Tx,
        player: PlayerId,
        change: AccountChange,
    ) -> db::Result<()> {
        // `matches` ends the player's game, and the next step counts it.
        if let AccountChange::Reinstated | AccountChange::PasswordReset = change {
            return Ok(());
        }
        for mut tournament in store::joined_by(tx, player).await? {
            if !tournament.is_over()
                && let Some(entry) = entries::find(tx, tournament.id, player).await?
            {
                counting::take_off_standings(tx, &entry).await?;
                store::save_change(tx, &mut tournament).await?;
            }
        }
        if let AccountChange::Deleted = change {
            keep_nickname_of_expired_guest(tx, player).await?;
        }
        Ok(())
    }

    async fn export(&self, db: &Db, player: PlayerId, export: &mut Export) -> db::Result<()> {
        let (mut conn, mut joined) = (db.read().await?, Vec::new());
        for tournament in store::joined_by(&mut conn, player).await? {
            let Some(entry) = entries::find(&mut conn, tournament.id, player).await? else {
                continue;
            };
            joined.push(json!({
                "id": tournament.id,
                "name": tournament.name,
                "status": tournament.phase,
                "rank": entry.rank,
                "place": entry.place,
                "points": entry.tally.points,
                "wins": entry.tally.wins,
                "games": entry.tally.games,
            }));
        }
        export.sections.insert("tournaments".into(), joined.into());
        Ok(())
    }

    async fn restore(&self, tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
        for tournament in store::open(tx).await? {
            restore::adjust(tx, restore, tournament).await?;
        }
        if restore.options.exact { Ok(()) } else { restore::keep_nicknames(tx, restore).await }
    }

    fn audits(&self) -> &'static [Audit] {
        AUDITS
    }
}

/// Someone who deletes their account by choice leaves no name behind.
async fn keep_nickname_of_expired_guest(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    let now = tx.site_now();
    let sql = "UPDATE tournament_entries
               SET nickname = coalesce(nickname, (SELECT name FROM players WHERE id = $1 AND guest_until <= $2))
               WHERE player_id = $1 AND rank IS NOT NULL";
    execute!(tx, sql, player, now).map(drop)
}

const AUDITS: &[Audit] = &[
    Audit {
        fault: "tournament players whose points are not the sum of their games",
        count: "WITH sides AS (
                    SELECT tournament_id, first_id AS player_id, second_id AS other_id,
                           CASE result WHEN 'FIRST' THEN 2 WHEN 'DRAW' THEN 1 ELSE 0 END AS points
                    FROM tournament_games WHERE series IS NULL AND result <> 'VOID'
                    UNION ALL SELECT tournament_id, second_id, first_id,
                           CASE result WHEN 'SECOND' THEN 2 WHEN 'DRAW' THEN 1 ELSE 0 END
                    FROM tournament_games WHERE series IS NULL AND result <> 'VOID'),
                sums AS (
                    SELECT s.tournament_id, s.player_id, sum(s.points) AS points, count(*) AS games,
                           count(*) FILTER (WHERE s.points = 2) AS wins, sum(other.points) AS opponent_points
                    FROM sides s LEFT JOIN tournament_entries other
                        ON other.tournament_id = s.tournament_id AND other.player_id = s.other_id
                    GROUP BY s.tournament_id, s.player_id)
                SELECT count(*) FROM tournament_entries e
                LEFT JOIN sums s ON s.tournament_id = e.tournament_id AND s.player_id = e.player_id
                WHERE e.points <> coalesce(s.points, 0) OR e.games <> coalesce(s.games, 0)
                   OR e.wins <> coalesce(s.wins, 0) OR e.opponent_points <> coalesce(s.opponent_points, 0)",
    },
    Audit {
        fault: "tournament ranks that do not follow from the points and tie-breaks",
        count: "SELECT count(*) FROM (
                    SELECT rank, row_number() OVER (PARTITION BY tournament_id
                        ORDER BY points DESC, wins DESC, opponent_points DESC, number) AS expected
                    FROM tournament_entries WHERE rank IS NOT NULL) AS ranked
                WHERE rank <> expected",
    },
    Audit {
        fault: "tournament results that differ from their match, or whose match was scored",
        count: "SELECT count(*) FROM tournament_games g JOIN matches m ON m.id = g.match_id
                WHERE m.scored OR g.result <> CASE
                    WHEN m.ended_at IS NULL THEN 'OPEN' WHEN m.status <> 'FINISHED' THEN 'VOID'
                    WHEN m.winner IS NULL THEN 'DRAW'
                    WHEN (m.winner = 'CHALLENGER') = (m.challenger_id = g.first_id) THEN 'FIRST'
                    ELSE 'SECOND' END",
    },
    Audit {
        fault: "players who are in two tournament games at once",
        count: "SELECT count(*) FROM (
                    SELECT 1 FROM matches m JOIN players p ON p.id IN (m.challenger_id, m.opponent_id)
                    WHERE m.tournament_id IS NOT NULL AND m.ended_at IS NULL
                    GROUP BY p.id HAVING count(*) > 1) AS doubled",
    },
    Audit {
        fault: "tournaments with a wrong number of champions, or a game in play after the end",
        count: "SELECT count(*) FROM tournaments t
                WHERE (SELECT count(*) FROM tournament_entries WHERE tournament_id = t.id AND place = 1)
                      <> (SELECT count(*) FROM tournament_entries
                          WHERE tournament_id = t.id AND rank = 1 AND t.status = 'FINISHED')
                   OR (t.ended_at IS NOT NULL AND EXISTS (
                          SELECT 1 FROM tournament_games WHERE tournament_id = t.id AND ended_at IS NULL))",
    },
];
