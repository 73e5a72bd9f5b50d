//! The table `tournament_games`: who was paired, and how it ended.

use std::collections::HashSet;

use super::{
    entries::{self, Activity},
    model::{Tournament, TournamentId},
    play,
    rules::{GameResult, PairedGame},
};
use crate::{
    db::{
        self, Conn, Tx,
        bulk::{self, Value},
        execute, fetch_all, fetch_one, fetch_optional, write_returning_all,
    },
    matches::{
        MatchId,
        timed::{NewMatch, Pairing},
    },
    player::{Avatar, Participant, PlayerId},
};

/// Deals a game for each pairing, and seats its players.
pub async fn begin(
    tx: &mut Tx,
    tournament: &mut Tournament,
    series: Option<i64>,
    pairings: &[Pairing],
) -> db::Result<()> {
    let (mut rows, mut seated) = (Vec::new(), Vec::new());
    for NewMatch { id, pairing } in play::deal(tx, tournament, pairings).await? {
        let mut row = bulk::integers([tournament.id.0, id.0, pairing.first.0]);
        row.extend([pairing.second.map(|second| second.0), series].map(Value::Integer));
        rows.push(row);
        seated.extend(pairing.players().map(|player| (player, Activity::Playing(id))));
        tournament.unpublished = true;
    }
    let sql = "INSERT INTO tournament_games (tournament_id, match_id, first_id, second_id, series)
               VALUES ($1, $2, $3, $4, $5)";
    bulk::write(tx, sql, rows).await?;
    entries::set_activities(tx, tournament.id, &seated).await
}

pub async fn record_walkover(
    tx: &mut Tx,
    id: TournamentId,
    series: i64,
    [winner, absent]: [PlayerId; 2],
) -> db::Result<()> {
    let now = tx.site_now();
    let sql = "INSERT INTO tournament_games (tournament_id, series, first_id, second_id, result, ended_at)
               VALUES ($1, $2, $3, $4, 'FIRST', $5)";
    execute!(tx, sql, id, series, winner, absent, now).map(drop)
}

/// Copies the result of each match that has ended, and frees its players. Returns those games.
pub async fn collect_results(tx: &mut Tx, id: TournamentId) -> db::Result<Vec<PairedGame>> {
    let now = tx.site_now();
    // A match that is gone was against the bot, and its player has deleted their account.
    let ended: Vec<PairedGame> = write_returning_all!(
        tx,
        "UPDATE tournament_games SET result = ended.how, ended_at = $2 FROM (
             SELECT g.id AS game_id,
                    CASE WHEN m.status IS DISTINCT FROM 'FINISHED' THEN 'VOID'
                         WHEN m.winner IS NULL THEN 'DRAW'
                         WHEN (m.winner = 'CHALLENGER') = (m.challenger_id = g.first_id) THEN 'FIRST'
                         ELSE 'SECOND' END AS how
             FROM tournament_games g LEFT JOIN matches m ON m.id = g.match_id
             WHERE g.tournament_id = $1 AND g.ended_at IS NULL AND (m.id IS NULL OR m.ended_at IS NOT NULL)
         ) AS ended WHERE id = ended.game_id
         RETURNING series, first_id, second_id, result, match_id IS NULL AS walkover",
        id,
        now,
    )?;
    if !ended.is_empty() {
        // They became free at some time since the last step.
        let sql = "UPDATE tournament_entries AS e SET match_id = NULL, waiting_since = $2
                   WHERE tournament_id = $1 AND (SELECT ended_at FROM tournament_games WHERE match_id = e.match_id) IS NOT NULL";
        execute!(tx, sql, id, now.plus(-1))?;
    }
    Ok(ended)
}

/// Notes how many moves a game of the final has had. Returns whether that is news.
pub async fn note_moves(tx: &mut Tx, game: MatchId, moves: i64) -> db::Result<bool> {
    let sql =
        "UPDATE tournament_games SET moves_shown = $2 WHERE match_id = $1 AND moves_shown <> $2";
    Ok(execute!(tx, sql, game, moves)? == 1)
}

