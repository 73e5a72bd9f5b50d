//! The table `tournament_entries`: each player's part in a tournament.

use super::{
    model::TournamentId,
    rules::{pairing::History, standings::Tally},
};
use crate::{
    clock::SiteTime,
    db::{self, Conn, Tx, execute, fetch_all, fetch_one, fetch_optional},
    matches::MatchId,
    player::{AccountStatus, Avatar, Participant, PlayerId},
};

/// How long a player counts as present after a request.
pub const PRESENCE_SECONDS: i64 = 30;

/// The migrations `0021`, `0035`, `0037` and `0040` explain the columns.
#[derive(Clone, sqlx::FromRow)]
pub struct Entry {
    pub tournament_id: TournamentId,
    pub player_id: PlayerId,
    /// The order of joining.
    pub number: i64,
    pub name: Option<String>,
    /// The name is the entry's own, and not the account's.
    pub has_nickname: bool,
    pub status: AccountStatus,
    pub avatar: Option<Avatar>,
    pub is_guest: bool,
    pub rank: Option<i64>,
    #[sqlx(flatten)]
    pub tally: Tally,
    #[sqlx(flatten)]
    pub history: History,
    pub team: Option<i64>,
    pub warm_up_id: Option<MatchId>,
    pub seed: Option<i64>,
    pub place: Option<i64>,
    pub paused: bool,
    pub present_until: SiteTime,
    pub waiting_since: Option<SiteTime>,
    pub missed: bool,
    pub match_id: Option<MatchId>,
    /// The player is in a live match, which may be another tournament's.
    pub is_busy: bool,
    /// The player has a seat in a final that is on, which may be another tournament's.
    pub is_in_a_final: bool,
    pub called_until: Option<SiteTime>,
}

impl Entry {
    pub fn participant(&self) -> Participant {
        Participant::new(self.player_id, self.name.clone(), self.avatar)
    }

    pub fn is_removed(&self) -> bool {
        self.rank.is_none()
    }

    /// Whether the player could be given a game now. A final has first call on its players.
    pub fn is_free(&self, now: SiteTime) -> bool {
        let has_game = self.match_id.is_some() || self.is_busy;
        let is_wanted_elsewhere = self.is_in_a_final && self.seed.is_none();
        !self.is_removed()
            && !self.paused
            && !has_game
            && !is_wanted_elsewhere
            && self.present_until > now
    }

    /// Whether the player could get a seat in the final now. A break that they chose does not stop it.
    pub fn may_be_seeded(&self, now: SiteTime) -> bool {
        let walked_away = self.paused && self.missed;
        self.tally.played > 0 && !walked_away && (self.present_until > now || self.is_busy)
    }

    /// A guest's entry outlasts their account, with the nickname.
    pub fn is_or_was_guest(&self) -> bool {
        self.is_guest || self.status == AccountStatus::Deleted && self.has_nickname
    }
}

/// The newcomer ranks last until the standings are next updated.
pub async fn insert(
    tx: &mut Tx,
    id: TournamentId,
    player: PlayerId,
    present_until: SiteTime,
) -> db::Result<()> {
    let sql = "INSERT INTO tournament_entries (tournament_id, player_id, number, rank, present_until)
               SELECT $1, $2, coalesce(max(number), 0) + 1, count(rank) + 1, $3 FROM tournament_entries WHERE tournament_id = $1";
    execute!(tx, sql, id, player, present_until).map(drop)
}

pub async fn delete(tx: &mut Tx, id: TournamentId, player: PlayerId) -> db::Result<()> {
    let sql = "DELETE FROM tournament_entries WHERE tournament_id = $1 AND player_id = $2";
    execute!(tx, sql, id, player).map(drop)
}

/// With `None`, the account's name shows again.
pub async fn set_nickname(
    tx: &mut Tx,
    id: TournamentId,
    player: PlayerId,
    nickname: Option<&str>,
) -> db::Result<()> {
    let sql =
        "UPDATE tournament_entries SET nickname = $3 WHERE tournament_id = $1 AND player_id = $2";
    execute!(tx, sql, id, player, nickname).map(drop)
}

