//! The final: a knockout of two or four players, in series of best of three.

use super::{GameResult, PairedGame};
use crate::player::PlayerId;

const WINS_NEEDED: usize = 2;
/// Draws are replayed until a series has had this many games. The better seed then takes a level one.
const MOST_GAMES: usize = 5;

/// How many play the final, when the host asked for `wanted` and there are this many players.
pub fn size(wanted: i64, players: usize) -> usize {
    match (wanted, players) {
        (4.., 4..) => 4,
        (2.., 2..) => 2,
        _ => 0,
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    pub number: i64,
    /// The better seed comes first. A seat is empty until its semi-final is decided.
    pub players: [Option<PlayerId>; 2],
    pub wins: [usize; 2],
    /// It includes draws, which are replayed.
    pub games: usize,
    pub winner: Option<PlayerId>,
    pub walkover: bool,
}

impl Series {
    fn new(number: i64, players: [Option<PlayerId>; 2], games: &[PairedGame]) -> Self {
        let games: Vec<_> = games.iter().filter(|game| game.series == Some(number)).collect();
        let wins = players.map(|player| {
            let won =
                |game: &&&PairedGame| !game.walkover && player.is_some() && game.winner() == player;
            games.iter().filter(won).count()
        });
        let walkover = games.iter().find(|game| game.walkover).and_then(|game| game.winner());
        let on_wins = players.into_iter().zip(wins).find(|(_, wins)| *wins >= WINS_NEEDED);
        let is_decided = |result| result != GameResult::Void;
        let decided = games.iter().filter(|game| game.result.is_some_and(is_decided)).count();
        let ([better, worse], [better_wins, worse_wins]) = (players, wins);
        let leader = if worse_wins > better_wins { worse } else { better };
        let at_the_limit = leader.filter(|_| decided >= MOST_GAMES);
        let winner = walkover.or(on_wins.and_then(|(player, _)| player)).or(at_the_limit);
        Self { number, players, wins, games: games.len(), winner, walkover: walkover.is_some() }
    }

    /// The players of the next game, with its first attacker first. They take turns at that.
    pub fn next_game(&self) -> Option<[PlayerId; 2]> {
        let [Some(better), Some(worse)] = self.players else { return None };
        let pair = if self.games.is_multiple_of(2) { [better, worse] } else { [worse, better] };
        self.winner.is_none().then_some(pair)
    }

    pub fn has(&self, player: PlayerId) -> bool {
        self.players.contains(&Some(player))
    }
}

/// The series in the order that they are played. The last one decides the champion.
#[derive(Clone, Debug, Default)]
pub struct Bracket {
    pub series: Vec<Series>,
    seeds: Vec<PlayerId>,
}

impl Bracket {
    /// `seeds` has the finalists, best first.
    pub fn new(seeds: Vec<PlayerId>, games: &[PairedGame]) -> Self {
        let series = match *seeds.as_slice() {
            [one, two] => vec![Series::new(0, [Some(one), Some(two)], games)],
            [one, two, three, four] => {
                let upper = Series::new(0, [Some(one), Some(four)], games);
                let lower = Series::new(1, [Some(two), Some(three)], games);
                let mut winners = [upper.winner, lower.winner];
                if upper.winner == Some(four) && lower.winner.is_some() {
                    winners.reverse();
                }
                vec![upper, lower, Series::new(2, winners, games)]
            }
            _ => Vec::new(),
        };
        Self { series, seeds }
    }

    /// The series that is being played, until there is a champion.
    pub fn current(&self) -> Option<&Series> {
        self.series.iter().find(|series| series.winner.is_none())
    }

    /// Whether the player is a finalist who has not lost a series.
    pub fn is_still_in(&self, player: PlayerId) -> bool {
        let lost =
            |series: &Series| series.has(player) && series.winner.is_some_and(|w| w != player);
        self.seeds.contains(&player) && !self.series.iter().any(lost)
    }

    /// The unbeaten finalists first, and otherwise by the series that they have won, and then by seed.
    pub fn order(&self) -> Vec<PlayerId> {
        let mut order = self.seeds.clone();
        order.sort_by_key(|player| {
            let not_won = self.series.iter().filter(|series| series.winner != Some(*player));
            (!self.is_still_in(*player), not_won.count())
        });
        order
    }
}
