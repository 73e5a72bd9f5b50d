//! Records, points and the order of the standings.

use std::{cmp::Reverse, collections::HashMap};

use super::{GameResult, PairedGame};
use crate::player::PlayerId;

const WIN: i64 = 2;
const DRAW: i64 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, sqlx::FromRow)]
pub struct Tally {
    pub points: i64,
    pub wins: i64,
    pub losses: i64,
    pub games: i64,
    /// The games that the player took part in. A seat in the final or a place takes one.
    pub played: i64,
    /// The sum of the opponent's points, for each game played. The bot has none.
    pub opponent_points: i64,
    /// How many of the latest games were wins.
    pub streak: i64,
}

impl Tally {
    /// Unlike points, this does not grow with the number of games, so tapping fast gains nothing.
    pub fn wins_less_losses(&self) -> i64 {
        self.wins - self.losses
    }

    pub fn draws(&self) -> i64 {
        self.games - self.wins - self.losses
    }
}

/// How many counted games a player has had against one opponent.
#[derive(Clone, Copy, Debug, sqlx::FromRow)]
pub struct Meeting {
    pub player_id: PlayerId,
    pub opponent_id: PlayerId,
    pub games: i64,
}

/// The points that these games give. A player who gains none is left out.
pub fn gains(games: &[PairedGame]) -> HashMap<PlayerId, i64> {
    let mut gains = HashMap::new();
    for game in games.iter().filter(|game| game.counts_for_both()) {
        for (player, _) in game.sides() {
            if game.winner() == Some(player) {
                *gains.entry(player).or_default() += WIN;
            } else if game.result == Some(GameResult::Draw) {
                *gains.entry(player).or_default() += DRAW;
            }
        }
    }
    gains
}

/// Adds games to the tallies. `earlier` must have every earlier meeting of each player who gains.
pub fn add(tallies: &mut HashMap<PlayerId, Tally>, earlier: &[Meeting], games: &[PairedGame]) {
    let gains = gains(games);
    for (player, gain) in &gains {
        tallies.entry(*player).or_default().points += gain;
    }
    for meeting in earlier {
        let gain = gains.get(&meeting.player_id).unwrap_or(&0);
        tallies.entry(meeting.opponent_id).or_default().opponent_points += gain * meeting.games;
    }
    for game in games {
        for (player, opponent) in game.sides().filter(|(player, _)| game.counts_for(*player)) {
            let met = opponent.filter(|_| game.counts_for_both());
            let points = met.and_then(|id| tallies.get(&id)).map_or(0, |tally| tally.points);
            let (won, drew) =
                (game.winner() == Some(player), game.result == Some(GameResult::Draw));
            let tally = tallies.entry(player).or_default();
            tally.games += 1;
            tally.played += i64::from(game.was_played_by(player));
            tally.wins += i64::from(won);
            tally.losses += i64::from(!won && !drew);
            tally.opponent_points += points;
            tally.streak = if won { tally.streak + 1 } else { 0 };
        }
    }
}

/// Puts players who are in their order of joining in the order of their ranks.
pub fn rank(players: &mut [PlayerId], tallies: &HashMap<PlayerId, Tally>, by_points: bool) {
    // The sort is stable, which leaves the last tie to whoever joined first.
    players.sort_by_key(|player| {
        let tally = tallies.get(player).copied().unwrap_or_default();
        // Someone who never came must not stand above those who played and lost.
        let first = match by_points {
            true => (true, tally.points),
            false => (tally.played > 0, tally.wins_less_losses()),
        };
        Reverse((first, tally.wins, tally.opponent_points))
    });
}