/// Stores the columns that a step sets. Only those, since the players' own requests may write others
/// meanwhile. The rows all exist, but as an UPDATE with a join, PostgreSQL might compare every entry
/// with every row.
pub async fn save_progress(
    tx: &mut Tx,
    entries: impl IntoIterator<Item = Entry>,
) -> db::Result<()> {
    let sql = "INSERT INTO tournament_entries (tournament_id, player_id, number, present_until, waiting_since, match_id, seed, place)
               SELECT CAST(value ->> 0 AS BIGINT), CAST(value ->> 1 AS BIGINT), 0, 0, CAST(value ->> 2 AS BIGINT),
                      CAST(value ->> 3 AS BIGINT), CAST(value ->> 4 AS BIGINT), CAST(value ->> 5 AS BIGINT)
               FROM json_each(json(CAST($1 AS TEXT))) WHERE TRUE
               ON CONFLICT (tournament_id, player_id) DO UPDATE SET waiting_since = excluded.waiting_since,
                   match_id = excluded.match_id, seed = excluded.seed, place = excluded.place";
    let rows = entries.into_iter().map(|entry| {
        let Entry { tournament_id, player_id, waiting_since, match_id, seed, place, .. } = entry;
        (tournament_id, player_id, waiting_since.map(|since| since.0), match_id, seed, place)
    });
    db::execute_for_rows(tx, sql, &Vec::from_iter(rows)).await
}

/// Either change forgives a missed move, and shows that the player is present.
pub async fn set_paused(
    tx: &mut Tx,
    id: TournamentId,
    player: PlayerId,
    paused: bool,
) -> db::Result<()> {
    let present_until = tx.site_now().plus(PRESENCE_SECONDS);
    let sql = "UPDATE tournament_entries SET paused = $3, missed = FALSE, present_until = $4
               WHERE tournament_id = $1 AND player_id = $2 AND paused <> $3";
    execute!(tx, sql, id, player, paused, present_until).map(drop)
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

pub async fn find(
    conn: &mut Conn,
    id: TournamentId,
    player: PlayerId,
) -> db::Result<Option<Entry>> {
    let sql =
        "SELECT * FROM tournament_entries_with_names WHERE tournament_id = $1 AND player_id = $2";
    fetch_optional!(conn, sql, id, player)
}

pub async fn of_players(
    conn: &mut Conn,
    id: TournamentId,
    players: &[PlayerId],
) -> db::Result<Vec<Entry>> {
    let sql = "SELECT * FROM tournament_entries_with_names WHERE tournament_id = $2
               AND player_id IN (SELECT CAST(value ->> 0 AS BIGINT) FROM json_each(json(CAST($1 AS TEXT))))";
    fetch_all!(conn, sql, db::as_json_rows(players.iter().map(|player| [player])), id)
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

/// The standings, from the rank after `skipped` on. A suspension also takes a player out of old ones.
pub async fn ranked(
    conn: &mut Conn,
    id: TournamentId,
    skipped: i64,
    limit: i64,
) -> db::Result<Vec<Entry>> {
    let sql = "SELECT * FROM tournament_entries_with_names WHERE tournament_id = $1 AND rank > $2
               AND status <> 'SUSPENDED' ORDER BY rank LIMIT $3";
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

/// How many are playing or could be paired, in each team. Without teams, there is one number.
pub async fn count_in_room(
    conn: &mut Conn,
    id: TournamentId,
    now: SiteTime,
) -> db::Result<Vec<i64>> {
    let sql = "SELECT count(rank) FROM tournament_entries
               WHERE tournament_id = $1 AND NOT paused AND (present_until > $2 OR match_id IS NOT NULL) GROUP BY team";
    let counts: Vec<(i64,)> = fetch_all!(conn, sql, id, now)?;
    Ok(counts.into_iter().map(|(count,)| count).collect())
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
