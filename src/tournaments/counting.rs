//! Adding the games that have ended to the standings. No game is read again once it is counted.

use std::collections::HashMap;

use serde::Serialize;

use super::{
    entries, guesses,
    model::{Tournament, TournamentId},
    moments::{self, NewMoment},
    rules::{
        self, PairedGame,
        pairing::History,
        standings::{self, Meeting, Tally},
    },
};
use crate::{
    accounts::guests,
    db::{self, Tx, execute, fetch_all, write_returning_all},
    matches::{Forfeit, MatchId},
    player::PlayerId,
};

const RESULT_SECONDS: i64 = 10;

/// The part of an entry that follows from the games.
#[derive(Clone, Copy, PartialEq, Serialize, sqlx::FromRow)]
struct Standing {
    tournament_id: TournamentId,
    player_id: PlayerId,
    rank: Option<i64>,
    #[serde(flatten)]
    #[sqlx(flatten)]
    tally: Tally,
    #[serde(flatten)]
    #[sqlx(flatten)]
    history: History,
}

#[derive(sqlx::FromRow)]
struct Ended {
    #[sqlx(flatten)]
    game: PairedGame,
    match_id: MatchId,
    /// There is none if the match is gone.
    challenger_id: Option<PlayerId>,
}

/// Counts the games that have ended, and frees their players. Returns whether there were any.
pub async fn count_results(tx: &mut Tx, tournament: &mut Tournament) -> db::Result<bool> {
    let ended = collect_results(tx, tournament.id).await?;
    if ended.is_empty() {
        return Ok(false);
    }
    free_players(tx, tournament.id).await?;
    let games: Vec<_> = ended.iter().map(|ended| ended.game).collect();
    let before = update_standings(tx, tournament, &games).await?;
    let mut found = Vec::new();
    for ended in &ended {
        found.extend(watch_again(tx, tournament, ended, &before).await?);
    }
    moments::insert(tx, tournament.id, &found).await?;
    tournament.unpublished = true;
    Ok(true)
}

/// The games that the player has played still count for their opponents.
pub async fn take_off_standings(
    tx: &mut Tx,
    tournament: &Tournament,
    player: PlayerId,
) -> db::Result<()> {
    let sql = "UPDATE tournament_entries SET rank = NULL, called_until = NULL WHERE tournament_id = $1 AND player_id = $2";
    execute!(tx, sql, tournament.id, player)?;
    after_coming_or_going(tx, tournament, player).await
}

pub async fn put_back_on_standings(
    tx: &mut Tx,
    tournament: &Tournament,
    player: PlayerId,
) -> db::Result<()> {
    let sql = "UPDATE tournament_entries SET rank = 0 WHERE tournament_id = $1 AND player_id = $2";
    execute!(tx, sql, tournament.id, player)?;
    after_coming_or_going(tx, tournament, player).await
}

/// Ranks the players anew. A guest may become a member only through a tournament that they are in.
pub async fn after_coming_or_going(
    tx: &mut Tx,
    tournament: &Tournament,
    player: PlayerId,
) -> db::Result<()> {
    let may_keep = entries::is_in_one_that_keeps_guests(tx, player).await?;
    guests::set_may_keep(tx, player, may_keep).await?;
    update_standings(tx, tournament, &[]).await.map(drop)
}

async fn collect_results(tx: &mut Tx, id: TournamentId) -> db::Result<Vec<Ended>> {
    let now = tx.site_now();
    // A match that is gone was against the bot, and its player has deleted their account.
    write_returning_all!(
        tx,
        "UPDATE tournament_games SET result = ended.how, ended_at = $2, forfeited = ended.was_forfeited,
             first_moved = ended.first_has_moved, second_moved = ended.second_has_moved FROM (
             SELECT g.id AS game_id, coalesce(m.summary IN ($3, $4, $5), FALSE) AS was_forfeited,
                    coalesce(CASE g.first_id WHEN m.challenger_id THEN m.challenger_moved ELSE m.opponent_moved END, FALSE) AS first_has_moved,
                    coalesce(CASE g.first_id WHEN m.challenger_id THEN m.opponent_moved ELSE m.challenger_moved END, FALSE) AS second_has_moved,
                    CASE WHEN m.status IS DISTINCT FROM 'FINISHED' THEN 'VOID'
                         WHEN m.winner IS NULL THEN 'DRAW'
                         WHEN (m.winner = 'CHALLENGER') = (m.challenger_id = g.first_id) THEN 'FIRST'
                         ELSE 'SECOND' END AS how
             FROM tournament_games g LEFT JOIN matches m ON m.id = g.match_id
             WHERE g.tournament_id = $1 AND g.ended_at IS NULL AND (m.id IS NULL OR m.ended_at IS NOT NULL)
         ) AS ended WHERE id = ended.game_id
         RETURNING series, first_id, second_id, result, match_id IS NULL AS walkover, first_moved, second_moved, forfeited,
                   match_id, (SELECT challenger_id FROM matches WHERE matches.id = match_id) AS challenger_id",
        id,
        now,
        Forfeit::Resigned.summary(),
        Forfeit::OutOfTime.summary(),
        Forfeit::Removed.summary(),
    )
}

