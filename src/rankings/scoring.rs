//! Counting finished games into every total. This is the only code that moves a score.

use std::collections::BTreeMap;

use super::totals::{self, Record, Totals};
use crate::{
    boards::{self, Board, SeasonId},
    clock::{Day, Time},
    db::{self, Tx, execute},
    player::PlayerId,
    web::Message,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Win,
    Draw,
    Loss,
}

impl Verdict {
    pub fn label(self) -> Message {
        match self {
            Self::Win => Message::new("verdict-win"),
            Self::Draw => Message::new("verdict-draw"),
            Self::Loss => Message::new("verdict-loss"),
        }
    }
}

/// How a game went for one of its players.
#[derive(Clone, Copy)]
pub struct PlayerResult {
    pub player: PlayerId,
    pub verdict: Verdict,
    pub points: i64,
}

pub struct ScoredGame {
    pub results: [PlayerResult; 2],
    pub ended_at: Time,
}

/// What some games add to a pair's record.
#[derive(Default)]
struct PairChange {
    /// The record of the player with the lower id.
    record: Record,
    last_day: i64,
    games_on_last_day: i64,
}

/// One game in one player's history.
struct HistoryLine {
    player: PlayerId,
    /// The game's number among the player's.
    number: i64,
    /// The player's score after the game.
    score: i64,
    points: i64,
    scored_at: Time,
    week: Day,
}

/// All that some games change, worked out in memory so that each row is written once.
#[derive(Default)]
struct Changes {
    totals: BTreeMap<PlayerId, Totals>,
    history: Vec<HistoryLine>,
    pairs: BTreeMap<(PlayerId, PlayerId), PairChange>,
    points_by_week: BTreeMap<Day, BTreeMap<PlayerId, i64>>,
    games_by_day: BTreeMap<Day, i64>,
}

/// Records one game or many, which come in the order that they ended.
pub async fn record(tx: &mut Tx, season: Option<SeasonId>, games: &[ScoredGame]) -> db::Result<()> {
    let mut changes = Changes::default();
    for game in games {
        let (scored_at, day) = (game.ended_at, tx.clock().calendar.day(game.ended_at));
        let (week, players) = (day.monday(), game.results.map(|result| result.player));
        if players.iter().any(|player| !changes.totals.contains_key(player)) {
            for (player, stored) in totals::of_pair(tx, players).await? {
                changes.totals.entry(player).or_insert(stored);
            }
        }
        for PlayerResult { player, verdict, points } in game.results {
            // The player's lock keeps their stored totals as they are until the commit.
            tx.require_in_scope(player)?;
            let totals = changes.totals.entry(player).or_default();
            add_to_totals(totals, verdict, points);
            let (number, score) = (totals.record.games(), totals.score);
            changes.history.push(HistoryLine { player, number, score, points, scored_at, week });
            *changes.points_by_week.entry(week).or_default().entry(player).or_default() += points;
        }
        changes.add_to_pair(game, day);
        *changes.games_by_day.entry(day).or_default() += 1;
    }
    changes.store(tx, season).await
}

fn add_to_totals(totals: &mut Totals, verdict: Verdict, points: i64) {
    totals.score += points;
    add_to_record(&mut totals.record, verdict);
    totals.streak = if verdict == Verdict::Win { totals.streak + 1 } else { 0 };
    totals.best_streak = totals.best_streak.max(totals.streak);
    if totals.score > totals.highest_score {
        (totals.highest_score, totals.highest_game) = (totals.score, totals.record.games());
    }
    if totals.score < totals.lowest_score {
        (totals.lowest_score, totals.lowest_game) = (totals.score, totals.record.games());
    }
}

pub(super) fn add_to_record(record: &mut Record, verdict: Verdict) {
    match verdict {
        Verdict::Win => record.wins += 1,
        Verdict::Draw => record.draws += 1,
        Verdict::Loss => record.losses += 1,
    }
}

impl Changes {
    fn add_to_pair(&mut self, game: &ScoredGame, Day(day): Day) {
        let mut results = game.results;
        results.sort_by_key(|result| result.player);
        let [low, high] = results;
        let pair = self.pairs.entry((low.player, high.player)).or_default();
        add_to_record(&mut pair.record, low.verdict);
        pair.games_on_last_day = if pair.last_day == day { pair.games_on_last_day + 1 } else { 1 };
        pair.last_day = day;
    }

