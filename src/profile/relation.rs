//! How the viewer of a profile stands with its player.

use crate::{
    bluff,
    db::{self, Conn, fetch_one},
    people::blocks,
    player::PlayerId,
    rankings::totals::Record,
    web::Viewer,
};

pub enum Relation {
    Visitor,
    Myself,
    /// The records are the viewer's, in duels and in rated bluff matches.
    Opponent {
        record: Record,
        bluff_record: Record,
        blocked: bool,
    },
}

#[derive(sqlx::FromRow)]
struct Row {
    #[sqlx(flatten)]
    bluff_record: Record,
    low_wins: i64,
    high_wins: i64,
    drawn_duels: i64,
}

impl Relation {
    pub async fn load(
        conn: &mut Conn,
        viewer: Option<&Viewer>,
        player: PlayerId,
    ) -> db::Result<Self> {
        let me = match viewer.filter(|viewer| !viewer.is_guest) {
            None => return Ok(Self::Visitor),
            Some(viewer) if viewer.id == player => return Ok(Self::Myself),
            Some(viewer) => viewer.id,
        };
        // A rated match is in the history of one of its players, or of both.
        let sql = "SELECT rated.*, coalesce(r.low_wins, 0) AS low_wins, coalesce(r.high_wins, 0) AS high_wins,
                          coalesce(r.draws, 0) AS drawn_duels
                   FROM (SELECT count(*) FILTER (WHERE (winner = 'CHALLENGER') = (challenger_id = $1)) AS wins,
                                count(*) FILTER (WHERE (winner = 'CHALLENGER') = (challenger_id = $2)) AS losses,
                                count(*) FILTER (WHERE winner IS NULL) AS draws
                         FROM matches WHERE id IN (
                             SELECT match_id FROM rating_history WHERE player_id = $1 AND opponent_id = $2 AND game = $3
                             UNION ALL SELECT match_id FROM rating_history WHERE player_id = $2 AND opponent_id = $1 AND game = $3)
                        ) AS rated
                   LEFT JOIN rivalries r ON r.low_id = $4 AND r.high_id = $5";
        let Row { bluff_record, low_wins, high_wins, drawn_duels } =
            fetch_one!(conn, sql, me, player, bluff::KIND.name(), me.min(player), me.max(player))?;
        let (wins, losses) =
            if me < player { (low_wins, high_wins) } else { (high_wins, low_wins) };
        let record = Record { wins, losses, draws: drawn_duels };
        let blocked = blocks::exists(conn, me, player).await?;
        Ok(Self::Opponent { record, bluff_record, blocked })
    }
}
