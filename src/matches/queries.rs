//! Reading matches.

use super::{
    model::Match,
    types::{MatchId, Seat},
};
use crate::{
    clock::SiteTime,
    db::{self, Conn, Tx, execute, fetch_all, fetch_one, fetch_optional},
    player::PlayerId,
    token::Token,
};

/// Finds a match only among the player's own.
pub async fn find(conn: &mut Conn, id: MatchId, player: PlayerId) -> db::Result<Option<Match>> {
    let sql =
        "SELECT * FROM matches_with_names WHERE id = $1 AND $2 IN (challenger_id, opponent_id)";
    fetch_optional!(conn, sql, id, player)
}

pub(super) async fn by_link(conn: &mut Conn, token: &Token) -> db::Result<Option<Match>> {
    fetch_optional!(conn, "SELECT * FROM matches_with_names WHERE link_token = $1", token)
}

/// The matches that wait for the player's move, oldest first.
pub async fn my_turn(
    conn: &mut Conn,
    player: PlayerId,
    now: SiteTime,
    limit: i64,
) -> db::Result<Vec<Match>> {
    let sql = "SELECT * FROM matches_with_names WHERE turn_id = $1 AND deadline > $2 ORDER BY id LIMIT $3";
    fetch_all!(conn, sql, player, now, limit)
}

pub async fn count_my_turn(conn: &mut Conn, player: PlayerId, now: SiteTime) -> db::Result<i64> {
    let sql = "SELECT count(*) FROM matches WHERE turn_id = $1 AND deadline > $2";
    fetch_one!(conn, sql, player, now).map(|(count,)| count)
}

/// How many finished matches the player has yet to look at.
pub async fn count_unseen_results(conn: &mut Conn, player: PlayerId) -> db::Result<i64> {
    let sql = "SELECT (SELECT count(*) FROM matches WHERE challenger_id = $1 AND challenger_unseen AND status = 'FINISHED')
                    + (SELECT count(*) FROM matches WHERE opponent_id = $1 AND opponent_unseen)";
    fetch_one!(conn, sql, player).map(|(count,)| count)
}

/// The matches whose ending the player has yet to look at, newest first.
pub async fn unseen(conn: &mut Conn, player: PlayerId, limit: i64) -> db::Result<Vec<Match>> {
    let sql = "SELECT * FROM matches_with_names WHERE id IN (
                   SELECT id FROM matches WHERE challenger_id = $1 AND challenger_unseen
                   UNION ALL SELECT id FROM matches WHERE opponent_id = $1 AND opponent_unseen
                   ORDER BY id DESC LIMIT $2)
               ORDER BY id DESC";
    fetch_all!(conn, sql, player, limit)
}

pub(super) async fn mark_seen(tx: &mut Tx, id: MatchId, seat: Seat) -> db::Result<()> {
    let sql = match seat {
        Seat::Challenger => "UPDATE matches SET challenger_unseen = FALSE WHERE id = $1",
        Seat::Opponent => "UPDATE matches SET opponent_unseen = FALSE WHERE id = $1",
    };
    execute!(tx, sql, id).map(drop)
}

/// Everyone's matches or one player's, newest first, that have ids below `before`.
pub async fn older_than(
    conn: &mut Conn,
    player: Option<PlayerId>,
    before: MatchId,
    limit: i64,
) -> db::Result<Vec<Match>> {
    let Some(player) = player else {
        let sql = "SELECT * FROM matches_with_names WHERE id < $1 ORDER BY id DESC LIMIT $2";
        return fetch_all!(conn, sql, before, limit);
    };
    let sql = "SELECT * FROM matches_with_names WHERE id IN (
                   SELECT match_id FROM match_seats WHERE player_id = $1 AND match_id < $2
                   ORDER BY match_id DESC LIMIT $3)
               ORDER BY id DESC";
    fetch_all!(conn, sql, player, before, limit)
}

/// How many matches of the whole site are waiting or in play.
pub async fn count_open(conn: &mut Conn, now: SiteTime) -> db::Result<i64> {
    let sql =
        "SELECT count(*) FROM matches WHERE status IN ('WAITING', 'PLAYING') AND deadline > $1";
    fetch_one!(conn, sql, now).map(|(count,)| count)
}

/// Any of the player's open matches, up to `limit`.
pub(super) async fn open_of(
    conn: &mut Conn,
    player: PlayerId,
    limit: i64,
) -> db::Result<Vec<Match>> {
    let sql = "SELECT * FROM matches_with_names WHERE id IN (
                   SELECT id FROM matches WHERE challenger_id = $1 AND ended_at IS NULL
                   UNION ALL SELECT id FROM matches WHERE opponent_id = $1 AND ended_at IS NULL LIMIT $2)
               ORDER BY id";
    fetch_all!(conn, sql, player, limit)
}

pub async fn open_between(
    conn: &mut Conn,
    one: PlayerId,
    other: PlayerId,
) -> db::Result<Vec<Match>> {
    let sql = "SELECT * FROM matches_with_names WHERE id IN (
                   SELECT id FROM matches WHERE challenger_id = $1 AND opponent_id = $2 AND ended_at IS NULL
                   UNION ALL
                   SELECT id FROM matches WHERE challenger_id = $2 AND opponent_id = $1 AND ended_at IS NULL)
               ORDER BY id";
    fetch_all!(conn, sql, one, other)
}

pub(super) async fn overdue(conn: &mut Conn, now: SiteTime, limit: i64) -> db::Result<Vec<Match>> {
    let sql =
        "SELECT * FROM matches_with_names WHERE status IN ('WAITING', 'PLAYING') AND deadline <= $1
                 AND move_seconds IS NULL ORDER BY deadline, id LIMIT $2";
    fetch_all!(conn, sql, now, limit)
}