/// Gives the moments of a game. In the final, it also counts the guesses of its last rounds.
async fn watch_again(
    tx: &mut Tx,
    tournament: &Tournament,
    &Ended { game, match_id, challenger_id }: &Ended,
    before: &[Standing],
) -> db::Result<Vec<NewMoment>> {
    let Some(challenger) = challenger_id else { return Ok(Vec::new()) };
    let table = tournament.kind.watch(tx, match_id, challenger).await?;
    if game.series.is_some() {
        guesses::count_revealed(tx, tournament.id, match_id, &table).await?;
    }
    let mut found: Vec<_> = rules::moments::of_rounds(&table)
        .filter_map(|(seat, moment)| {
            Some((seat.mine_first(Some(challenger), game.opponent_of(challenger)).0?, moment))
        })
        .collect();
    let standing = |player| before.iter().find(|standing| standing.player_id == player);
    if let Some(winner) = game.winner().filter(|_| game.counts_for_both()).and_then(standing) {
        let loser = game.opponent_of(winner.player_id).and_then(standing);
        let loser = loser.and_then(|loser| Some((loser.rank?, loser.tally)));
        found.extend(
            rules::moments::of_win(winner.tally, loser).map(|moment| (winner.player_id, moment)),
        );
    }
    let numbered =
        |(number, (player_id, moment))| NewMoment { player_id, match_id, number, moment };
    Ok((1..).zip(found).map(numbered).collect())
}

/// A missed move carries over to the player's next game, and a loss on time pauses them. Anyone
/// else has just been playing, and so is present while their result shows.
async fn free_players(tx: &mut Tx, id: TournamentId) -> db::Result<()> {
    let sql = "UPDATE tournament_entries AS e SET match_id = NULL, waiting_since = $2,
                   present_until = CASE WHEN present_until > $4 THEN present_until ELSE $4 END,
                   missed = coalesce((SELECT CASE e.player_id WHEN challenger_id THEN challenger_missed ELSE opponent_missed END
                                      FROM matches WHERE id = e.match_id), FALSE),
                   paused = paused OR coalesce((SELECT summary = $3 AND (winner = 'OPPONENT') = (challenger_id = e.player_id)
                                                FROM matches WHERE id = e.match_id), FALSE)
               WHERE tournament_id = $1 AND (SELECT ended_at FROM tournament_games WHERE match_id = e.match_id) IS NOT NULL";
    // They became free at some time since the last step.
    let (free_since, present_until) = (tx.site_now().plus(-1), tx.site_now().plus(RESULT_SECONDS));
    execute!(tx, sql, id, free_since, Forfeit::OutOfTime.summary(), present_until).map(drop)
}