    async fn store(mut self, tx: &mut Tx, season: Option<SeasonId>) -> db::Result<()> {
        // In the order of the table's key, a bulk load writes each page once.
        self.history.sort_unstable_by_key(|line| (line.player, line.number));
        let sql = "INSERT INTO score_history (player_id, number, score, points, scored_at, week, season_id)
                   SELECT CAST(value ->> 0 AS BIGINT), CAST(value ->> 1 AS BIGINT), CAST(value ->> 2 AS BIGINT),
                          CAST(value ->> 3 AS BIGINT), CAST(value ->> 4 AS BIGINT), CAST(value ->> 5 AS BIGINT),
                          CAST(value ->> 6 AS BIGINT)
                   FROM json_each(json(CAST($1 AS TEXT)))";
        let rows = self.history.into_iter().map(|line| {
            let HistoryLine { player, number, score, points, scored_at, week } = line;
            (player, number, score, points, scored_at.0, week.0, season)
        });
        db::execute_for_rows(tx, sql, &Vec::from_iter(rows)).await?;

        let sql = "INSERT INTO rivalries AS r (low_id, high_id, low_wins, high_wins, draws, last_day, games_on_day)
                   SELECT CAST(value ->> 0 AS BIGINT), CAST(value ->> 1 AS BIGINT), CAST(value ->> 2 AS BIGINT),
                          CAST(value ->> 3 AS BIGINT), CAST(value ->> 4 AS BIGINT), CAST(value ->> 5 AS BIGINT),
                          CAST(value ->> 6 AS BIGINT)
                   FROM json_each(json(CAST($1 AS TEXT))) WHERE TRUE
                   ON CONFLICT (low_id, high_id) DO UPDATE SET
                       low_wins = r.low_wins + excluded.low_wins,
                       high_wins = r.high_wins + excluded.high_wins,
                       draws = r.draws + excluded.draws,
                       games_on_day = excluded.games_on_day
                           + CASE WHEN r.last_day = excluded.last_day THEN r.games_on_day ELSE 0 END,
                       last_day = excluded.last_day";
        let rows = self.pairs.into_iter().map(|((low, high), pair)| {
            let Record { wins, losses, draws } = pair.record;
            (low, high, wins, losses, draws, pair.last_day, pair.games_on_last_day)
        });
        db::execute_for_rows(tx, sql, &Vec::from_iter(rows)).await?;

        let sql = "INSERT INTO totals (player_id, score, wins, losses, draws, streak, best_streak,
                                       highest_score, highest_game, lowest_score, lowest_game)
                   SELECT CAST(value ->> 0 AS BIGINT), CAST(value ->> 1 AS BIGINT), CAST(value ->> 2 AS BIGINT),
                          CAST(value ->> 3 AS BIGINT), CAST(value ->> 4 AS BIGINT), CAST(value ->> 5 AS BIGINT),
                          CAST(value ->> 6 AS BIGINT), CAST(value ->> 7 AS BIGINT), CAST(value ->> 8 AS BIGINT),
                          CAST(value ->> 9 AS BIGINT), CAST(value ->> 10 AS BIGINT)
                   FROM json_each(json(CAST($1 AS TEXT))) WHERE TRUE
                   ON CONFLICT (player_id) DO UPDATE SET
                       score = excluded.score, wins = excluded.wins, losses = excluded.losses,
                       draws = excluded.draws, streak = excluded.streak, best_streak = excluded.best_streak,
                       highest_score = excluded.highest_score, highest_game = excluded.highest_game,
                       lowest_score = excluded.lowest_score, lowest_game = excluded.lowest_game";
        let rows = self.totals.into_iter().map(|(player, totals)| {
            let Totals {
                score, record: Record { wins, losses, draws }, streak, best_streak, ..
            } = totals;
            let Totals { highest_score, highest_game, lowest_score, lowest_game, .. } = totals;
            (
                player,
                score,
                wins,
                losses,
                draws,
                streak,
                best_streak,
                highest_score,
                highest_game,
                lowest_score,
                lowest_game,
            )
        });
        db::execute_for_rows(tx, sql, &Vec::from_iter(rows)).await?;

        // These come last, since other players' games wait from here until the commit.
        for (week, points) in self.points_by_week {
            let board = Board { season, week: Some(week), ..Board::ALL_TIME };
            boards::add_points(tx, board, &points).await?;
        }
        for (day, games) in self.games_by_day {
            let sql = "INSERT INTO daily_games AS d (day, games) VALUES ($1, $2)
                       ON CONFLICT (day) DO UPDATE SET games = d.games + $2";
            execute!(tx, sql, day, games)?;
        }
        Ok(())
    }
}
