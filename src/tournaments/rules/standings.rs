//! Points and tie-breaks.

use std::{cmp::Reverse, collections::HashMap};

use super::{GameResult, PairedGame};
use crate::player::PlayerId;

const WIN: i64 = 2;
const DRAW: i64 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, sqlx::FromRow)]
pub struct Tally {
    pub points: i64,
    pub wins: i64,
    pub games: i64,
    /// The sum of the opponent's points, for each game played. The bot has none.
    pub opponent_points: i64,
}

/// Counts the arena's finished games. A player without one has no tally.
pub fn count(games: &[PairedGame]) -> HashMap<PlayerId, Tally> {
    let counts = |game: &&PairedGame| {
        game.series.is_none() && game.result.is_some_and(|result| result != GameResult::Void)
    };
    let mut tallies = HashMap::<PlayerId, Tally>::new();
    for game in games.iter().filter(counts) {
        for (player, _) in game.sides() {
            let tally = tallies.entry(player).or_default();
            tally.games += 1;
            if game.winner() == Some(player) {
                tally.wins += 1;
                tally.points += WIN;
            } else if game.result == Some(GameResult::Draw) {
                tally.points += DRAW;
            }
        }
    }
    for (player, opponent) in games.iter().filter(counts).flat_map(PairedGame::sides) {
        let points = opponent.and_then(|id| tallies.get(&id)).map_or(0, |tally| tally.points);
        tallies.entry(player).or_default().opponent_points += points;
    }
    tallies
}

/// Puts players who are in their order of joining in the order of their ranks.
pub fn rank(players: &mut [PlayerId], tallies: &HashMap<PlayerId, Tally>) {
    // The sort is stable, which leaves the last tie to whoever joined first.
    players.sort_by_key(|player| {
        let tally = tallies.get(player).copied().unwrap_or_default();
        Reverse((tally.points, tally.wins, tally.opponent_points))
    });
}
