//! The places on a podium that a profile shows.

use super::model::TournamentId;
use crate::{
    clock::Time,
    db::{self, Conn, fetch_all},
    player::PlayerId,
};

#[derive(sqlx::FromRow)]
pub struct Trophy {
    pub tournament_id: TournamentId,
    pub name: String,
    pub place: i64,
    pub ended_at: Time,
}

/// The latest first.
pub async fn of(conn: &mut Conn, player: PlayerId) -> db::Result<Vec<Trophy>> {
    let sql = "SELECT e.tournament_id, t.name, e.place, t.ended_at
               FROM tournament_entries e JOIN tournaments t ON t.id = e.tournament_id
               WHERE e.player_id = $1 AND e.place IS NOT NULL ORDER BY e.tournament_id DESC";
    fetch_all!(conn, sql, player)
}
