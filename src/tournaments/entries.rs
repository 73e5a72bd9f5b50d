//! The table `tournament_entries`: each player's part in a tournament.

use std::collections::HashMap;

use super::{
    model::TournamentId,
    rules::{
        PairedGame,
        standings::{self, Tally},
    },
};
use crate::{
    clock::{SiteTime, Time},
    db::{
        self, Conn, Tx,
        bulk::{self, Value},
        execute, fetch_all, fetch_one, fetch_optional,
    },
    matches::MatchId,
    player::{Avatar, Participant, PlayerId},
};

/// How long a player counts as present after a request.
pub const PRESENCE_SECONDS: i64 = 30;

/// The migrations `0021_tournaments.sql` and `0029_site_time.sql` explain the columns.
#[derive(Clone, sqlx::FromRow)]
pub struct Entry {
    pub tournament_id: TournamentId,
    pub player_id: PlayerId,
    pub name: Option<String>,
    pub avatar: Option<Avatar>,
    pub is_guest: bool,
    pub rank: Option<i64>,
    #[sqlx(flatten)]
    pub tally: Tally,
    pub seed: Option<i64>,
    pub place: Option<i64>,
    pub paused: bool,
    pub present_until: SiteTime,
    pub waiting_since: Option<SiteTime>,
    pub missed_after: Option<Time>,
    pub match_id: Option<MatchId>,
    /// The time of the player's own last move.
    pub active_at: Time,
}

impl Entry {
    pub fn participant(&self) -> Participant {
        Participant::new(self.player_id, self.name.clone(), self.avatar)
    }

    pub fn is_removed(&self) -> bool {
        self.rank.is_none()
    }

    /// Whether the player could be given a game now.
    pub fn is_free(&self, now: SiteTime) -> bool {
        !self.is_removed() && !self.paused && self.match_id.is_none() && self.present_until > now
    }

    /// Whether the clock made the player's last move for them.
    pub fn missed_last_move(&self) -> bool {
        self.missed_after == Some(self.active_at)
    }
}

/// A newcomer has no points and joined last, so they rank last.
pub async fn insert(tx: &mut Tx, id: TournamentId, player: PlayerId) -> db::Result<()> {
    let present_until = tx.site_now().plus(PRESENCE_SECONDS);
    let sql = "INSERT INTO tournament_entries (tournament_id, player_id, number, rank, present_until)
               SELECT $1, $2, count(*) + 1, count(rank) + 1, $3 FROM tournament_entries WHERE tournament_id = $1";
    execute!(tx, sql, id, player, present_until).map(drop)
}

/// Stores an entry that was read in this transaction.
pub async fn save(tx: &mut Tx, entry: &Entry) -> db::Result<()> {
    tx.require_in_scope(entry.player_id)?;
    execute!(
        tx,
        "UPDATE tournament_entries
         SET rank = $3, points = $4, wins = $5, games = $6, opponent_points = $7, seed = $8, place = $9,
             paused = $10, present_until = $11, waiting_since = $12, missed_after = $13
         WHERE tournament_id = $1 AND player_id = $2",
        entry.tournament_id,
        entry.player_id,
        entry.rank,
        entry.tally.points,
        entry.tally.wins,
        entry.tally.games,
        entry.tally.opponent_points,
        entry.seed,
        entry.place,
        entry.paused,
        entry.present_until,
        entry.waiting_since,
        entry.missed_after,
    )
    .map(drop)
}

/// What a player is doing in the arena.
#[derive(Clone, Copy)]
pub enum Activity {
    Away,
    WaitingSince(SiteTime),
    Playing(MatchId),
}

pub async fn set_activities(
    tx: &mut Tx,
    id: TournamentId,
    activities: &[(PlayerId, Activity)],
) -> db::Result<()> {
    tx.require_whole_site()?;
    let mut rows = Vec::new();
    for &(player, activity) in activities {
        let [waiting_since, game] = match activity {
            Activity::Away => [None, None],
            Activity::WaitingSince(time) => [Some(time.0), None],
            Activity::Playing(game) => [None, Some(game.0)],
        };
        rows.push([Some(id.0), Some(player.0), waiting_since, game].map(Value::Integer).into());
    }
    let sql = "UPDATE tournament_entries SET waiting_since = CAST(column3 AS BIGINT), match_id = CAST(column4 AS BIGINT)
               FROM (VALUES ($1, $2, $3, $4)) AS changed
               WHERE tournament_id = CAST(column1 AS BIGINT) AND player_id = CAST(column2 AS BIGINT)";
    bulk::write(tx, sql, rows).await
}

pub async fn mark_present(
    tx: &mut Tx,
    id: TournamentId,
    player: PlayerId,
    until: SiteTime,
) -> db::Result<()> {
    let sql = "UPDATE tournament_entries SET present_until = $3 WHERE tournament_id = $1 AND player_id = $2";
    execute!(tx, sql, id, player, until).map(drop)
}

