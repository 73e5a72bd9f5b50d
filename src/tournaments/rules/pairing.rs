//! Who plays whom in the arena.

use std::{cmp::Reverse, collections::VecDeque};

use super::{PairedGame, standings::Tally};
use crate::{clock::SiteTime, player::PlayerId};

/// Pairing holds off until someone has waited this long, so that it has more players to choose from.
const GATHER_SECONDS: i64 = 2;
/// With this many waiting, there is enough choice at once.
const GATHERED_ENOUGH: usize = 20;
const SECONDS_BEFORE_TEAMMATE: i64 = 12;
pub const SECONDS_BEFORE_BOT: i64 = 20;
const LONGEST_REMATCH_GAP: i64 = 2;

/// A player who is present and has no game.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub id: PlayerId,
    pub team: Option<i64>,
    pub tally: Tally,
    pub waiting_since: SiteTime,
    pub history: History,
}

/// What the pairing remembers of a player's earlier games.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, sqlx::FromRow)]
pub struct History {
    pub last_opponent: Option<PlayerId>,
    pub opponent_before_last: Option<PlayerId>,
    pub attacked_first_last_time: bool,
    /// How many more games they have attacked first than second.
    pub first_attacks: i64,
}

impl History {
    /// Adds those of the games that this player was in, in the order that they were played.
    pub fn after(mut self, player: PlayerId, games: &[PairedGame]) -> Self {
        for game in games {
            let Some((_, opponent)) = game.sides().find(|(side, _)| *side == player) else {
                continue;
            };
            (self.opponent_before_last, self.last_opponent) = (self.last_opponent, opponent);
            if opponent.is_some() {
                self.attacked_first_last_time = player == game.first_id;
                self.first_attacks += if player == game.first_id { 1 } else { -1 };
            }
        }
        self
    }

    fn met_lately(&self, other: PlayerId, gap: i64) -> bool {
        let latest = [self.last_opponent, self.opponent_before_last];
        (0..gap).zip(latest).any(|(_, opponent)| opponent == Some(other))
    }
}

/// How many other games each player must have between two meetings. `room` has the size of each
/// team, or one size without teams. The gap leaves everyone an opponent outside their team.
pub fn rematch_gap(room: &[i64]) -> i64 {
    let not_opponents = match room {
        [_] => 1,
        teams => teams.iter().copied().max().unwrap_or(0),
    };
    (room.iter().sum::<i64>() - not_opponents - 1).clamp(0, LONGEST_REMATCH_GAP)
}

/// The games to deal now, each with its first attacker first. `None` is the bot. Nothing that a
/// player can choose, such as a block, has a say in it.
pub fn pair(
    mut waiting: Vec<Candidate>,
    gap: i64,
    now: SiteTime,
) -> Vec<(PlayerId, Option<PlayerId>)> {
    let has_waited = |player: &Candidate, seconds| player.waiting_since.plus(seconds) <= now;
    if waiting.len() < GATHERED_ENOUGH
        && !waiting.iter().any(|player| has_waited(player, GATHER_SECONDS))
    {
        return Vec::new();
    }
    waiting.sort_by_key(|Candidate { id, tally, .. }| {
        (Reverse((tally.wins_less_losses(), tally.wins, tally.opponent_points)), *id)
    });
    // Of an odd number, the player who has waited least goes last, and so is the one left over.
    if waiting.len() % 2 == 1
        && let Some((newest, _)) =
            waiting.iter().enumerate().max_by_key(|(_, candidate)| candidate.waiting_since)
    {
        let newest = waiting.remove(newest);
        waiting.push(newest);
    }

    let are_due = |a: &Candidate, b: &Candidate, gap| {
        !a.history.met_lately(b.id, gap) && !b.history.met_lately(a.id, gap)
    };
    let suits =
        |a: &Candidate, b: &Candidate| (a.team.is_none() || a.team != b.team) && are_due(a, b, gap);
    let (mut pairs, mut left) = pair_neighbours(waiting, suits);
    while split_a_pair(&mut pairs, &mut left, suits).is_some() {}
    let (teammates, left) = pair_neighbours(left, |a, b| {
        [a, b].iter().all(|player| has_waited(player, SECONDS_BEFORE_TEAMMATE))
            && are_due(a, b, LONGEST_REMATCH_GAP)
    });
    pairs.extend(teammates);
    let games = pairs.into_iter().map(first_attacker_first).map(|[a, b]| (a, Some(b)));
    let alone = left.iter().filter(|player| has_waited(player, SECONDS_BEFORE_BOT));
    games.chain(alone.map(|player| (player.id, None))).collect()
}

/// Gives each player the next one in the list who suits them, and returns those left over too.
fn pair_neighbours(
    candidates: Vec<Candidate>,
    suits: impl Fn(&Candidate, &Candidate) -> bool,
) -> (Vec<[Candidate; 2]>, Vec<Candidate>) {
    let (mut queue, mut pairs, mut left) = (VecDeque::from(candidates), Vec::new(), Vec::new());
    while let Some(player) = queue.pop_front() {
        let partner = queue.iter().position(|other| suits(&player, other));
        match partner.and_then(|index| queue.remove(index)) {
            Some(partner) => pairs.push([player, partner]),
            None => left.push(player),
        }
    }
    (pairs, left)
}

/// Two players who are left over cannot play each other, but may each take half of another pair.
fn split_a_pair(
    pairs: &mut Vec<[Candidate; 2]>,
    left: &mut Vec<Candidate>,
    suits: impl Fn(&Candidate, &Candidate) -> bool,
) -> Option<()> {
    let &[.., x, y] = left.as_slice() else { return None };
    let halves = pairs.iter().enumerate().flat_map(|(at, &[a, b])| [(at, a, b), (at, b, a)]);
    let distance = |a: &Candidate, b: &Candidate| {
        a.tally.wins_less_losses().abs_diff(b.tally.wins_less_losses())
    };
    let (at, a, b) = halves
        .filter(|(_, a, b)| suits(a, &x) && suits(b, &y))
        .min_by_key(|(_, a, b)| distance(a, &x) + distance(b, &y))?;
    pairs.remove(at);
    pairs.extend([[a, x], [b, y]]);
    left.truncate(left.len() - 2);
    Some(())
}

fn first_attacker_first(mut pair: [Candidate; 2]) -> [PlayerId; 2] {
    pair.sort_by_key(|player| {
        (player.history.attacked_first_last_time, player.history.first_attacks)
    });
    pair.map(|player| player.id)
}
