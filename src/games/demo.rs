//! Eight weeks of made-up games with real seeds, written in bulk with their tallies.

use std::collections::BTreeMap;

use rand::{RngExt, rngs::StdRng};

use super::{receipt::Seed, tally::Record};
use crate::{
    clock::{Calendar, DAY, Day, Time},
    db::{
        self, Tx,
        bulk::{self, Value},
    },
};

const LENGTH: i64 = 56 * DAY;
const BATCH: usize = 20_000;

/// A season between players 1 to N, played in memory first since players' rows hold the totals.
pub struct Season {
    start: Time,
    games: Vec<Played>,
    careers: BTreeMap<i64, Career>,
    rivalries: BTreeMap<(i64, i64), Rivalry>,
    weekly: BTreeMap<(i64, Day), i64>,
    daily: BTreeMap<Day, i64>,
}

struct Played {
    attacker: i64,
    defender: i64,
    seed: Seed,
    cards: [i64; 2],
    at: Time,
}

#[derive(Default)]
struct Career {
    score: i64,
    record: Record,
    streak: i64,
    best_streak: i64,
    history: Vec<(i64, Time)>,
}

#[derive(Default)]
struct Rivalry {
    low: Record,
    last_day: i64,
    games_on_day: i64,
}

impl Season {
    pub fn new(players: u32, games: u32, now: Time, calendar: &Calendar) -> Self {
        let (players, games) = (i64::from(players), i64::from(games));
        let mut rng: StdRng = rand::make_rng();
        let mut season = Self {
            start: now.plus(-LENGTH),
            games: Vec::new(),
            careers: (1..=players).map(|id| (id, Career::default())).collect(),
            rivalries: BTreeMap::new(),
            weekly: BTreeMap::new(),
            daily: BTreeMap::new(),
        };
        let last_week = calendar.day(now).monday().plus(-7);
        for number in 1..=games {
            let attacker = rng.random_range(1..=players);
            let defender = (attacker + rng.random_range(0..players - 1)) % players + 1;
            let seed = Seed::random(&mut rng);
            let mine = seed.attacker_hand().any_card(&mut rng);
            let theirs = seed.defender_hand("").any_card(&mut rng);
            let rule = seed.rule("");
            let at = season.start.plus((LENGTH - 60) * number / games);
            let gains =
                [(attacker, rule.points(mine, theirs)), (defender, rule.points(theirs, mine))];
            season.count(gains, at, calendar.day(at), last_week);
            let cards = [mine.number(), theirs.number()];
            season.games.push(Played { attacker, defender, seed, cards, at });
        }
        season
    }

    /// What [`super::tally::count`] does in the database.
    fn count(&mut self, mut gains: [(i64, i64); 2], at: Time, day: Day, last_week: Day) {
        gains.sort_unstable();
        for (player, points) in gains {
            let career = self.careers.entry(player).or_default();
            career.score += points;
            career.record.add(points);
            career.streak = if points > 0 { career.streak + 1 } else { 0 };
            career.best_streak = career.best_streak.max(career.streak);
            career.history.push((career.score, at));
            if day >= last_week {
                *self.weekly.entry((player, day.monday())).or_default() += points;
            }
        }
        let [(low, low_points), (high, _)] = gains;
        let rivalry = self.rivalries.entry((low, high)).or_default();
        rivalry.low.add(low_points);
        rivalry.games_on_day = if rivalry.last_day == day.0 { rivalry.games_on_day + 1 } else { 1 };
        rivalry.last_day = day.0;
        *self.daily.entry(day).or_default() += 1;
    }

    /// The number of rows that [`Self::store`] will report.
    pub fn rows(&self) -> u64 {
        let tallies = self.rivalries.len() + self.weekly.len() + self.daily.len();
        (self.careers.len() + 3 * self.games.len() + tallies) as u64
    }

    pub async fn store(
        &self,
        tx: &mut Tx,
        password_hash: &str,
        progress: impl Fn(u64),
    ) -> db::Result<()> {
        let mut insert = async |target: &str, rows: &mut dyn Iterator<Item = Vec<Value>>| loop {
            let batch: Vec<_> = rows.take(BATCH).collect();
            let count = batch.len() as u64;
            if count == 0 {
                return db::Result::Ok(());
            }
            bulk::insert(tx, target, batch).await?;
            progress(count);
        };

        let mut players = self.careers.iter().map(|(id, career)| {
            let Career { score, record, streak, best_streak, history } = career;
            let name = format!("player{id}");
            let active_at = history.last().map_or(self.start, |(_, at)| *at);
            let Record { wins, losses, draws } = *record;
            let mut row = numbers([
                *id,
                *score,
                wins,
                losses,
                draws,
                *streak,
                *best_streak,
                self.start.0,
                active_at.0,
            ]);
            row.extend([name.as_str(), &name, password_hash].map(Value::from));
            row
        });
        let target = "players (id, score, wins, losses, draws, streak, best_streak, created_at, \
                      active_at, name, name_key, password_hash)";
        insert(target, &mut players).await?;

        let mut games = self.games.iter().map(|Played { attacker, defender, seed, cards, at }| {
            let ([mine, theirs], hand) = (*cards, seed.defender_hand("").bits());
            let mut row =
                numbers([*attacker, *defender, mine, theirs, hand, at.0, at.0 + DAY, at.0]);
            row.extend(["FINISHED", "", seed.rule("").as_str()].map(Value::from));
            row.extend([seed.bytes(), &seed.hand_id()].map(Value::from));
            row
        });
        let target = "games (attacker_id, defender_id, attacker_card, defender_card, defender_hand, \
                      created_at, expires_at, ended_at, status, salt, rule, seed, hand_id)";
        insert(target, &mut games).await?;

        let mut history = self.careers.iter().flat_map(|(id, career)| {
            (1..)
                .zip(&career.history)
                .map(|(number, (score, at))| numbers([*id, number, *score, at.0]))
        });
        insert("score_history (player_id, number, score, scored_at)", &mut history).await?;

        let mut rivalries = self.rivalries.iter().map(|((low, high), rivalry)| {
            let Record { wins, losses, draws } = rivalry.low;
            numbers([*low, *high, wins, losses, draws, rivalry.last_day, rivalry.games_on_day])
        });
        let target =
            "rivalries (low_id, high_id, low_wins, high_wins, draws, last_day, games_on_day)";
        insert(target, &mut rivalries).await?;

        let mut weekly =
            self.weekly.iter().map(|((id, week), score)| numbers([*id, week.0, *score]));
        insert("weekly_scores (player_id, week, score)", &mut weekly).await?;
        let mut daily = self.daily.iter().map(|(day, games)| numbers([day.0, *games]));
        insert("daily_games (day, games)", &mut daily).await?;
        bulk::resume_ids(tx, "players").await
    }
}

fn numbers<const N: usize>(values: [i64; N]) -> Vec<Value> {
    values.into_iter().map(Value::from).collect()
}