/// Returns the standings as they were before.
async fn update_standings(
    tx: &mut Tx,
    tournament: &Tournament,
    ended: &[PairedGame],
) -> db::Result<Vec<Standing>> {
    let id = tournament.id;
    let sql = "SELECT tournament_id, player_id, rank, points, wins, losses, games, played, opponent_points, streak,
                      last_opponent, opponent_before_last, attacked_first_last_time, first_attacks
               FROM tournament_entries WHERE tournament_id = $1 ORDER BY number";
    let stored: Vec<Standing> = fetch_all!(tx, sql, id)?;
    let mut tallies = stored.iter().map(|old| (old.player_id, old.tally)).collect();
    standings::add(&mut tallies, &add_meetings(tx, id, ended).await?, ended);
    let playing = stored.iter().filter(|old| old.rank.is_some());
    let mut order: Vec<_> = playing.map(|old| old.player_id).collect();
    standings::rank(&mut order, &tallies, tournament.ranked_by_points);
    let ranks: HashMap<_, _> = order.into_iter().zip(1..).collect();
    let changed = stored.iter().filter_map(|&old| {
        let player_id = old.player_id;
        let new = Standing {
            rank: ranks.get(&player_id).copied(),
            tally: tallies.get(&player_id).copied().unwrap_or_default(),
            history: old.history.after(player_id, ended),
            ..old
        };
        (new != old).then_some(new)
    });
    // One win can move every rank, so all rows go in one statement, as in `entries::save_progress`.
    let sql = "INSERT INTO tournament_entries (tournament_id, player_id, number, present_until, rank, points, wins, games,
                                               opponent_points, last_opponent, attacked_first_last_time, first_attacks,
                                               losses, played, opponent_before_last, streak)
               SELECT CAST(value ->> 'tournament_id' AS BIGINT), CAST(value ->> 'player_id' AS BIGINT), 0, 0,
                      CAST(value ->> 'rank' AS BIGINT), CAST(value ->> 'points' AS BIGINT),
                      CAST(value ->> 'wins' AS BIGINT), CAST(value ->> 'games' AS BIGINT),
                      CAST(value ->> 'opponent_points' AS BIGINT), CAST(value ->> 'last_opponent' AS BIGINT),
                      CAST(value ->> 'attacked_first_last_time' AS BOOLEAN), CAST(value ->> 'first_attacks' AS BIGINT),
                      CAST(value ->> 'losses' AS BIGINT), CAST(value ->> 'played' AS BIGINT),
                      CAST(value ->> 'opponent_before_last' AS BIGINT), CAST(value ->> 'streak' AS BIGINT)
               FROM json_each(json(CAST($1 AS TEXT))) WHERE TRUE
               ON CONFLICT (tournament_id, player_id) DO UPDATE SET
                   rank = excluded.rank, points = excluded.points, wins = excluded.wins, games = excluded.games,
                   opponent_points = excluded.opponent_points, last_opponent = excluded.last_opponent,
                   attacked_first_last_time = excluded.attacked_first_last_time, first_attacks = excluded.first_attacks,
                   losses = excluded.losses, played = excluded.played, opponent_before_last = excluded.opponent_before_last,
                   streak = excluded.streak";
    db::execute_for_rows(tx, sql, &Vec::from_iter(changed)).await?;
    Ok(stored)
}

/// Notes who has met in these games. Returns the earlier meetings of those who gain points in them.
async fn add_meetings(
    tx: &mut Tx,
    id: TournamentId,
    ended: &[PairedGame],
) -> db::Result<Vec<Meeting>> {
    let sql = "SELECT player_id, opponent_id, games FROM tournament_meetings WHERE tournament_id = $2
               AND player_id IN (SELECT CAST(value ->> 0 AS BIGINT) FROM json_each(json(CAST($1 AS TEXT))))";
    let gainers = standings::gains(ended).into_keys().map(|player| [player]);
    let earlier = fetch_all!(tx, sql, db::as_json_rows(gainers), id)?;
    // A player has one uncounted game at most, so no row comes twice.
    let sql = "INSERT INTO tournament_meetings AS m (tournament_id, player_id, opponent_id, games)
               SELECT CAST(value ->> 0 AS BIGINT), CAST(value ->> 1 AS BIGINT), CAST(value ->> 2 AS BIGINT), 1
               FROM json_each(json(CAST($1 AS TEXT))) WHERE TRUE
               ON CONFLICT (tournament_id, player_id, opponent_id) DO UPDATE SET games = m.games + 1";
    let counted = ended.iter().filter(|game| game.counts_for_both());
    let pairs = counted.filter_map(|game| Some((game.first_id, game.second_id?)));
    let rows = pairs.flat_map(|(first, second)| [(id, first, second), (id, second, first)]);
    db::execute_for_rows(tx, sql, &Vec::from_iter(rows)).await?;
    Ok(earlier)
}