/// The games whose results have been collected, in the order that they ended.
pub async fn counted(conn: &mut Conn, id: TournamentId) -> db::Result<Vec<PairedGame>> {
    let sql = "SELECT series, first_id, second_id, result, match_id IS NULL AS walkover
               FROM tournament_games WHERE tournament_id = $1 AND ended_at IS NOT NULL ORDER BY ended_at, id";
    fetch_all!(conn, sql, id)
}

/// In the order that they began.
pub async fn of_final(conn: &mut Conn, id: TournamentId) -> db::Result<Vec<PairedGame>> {
    let sql = "SELECT series, first_id, second_id, result, match_id IS NULL AS walkover
               FROM tournament_games WHERE tournament_id = $1 AND series IS NOT NULL ORDER BY id";
    fetch_all!(conn, sql, id)
}

/// The final's latest game: its series, its match unless it was a walkover, and one of its players.
pub async fn latest_of_final(
    conn: &mut Conn,
    id: TournamentId,
) -> db::Result<Option<(i64, Option<MatchId>, PlayerId)>> {
    let sql = "SELECT series, match_id, first_id FROM tournament_games
               WHERE tournament_id = $1 AND series IS NOT NULL ORDER BY id DESC LIMIT 1";
    fetch_optional!(conn, sql, id)
}

pub async fn count_in_play(conn: &mut Conn, id: TournamentId) -> db::Result<i64> {
    let sql = "SELECT count(*) FROM tournament_games WHERE tournament_id = $1 AND ended_at IS NULL";
    fetch_one!(conn, sql, id).map(|(count,)| count)
}

/// Everyone who is in a game of any tournament, since a player may have joined two.
pub async fn busy_players(conn: &mut Conn) -> db::Result<HashSet<PlayerId>> {
    let sql = "SELECT challenger_id, opponent_id FROM matches
               WHERE tournament_id IS NOT NULL AND ended_at IS NULL";
    let seats: Vec<(PlayerId, Option<PlayerId>)> = fetch_all!(conn, sql)?;
    Ok(seats.into_iter().flat_map(|(one, other)| other.into_iter().chain([one])).collect())
}

/// A finished game, for the big screen's ticker.
#[derive(sqlx::FromRow)]
pub struct Recent {
    pub id: i64,
    first_id: PlayerId,
    first_name: Option<String>,
    first_avatar: Option<Avatar>,
    second_id: Option<PlayerId>,
    second_name: Option<String>,
    second_avatar: Option<Avatar>,
    result: GameResult,
}

impl Recent {
    pub fn is_draw(&self) -> bool {
        self.result == GameResult::Draw
    }

    pub fn winner_first(&self) -> (Participant, Participant) {
        let first = Participant::new(self.first_id, self.first_name.clone(), self.first_avatar);
        let second = self
            .second_id
            .map(|id| Participant::new(id, self.second_name.clone(), self.second_avatar));
        let second = second.unwrap_or(Participant::Bot);
        if self.result == GameResult::Second { (second, first) } else { (first, second) }
    }
}

/// The latest first. A player who was removed is left out, since their name may be the reason.
pub async fn recent(conn: &mut Conn, id: TournamentId, limit: i64) -> db::Result<Vec<Recent>> {
    fetch_all!(
        conn,
        "SELECT g.id, g.first_id, a.name AS first_name, a.avatar AS first_avatar,
                g.second_id, b.name AS second_name, b.avatar AS second_avatar, g.result
         FROM tournament_games g
         JOIN tournament_entries_with_names a ON a.tournament_id = $1 AND a.player_id = g.first_id
         LEFT JOIN tournament_entries_with_names b ON b.tournament_id = $1 AND b.player_id = g.second_id
         WHERE g.tournament_id = $1 AND g.ended_at IS NOT NULL AND g.result <> 'VOID'
           AND a.rank IS NOT NULL AND (g.second_id IS NULL OR b.rank IS NOT NULL)
         ORDER BY g.ended_at DESC, g.id DESC LIMIT $2",
        id,
        limit,
    )
}
