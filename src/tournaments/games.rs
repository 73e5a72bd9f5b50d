//! The table `tournament_games`: who was paired, and how it ended.

use super::{
    entries::{self, Entry},
    model::{Tournament, TournamentId},
    rules::{GameResult, PairedGame, bracket::Bracket},
};
use crate::{
    db::{self, Conn, Tx, execute, fetch_all, fetch_one, fetch_optional},
    matches::{
        Match, MatchId,
        live::{self, LiveMatch, LivePlayer},
        queries,
    },
    player::{Avatar, Participant, PlayerId},
};

/// Who is to play a game. Without a second player, it is against the bot.
#[derive(Clone, Copy)]
pub struct Pairing {
    pub first: PlayerId,
    pub second: Option<PlayerId>,
    /// The arena's games have none.
    pub series: Option<i64>,
    /// The gap that the pairing kept, which is stored for the audit.
    pub rematch_gap: i64,
}

impl Pairing {
    pub fn players(self) -> impl Iterator<Item = PlayerId> {
        [self.first].into_iter().chain(self.second)
    }
}

/// Deals each game and seats its players, unless something has kept them apart since they were paired.
pub async fn begin(
    tx: &mut Tx,
    tournament: &mut Tournament,
    pairings: &[Pairing],
) -> db::Result<()> {
    let players: Vec<_> = pairings.iter().flat_map(|pairing| pairing.players()).collect();
    let mut free = entries::of_players(tx, tournament.id, &players).await?;
    free.retain(|entry| entry.is_free(tx.site_now()));
    let mut seated = Vec::new();
    for &pairing in pairings {
        let is_paired = |entry: &mut Entry| pairing.players().any(|id| id == entry.player_id);
        let pair: Vec<_> = free.extract_if(.., is_paired).collect();
        if pair.len() == pairing.players().count() {
            let match_id = Some(deal(tx, tournament, pairing, &pair).await?);
            seated.extend(pair.into_iter().map(|entry| Entry {
                match_id,
                waiting_since: None,
                ..entry
            }));
            tournament.unpublished = true;
        }
    }
    entries::save_progress(tx, seated).await
}

async fn deal(
    tx: &mut Tx,
    tournament: &Tournament,
    pairing: Pairing,
    pair: &[Entry],
) -> db::Result<MatchId> {
    let Tournament { id, kind, move_seconds, .. } = *tournament;
    let Pairing { first, second, series, rematch_gap } = pairing;
    let player = |id| LivePlayer {
        id,
        missed: pair.iter().any(|entry| entry.player_id == id && entry.missed),
    };
    let live = LiveMatch {
        kind,
        move_seconds,
        tournament_id: Some(id.0),
        first: player(first),
        second: second.map(player),
    };
    let match_id = live::create(tx, live).await?;
    let sql = "INSERT INTO tournament_games (tournament_id, match_id, first_id, second_id, series, rematch_gap)
               VALUES ($1, $2, $3, $4, $5, $6)";
    execute!(tx, sql, id, match_id, first, second, series, rematch_gap)?;
    Ok(match_id)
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

/// Notes how many moves a game of the final has had. Returns whether that is news.
pub async fn note_moves(tx: &mut Tx, game: MatchId, moves: i64) -> db::Result<bool> {
    let sql =
        "UPDATE tournament_games SET moves_shown = $2 WHERE match_id = $1 AND moves_shown <> $2";
    Ok(execute!(tx, sql, game, moves)? == 1)
}

/// The final as it stands, and its players.
pub async fn bracket(conn: &mut Conn, id: TournamentId) -> db::Result<(Bracket, Vec<Entry>)> {
    let finalists = entries::finalists(conn, id).await?;
    let seeds = finalists.iter().map(|entry| entry.player_id).collect();
    let sql = "SELECT series, first_id, second_id, result, match_id IS NULL AS walkover,
                      first_moved, second_moved, forfeited
               FROM tournament_games WHERE tournament_id = $1 AND series IS NOT NULL ORDER BY id";
    let games: Vec<PairedGame> = fetch_all!(conn, sql, id)?;
    Ok((Bracket::new(seeds, &games), finalists))
}

/// The final's latest game with the number of its series, unless it was a walkover.
pub async fn latest_of_final(
    conn: &mut Conn,
    id: TournamentId,
) -> db::Result<Option<(i64, Match)>> {
    let sql = "SELECT series, match_id, first_id FROM tournament_games
               WHERE tournament_id = $1 AND series IS NOT NULL ORDER BY id DESC LIMIT 1";
    let Some((series, Some(match_id), player)) = fetch_optional!(conn, sql, id)? else {
        return Ok(None);
    };
    Ok(queries::find(conn, match_id, player).await?.map(|match_| (series, match_)))
}

/// The player's finished games, in the order that they were played.
pub async fn of_player(
    conn: &mut Conn,
    id: TournamentId,
    player: PlayerId,
) -> db::Result<Vec<Match>> {
    let sql = "SELECT * FROM matches_with_names WHERE id IN (
                   SELECT match_id FROM tournament_games
                   WHERE first_id = $1 AND tournament_id = $2 AND match_id IS NOT NULL AND result <> 'VOID'
                   UNION ALL SELECT match_id FROM tournament_games
                   WHERE second_id = $1 AND tournament_id = $2 AND match_id IS NOT NULL AND result <> 'VOID')
               ORDER BY id";
    fetch_all!(conn, sql, player, id)
}

pub async fn count_in_play(conn: &mut Conn, id: TournamentId) -> db::Result<i64> {
    let sql = "SELECT count(*) FROM tournament_games WHERE tournament_id = $1 AND ended_at IS NULL";
    fetch_one!(conn, sql, id).map(|(count,)| count)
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
