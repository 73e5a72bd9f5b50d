//! The table `tournament_entries`: each player's part in a tournament.

use std::collections::HashMap;

use super::{
    games,
    model::TournamentId,
    rules::standings::{self, Tally},
};
use crate::{
    clock::Time,
    db::{self, Conn, Tx, execute, fetch_all, fetch_one, fetch_optional},
    matches::MatchId,
    player::{Avatar, Participant, PlayerId},
};

/// How long a player counts as present after a request.
pub const PRESENCE_SECONDS: i64 = 30;

/// The migration `0021_tournaments.sql` explains the columns.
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
    pub present_until: Time,
    pub waiting_since: Option<Time>,
    pub missed_at: Option<Time>,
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
    pub fn is_free(&self, now: Time) -> bool {
        !self.is_removed() && !self.paused && self.match_id.is_none() && self.present_until > now
    }

    /// Whether the clock made the player's last move for them.
    pub fn missed_last_move(&self) -> bool {
        self.missed_at.is_some_and(|missed_at| self.active_at < missed_at)
    }
}

/// A newcomer has no points and joined last, so they rank last.
pub async fn insert(tx: &mut Tx, id: TournamentId, player: PlayerId) -> db::Result<()> {
    let present_until = tx.now().plus(PRESENCE_SECONDS);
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
             paused = $10, present_until = $11, waiting_since = $12, missed_at = $13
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
        entry.missed_at,
    )
    .map(drop)
}

pub async fn mark_present(
    tx: &mut Tx,
    id: TournamentId,
    player: PlayerId,
    until: Time,
) -> db::Result<()> {
    let sql = "UPDATE tournament_entries SET present_until = $3 WHERE tournament_id = $1 AND player_id = $2";
    execute!(tx, sql, id, player, until).map(drop)
}

/// Moves every wait and presence on by the time that the site was down. A player who has come back
/// since then gains no more than any request would give.
pub async fn postpone(tx: &mut Tx, id: TournamentId, seconds: i64) -> db::Result<()> {
    let longest = tx.now().plus(PRESENCE_SECONDS);
    let sql = "UPDATE tournament_entries
               SET present_until = CASE WHEN present_until + $2 < $3 THEN present_until + $2 ELSE $3 END,
                   waiting_since = waiting_since + $2
               WHERE tournament_id = $1";
    execute!(tx, sql, id, seconds, longest).map(drop)
}

/// Works out the standings from the games, and stores those that have changed.
pub async fn recount(tx: &mut Tx, id: TournamentId) -> db::Result<()> {
    let (entries, tallies) = (all(tx, id).await?, standings::count(&games::all(tx, id).await?));
    let playing = entries.iter().filter(|entry| !entry.is_removed());
    let mut order: Vec<_> = playing.map(|entry| entry.player_id).collect();
    standings::rank(&mut order, &tallies);
    let ranks: HashMap<_, _> = order.into_iter().zip(1..).collect();
    for entry in entries {
        let rank = ranks.get(&entry.player_id).copied();
        let tally = tallies.get(&entry.player_id).copied().unwrap_or_default();
        if (rank, tally) != (entry.rank, entry.tally) {
            save(tx, &Entry { rank, tally, ..entry }).await?;
        }
    }
    Ok(())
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
