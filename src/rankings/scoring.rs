//! Counting finished games into every total. This is the only code that moves a score.

use std::collections::{BTreeMap, btree_map::Entry};

use super::{
    seasons,
    totals::{self, Record, Totals},
};
use crate::{
    clock::{Day, Time},
    db::{
        self, Tx,
        bulk::{self, integers},
    },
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

/// All that some games change, worked out in memory so that each row is written once.
#[derive(Default)]
struct Changes {
    totals: BTreeMap<PlayerId, Totals>,
    /// The player, the game's number among theirs, the score after it, its time, its week and its points.
    history: Vec<[i64; 6]>,
    weekly_points: BTreeMap<(PlayerId, Day), i64>,
    pairs: BTreeMap<(PlayerId, PlayerId), PairChange>,
    daily_games: BTreeMap<Day, i64>,
}

/// Records one game or many, which come in the order that they ended.
pub async fn record(tx: &mut Tx, games: &[ScoredGame]) -> db::Result<()> {
    let mut changes = Changes::default();
    for game in games {
        let day = tx.clock().calendar.day(game.ended_at);
        for PlayerResult { player, verdict, points } in game.results {
            let totals = match changes.totals.entry(player) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(slot) => {
                    // The player's lock keeps these totals as they are until the commit.
                    tx.require_in_scope(player)?;
                    slot.insert(totals::of(tx, player).await?)
                }
            };
            add_to_totals(totals, verdict, points);
            let (number, week) = (totals.record.games(), day.monday());
            changes.history.push([player.0, number, totals.score, game.ended_at.0, week.0, points]);
            *changes.weekly_points.entry((player, week)).or_default() += points;
        }
        changes.add_to_pair(game, day);
        *changes.daily_games.entry(day).or_default() += 1;
    }
    if games.is_empty() { Ok(()) } else { changes.store(tx).await }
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

    async fn store(mut self, tx: &mut Tx) -> db::Result<()> {
        let season = seasons::running(tx).await?.map(|season| season.id.0);
        // The rest changes rows that all players share: the daily total, and through triggers
        // the counts of players at each score.
        tx.lock_shared_totals().await?;

        // In the order of the table's key, a bulk load writes each page once.
        self.history.sort_unstable();
        let sql = "INSERT INTO score_history (player_id, number, score, scored_at, week, points, season_id)
                   VALUES ($1, $2, $3, $4, $5, $6, $7)";
        let rows = self.history.into_iter().map(|line| {
            let mut row = integers(line);
            row.push(bulk::Value::Integer(season));
            row
        });
        bulk::insert(tx, sql, rows).await?;

        let sql = "INSERT INTO rivalries AS r (low_id, high_id, low_wins, high_wins, draws, last_day, games_on_day)
                   VALUES ($1, $2, $3, $4, $5, $6, $7)
                   ON CONFLICT (low_id, high_id) DO UPDATE SET
                       low_wins = r.low_wins + excluded.low_wins,
                       high_wins = r.high_wins + excluded.high_wins,
                       draws = r.draws + excluded.draws,
                       games_on_day = excluded.games_on_day
                           + CASE WHEN r.last_day = excluded.last_day THEN r.games_on_day ELSE 0 END,
                       last_day = excluded.last_day";
        let rows = self.pairs.into_iter().map(|((low, high), pair)| {
            let Record { wins, losses, draws } = pair.record;
            integers([low.0, high.0, wins, losses, draws, pair.last_day, pair.games_on_last_day])
        });
        bulk::insert(tx, sql, rows).await?;

        let sql = "INSERT INTO scores (player_id, score, wins, losses, draws, streak, best_streak,
                                       highest_score, highest_game, lowest_score, lowest_game)
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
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
            let mut row = integers([player.0, score, wins, losses, draws, streak, best_streak]);
            row.extend(integers([highest_score, highest_game, lowest_score, lowest_game]));
            row
        });
        bulk::insert(tx, sql, rows).await?;

        let sql = "INSERT INTO weekly_scores (player_id, week, score) VALUES ($1, $2, $3)
                   ON CONFLICT (player_id, week) DO UPDATE SET score = weekly_scores.score + excluded.score";
        let weeks = self.weekly_points.into_iter();
        let rows = weeks.map(|((player, week), points)| integers([player.0, week.0, points]));
        bulk::insert(tx, sql, rows).await?;

        let sql = "INSERT INTO daily_games (day, games) VALUES ($1, $2)
                   ON CONFLICT (day) DO UPDATE SET games = daily_games.games + excluded.games";
        let rows = self.daily_games.into_iter().map(|(day, games)| integers([day.0, games]));
        bulk::insert(tx, sql, rows).await
    }
}
