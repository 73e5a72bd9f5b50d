//! The queries that only the admin pages need. They read other modules' tables, and write none.

use crate::{
    accounts::queries::Member,
    clock::Time,
    db::{self, Conn, fetch_all, fetch_one},
    player,
};

#[derive(sqlx::FromRow)]
pub struct SiteTotals {
    pub players: i64,
    pub active: i64,
    pub scored: i64,
}

#[derive(sqlx::FromRow)]
pub struct FoundMember {
    #[sqlx(flatten)]
    pub member: Member,
    pub score: i64,
}

/// `active` counts the players who have been here since `active_since`.
pub async fn site_totals(conn: &mut Conn, active_since: Time) -> db::Result<SiteTotals> {
    fetch_one!(
        conn,
        "SELECT (SELECT CAST(coalesce(sum(players), 0) AS BIGINT) FROM score_counts WHERE board = 0) AS players,
                (SELECT count(*) FROM players WHERE status = 'ACTIVE' AND active_at > $1) AS active,
                (SELECT CAST(coalesce(sum(games), 0) AS BIGINT) FROM daily_games) AS scored",
        active_since,
    )
}

/// The members whose names start with what was typed, and come after the name `after`.
pub async fn search(
    conn: &mut Conn,
    typed: &str,
    after: &str,
    limit: i64,
) -> db::Result<Vec<FoundMember>> {
    let ((from, to), after) = (player::prefix_range(typed), player::fold(after));
    fetch_all!(
        conn,
        "SELECT p.id, p.name, p.status, p.is_admin, p.created_at, p.active_at, s.score
         FROM players p JOIN scores s ON s.player_id = p.id
         WHERE p.name_key >= $1 AND p.name_key < $2 AND p.name_key <> $3 ORDER BY p.name_key LIMIT $4",
        from.max(after.clone()),
        to,
        &after,
        limit,
    )
}
