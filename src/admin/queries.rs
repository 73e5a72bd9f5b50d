//! The queries that only the admin pages need. They read other modules' tables, and write none.

use std::collections::HashSet;

use crate::{
    accounts::queries::Member,
    boards::Board,
    clock::Time,
    db::{self, Conn, fetch_all, fetch_one},
    player::{self, search_terms},
    rankings::rows,
};

/// A search that matches more terms than this in a tier shows the first ones.
const TERMS_READ: i64 = 1000;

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
    let ranked = rows::count(conn, Board::ALL_TIME).await?;
    fetch_one!(
        conn,
        "SELECT $2 + (SELECT count(*) FROM players WHERE status = 'SUSPENDED' AND class_id IS NULL)
                   + (SELECT count(*) FROM players WHERE class_id > 0) AS players,
                (SELECT count(*) FROM players WHERE status = 'ACTIVE' AND active_at > $1) AS active,
                (SELECT CAST(coalesce(sum(games), 0) AS BIGINT) FROM daily_games) AS scored",
        active_since,
        ranked,
    )
}

/// The members whose names start with what was typed, and then the others that match it. The
/// list goes on from the name `after`, unless that is empty.
pub async fn search(
    conn: &mut Conn,
    typed: &str,
    after: &str,
    limit: i64,
) -> db::Result<Vec<FoundMember>> {
    let has_prefix = |name: &str| player::fold(name).starts_with(&player::fold(typed));
    let in_first_part = after.is_empty() || has_prefix(after);
    let mut found =
        if in_first_part { by_prefix(conn, typed, after, limit).await? } else { Vec::new() };
    if found.len() < limit as usize {
        let (mut others, mut listed) = (Vec::new(), HashSet::new());
        for tier in search_terms::TIERS {
            others.extend(by_term(conn, typed, tier).await?);
        }
        others.retain(|other| !has_prefix(&other.member.name) && listed.insert(other.member.id));
        let shown =
            others.iter().position(|other| other.member.name == after).map_or(0, |last| last + 1);
        found.extend(others.into_iter().skip(shown));
        found.truncate(limit as usize);
    }
    Ok(found)
}

async fn by_term(conn: &mut Conn, typed: &str, tier: i64) -> db::Result<Vec<FoundMember>> {
    let (from, to) = search_terms::range(typed);
    let sql = "SELECT p.id, p.name, p.avatar, p.status, p.is_admin, p.is_host, p.name_locked, p.created_at,
                      p.active_at, p.guest_until IS NOT NULL AS is_guest, p.class_id IS NOT NULL AS is_pupil, s.score
               FROM name_terms t JOIN players p ON p.id = t.player_id JOIN scores s ON s.player_id = p.id
               WHERE t.tier = $1 AND t.term >= $2 AND t.term < $3 ORDER BY t.term, t.player_id LIMIT $4";
    fetch_all!(conn, sql, tier, from, to, TERMS_READ)
}

async fn by_prefix(
    conn: &mut Conn,
    typed: &str,
    after: &str,
    limit: i64,
) -> db::Result<Vec<FoundMember>> {
    let ((from, to), after) = (player::prefix_range(typed), player::fold(after));
    fetch_all!(
        conn,
        "SELECT p.id, p.name, p.avatar, p.status, p.is_admin, p.is_host, p.name_locked, p.created_at,
                p.active_at, p.guest_until IS NOT NULL AS is_guest, p.class_id IS NOT NULL AS is_pupil, s.score
         FROM players p JOIN scores s ON s.player_id = p.id
         WHERE p.name_key >= $1 AND p.name_key < $2 AND p.name_key <> $3 ORDER BY p.name_key LIMIT $4",
        from.max(after.clone()),
        to,
        &after,
        limit,
    )
}