/// The part of an entry that follows from the games.
#[derive(sqlx::FromRow)]
struct Standing {
    player_id: PlayerId,
    rank: Option<i64>,
    #[sqlx(flatten)]
    tally: Tally,
}

/// Works out the standings from all the counted games, and stores those that have changed.
pub async fn recount(tx: &mut Tx, id: TournamentId, games: &[PairedGame]) -> db::Result<()> {
    tx.require_whole_site()?;
    let sql = "SELECT player_id, rank, points, wins, games, opponent_points FROM tournament_entries
               WHERE tournament_id = $1 ORDER BY number";
    let (stored, tallies): (Vec<Standing>, _) = (fetch_all!(tx, sql, id)?, standings::count(games));
    let playing = stored.iter().filter(|old| old.rank.is_some());
    let mut order: Vec<_> = playing.map(|old| old.player_id).collect();
    standings::rank(&mut order, &tallies);
    let ranks: HashMap<_, _> = order.into_iter().zip(1..).collect();
    let changed = stored.into_iter().filter_map(|old| {
        let rank = ranks.get(&old.player_id).copied();
        let tally = tallies.get(&old.player_id).copied().unwrap_or_default();
        let Tally { points, wins, games, opponent_points } = tally;
        let mut row = bulk::integers([id.0, old.player_id.0, points, wins, games, opponent_points]);
        row.push(Value::Integer(rank));
        ((rank, tally) != (old.rank, old.tally)).then_some(row)
    });
    // The casts give the values their types when the statement is prepared without any.
    let sql = "UPDATE tournament_entries
               SET points = CAST(column3 AS BIGINT), wins = CAST(column4 AS BIGINT), games = CAST(column5 AS BIGINT),
                   opponent_points = CAST(column6 AS BIGINT), rank = CAST(column7 AS BIGINT)
               FROM (VALUES ($1, $2, $3, $4, $5, $6, $7)) AS changed
               WHERE tournament_id = CAST(column1 AS BIGINT) AND player_id = CAST(column2 AS BIGINT)";
    bulk::write(tx, sql, changed.collect::<Vec<_>>()).await
}

pub async fn find(
    conn: &mut Conn,
    id: TournamentId,
    player: PlayerId,
) -> db::Result<Option<Entry>> {
    let sql =
        "SELECT * FROM tournament_entries_with_names WHERE tournament_id = $1 AND player_id = $2";
    fetch_optional!(conn, sql, id, player)
}

/// In the order of joining, with those who were removed.
pub async fn all(conn: &mut Conn, id: TournamentId) -> db::Result<Vec<Entry>> {
    let sql =
        "SELECT * FROM tournament_entries_with_names WHERE tournament_id = $1 ORDER BY number";
    fetch_all!(conn, sql, id)
}

/// In the order of joining.
pub async fn without_game(conn: &mut Conn, id: TournamentId) -> db::Result<Vec<Entry>> {
    let sql =
        "SELECT * FROM tournament_entries_with_names WHERE tournament_id = $1 AND match_id IS NULL
               ORDER BY number";
    fetch_all!(conn, sql, id)
}

/// The standings, from the rank after `skipped` on.
pub async fn ranked(
    conn: &mut Conn,
    id: TournamentId,
    skipped: i64,
    limit: i64,
) -> db::Result<Vec<Entry>> {
    let sql = "SELECT * FROM tournament_entries_with_names WHERE tournament_id = $1 AND rank > $2
               ORDER BY rank LIMIT $3";
    fetch_all!(conn, sql, id, skipped, limit)
}

/// Best seed first.
pub async fn finalists(conn: &mut Conn, id: TournamentId) -> db::Result<Vec<Entry>> {
    let sql =
        "SELECT * FROM tournament_entries_with_names WHERE tournament_id = $1 AND seed IS NOT NULL
               ORDER BY seed";
    fetch_all!(conn, sql, id)
}

/// The champion first.
pub async fn podium(conn: &mut Conn, id: TournamentId) -> db::Result<Vec<Entry>> {
    let sql =
        "SELECT * FROM tournament_entries_with_names WHERE tournament_id = $1 AND place IS NOT NULL
               ORDER BY place";
    fetch_all!(conn, sql, id)
}

/// How many players there are, without those who were removed.
pub async fn count(conn: &mut Conn, id: TournamentId) -> db::Result<i64> {
    let sql = "SELECT count(rank) FROM tournament_entries WHERE tournament_id = $1";
    fetch_one!(conn, sql, id).map(|(count,)| count)
}

pub async fn is_in_one_that_keeps_guests(conn: &mut Conn, player: PlayerId) -> db::Result<bool> {
    let sql = "SELECT EXISTS (SELECT 1 FROM tournament_entries e JOIN tournaments t ON t.id = e.tournament_id
                              WHERE e.player_id = $1 AND e.rank IS NOT NULL AND t.guests_keep)";
    fetch_one!(conn, sql, player).map(|(is_in,)| is_in)
}
