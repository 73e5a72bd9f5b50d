//! The table `tournament_moments`, which feeds the big screen's callouts, the awards and each
//! player's best moment.

use serde::Serialize;

use super::{
    model::TournamentId,
    rules::moments::{Moment, MomentKind},
};
use crate::{
    clock::SiteTime,
    db::{self, Conn, Tx, execute, fetch_all},
    matches::MatchId,
    player::{Avatar, Participant, PlayerId},
    web::Message,
};

/// The big screen calls out the best moment of each span of this many seconds, during the next.
const CALLOUT_SECONDS: i64 = 6;

#[derive(Serialize)]
pub struct NewMoment {
    pub player_id: PlayerId,
    pub match_id: MatchId,
    /// It tells a match's moments apart.
    pub number: i64,
    #[serde(flatten)]
    pub moment: Moment,
}

pub async fn insert(tx: &mut Tx, id: TournamentId, moments: &[NewMoment]) -> db::Result<()> {
    let rows: Vec<_> = moments.iter().map(|moment| (id, tx.site_now().0, moment)).collect();
    let sql = "INSERT INTO tournament_moments (tournament_id, counted_at, player_id, match_id, number, kind, size)
               SELECT CAST(value ->> 0 AS BIGINT), CAST(value ->> 1 AS BIGINT), CAST(value -> 2 ->> 'player_id' AS BIGINT),
                      CAST(value -> 2 ->> 'match_id' AS BIGINT), CAST(value -> 2 ->> 'number' AS BIGINT),
                      value -> 2 ->> 'kind', CAST(value -> 2 ->> 'size' AS BIGINT)
               FROM json_each(json(CAST($1 AS TEXT)))";
    db::execute_for_rows(tx, sql, &rows).await
}

#[derive(sqlx::FromRow)]
pub struct Callout {
    player_id: PlayerId,
    name: Option<String>,
    avatar: Option<Avatar>,
    pub match_id: MatchId,
    #[sqlx(flatten)]
    moment: Moment,
}

impl Callout {
    pub fn participant(&self) -> Participant {
        Participant::new(self.player_id, self.name.clone(), self.avatar)
    }

    /// It is yet to be given the `name`.
    pub fn line(&self) -> Message {
        let line = match self.moment.kind {
            MomentKind::Read | MomentKind::Bluff => Message::new("callout-bluff"),
            MomentKind::Streak => Message::new("callout-streak"),
            MomentKind::Upset => Message::new("callout-upset"),
        };
        line.with("size", self.moment.size)
    }
}

pub async fn callout(
    conn: &mut Conn,
    id: TournamentId,
    now: SiteTime,
) -> db::Result<Option<Callout>> {
    let sql = "SELECT m.player_id, e.name, e.avatar, m.match_id, m.kind, m.size FROM tournament_moments m
               JOIN tournament_entries_with_names e ON e.tournament_id = $1 AND e.player_id = m.player_id
               WHERE m.tournament_id = $1 AND m.counted_at >= $2 AND m.counted_at < $3 AND e.rank IS NOT NULL";
    let end = now.plus(-now.0.rem_euclid(CALLOUT_SECONDS));
    let recent: Vec<Callout> = fetch_all!(conn, sql, id, end.plus(-CALLOUT_SECONDS), end)?;
    let worthy = recent.into_iter().filter(|callout| callout.moment.is_called_out());
    Ok(worthy.max_by_key(|callout| (callout.moment.merit(), callout.player_id)))
}

pub async fn of_player(
    conn: &mut Conn,
    id: TournamentId,
    player: PlayerId,
) -> db::Result<Vec<Moment>> {
    let sql =
        "SELECT kind, size FROM tournament_moments WHERE player_id = $1 AND tournament_id = $2
               ORDER BY match_id, number";
    fetch_all!(conn, sql, player, id)
}

pub async fn remove_all_of(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    execute!(tx, "DELETE FROM tournament_moments WHERE player_id = $1", player).map(drop)
}
