//! The places on a podium and the records that profiles and past seasons show. A tournament that
//! was voided, or that simulated players joined, gives none.

use super::model::TournamentId;
use crate::{
    boards::SeasonId,
    clock::Time,
    db::{self, Conn, fetch_all, fetch_one, fetch_optional},
    player::{Avatar, Participant, PlayerId},
    rankings::totals::Record,
};

#[derive(sqlx::FromRow)]
pub struct Trophy {
    pub tournament_id: TournamentId,
    pub name: String,
    pub place: i64,
    pub ended_at: Time,
}

/// The latest first. A class's tournament shows only on its own pupils' profiles.
pub async fn of(conn: &mut Conn, player: PlayerId) -> db::Result<Vec<Trophy>> {
    let sql = "SELECT e.tournament_id, t.name, e.place, t.ended_at
               FROM tournament_entries_with_names e JOIN tournaments t ON t.id = e.tournament_id
               WHERE e.player_id = $1 AND e.place IS NOT NULL AND NOT t.voided AND NOT t.has_simulated_players
                 AND (t.class_id IS NULL OR (SELECT class_id FROM players WHERE id = $1) IN (t.class_id, t.other_class_id))
               ORDER BY e.tournament_id DESC";
    fetch_all!(conn, sql, player)
}

/// The tournaments that a player has had games in, and their record in them.
#[derive(Default, sqlx::FromRow)]
pub struct Nights {
    pub count: i64,
    #[sqlx(flatten)]
    pub record: Record,
}

pub async fn nights_of(conn: &mut Conn, player: PlayerId) -> db::Result<Nights> {
    let sql = "SELECT count(*) AS count, CAST(coalesce(sum(e.wins), 0) AS BIGINT) AS wins,
                      CAST(coalesce(sum(e.losses), 0) AS BIGINT) AS losses,
                      CAST(coalesce(sum(e.games - e.wins - e.losses), 0) AS BIGINT) AS draws
               FROM tournament_entries e JOIN tournaments t ON t.id = e.tournament_id
               WHERE e.player_id = $1 AND e.games > 0 AND e.rank IS NOT NULL
                 AND NOT t.voided AND NOT t.has_simulated_players";
    fetch_one!(conn, sql, player)
}

#[derive(sqlx::FromRow)]
pub struct Champion {
    pub tournament_id: TournamentId,
    pub tournament_name: String,
    pub ended_at: Time,
    player_id: PlayerId,
    name: Option<String>,
    avatar: Option<Avatar>,
}

impl Champion {
    pub fn participant(&self) -> Participant {
        Participant::new(self.player_id, self.name.clone(), self.avatar)
    }
}

/// The winners of the site's tournaments that ended while this season ran.
pub async fn champions_in(conn: &mut Conn, season: SeasonId) -> db::Result<Vec<Champion>> {
    let sql = "SELECT t.id AS tournament_id, t.name AS tournament_name, t.ended_at,
                      e.player_id, e.name, e.avatar
               FROM tournaments t JOIN tournament_entries_with_names e ON e.tournament_id = t.id
               WHERE t.season_id = $1 AND t.status = 'FINISHED' AND e.place = 1 AND t.class_id IS NULL
                 AND NOT t.voided AND NOT t.has_simulated_players
               ORDER BY t.id, e.player_id";
    fetch_all!(conn, sql, season)
}

/// The winner of the site's latest tournament, if it ended after this time.
pub async fn latest_champion(conn: &mut Conn, since: Time) -> db::Result<Option<Champion>> {
    let sql = "SELECT t.id AS tournament_id, t.name AS tournament_name, t.ended_at, e.player_id, e.name, e.avatar
               FROM tournaments t JOIN tournament_entries_with_names e ON e.tournament_id = t.id
               WHERE t.id = (SELECT id FROM tournaments
                             WHERE status = 'FINISHED' AND ended_at > $1 AND class_id IS NULL
                               AND NOT voided AND NOT has_simulated_players ORDER BY ended_at DESC, id DESC LIMIT 1)
                 AND e.place = 1";
    fetch_optional!(conn, sql, since)
}
