//! Who plays whom in the arena.

use std::{
    cmp::Reverse,
    collections::{HashSet, VecDeque},
};

use super::PairedGame;
use crate::{clock::SiteTime, player::PlayerId};

/// A player who is present and has no game.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub id: PlayerId,
    pub points: i64,
    pub waiting_since: SiteTime,
    pub history: History,
}

/// What the pairing remembers of a player's earlier games.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, sqlx::FromRow)]
pub struct History {
    pub last_opponent: Option<PlayerId>,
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
            self.last_opponent = opponent;
            if opponent.is_some() {
                self.attacked_first_last_time = player == game.first_id;
                self.first_attacks += if player == game.first_id { 1 } else { -1 };
            }
        }
        self
    }
}

/// Pairs the candidates, with each pair's first attacker first. `blocks` has a blocker and the
/// player whom they blocked.
pub fn pair(
    mut candidates: Vec<Candidate>,
    blocks: &HashSet<(PlayerId, PlayerId)>,
) -> Vec<[PlayerId; 2]> {
    let allowed = |a: &Candidate, b: &Candidate| {
        !blocks.contains(&(a.id, b.id)) && !blocks.contains(&(b.id, a.id))
    };
    let is_new = |a: &Candidate, b: &Candidate| {
        allowed(a, b)
            && a.history.last_opponent != Some(b.id)
            && b.history.last_opponent != Some(a.id)
    };
    candidates.sort_by_key(|candidate| (Reverse(candidate.points), candidate.id));
    // Of an odd number, the player who has waited least goes last, and so is the one left over.
    if candidates.len() % 2 == 1
        && let Some((newest, _)) =
            candidates.iter().enumerate().max_by_key(|(_, candidate)| candidate.waiting_since)
    {
        let newest = candidates.remove(newest);
        candidates.push(newest);
    }

    let (mut pairs, mut left) = pair_neighbours(candidates, is_new);
    if pairs.is_empty() {
        // Nobody else is free, so a rematch is better than a wait.
        (pairs, _) = pair_neighbours(left, allowed);
    } else {
        while split_a_pair(&mut pairs, &mut left, is_new).is_some() {}
    }
    pairs.into_iter().map(first_attacker_first).collect()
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
    let (at, a, b) = halves
        .filter(|(_, a, b)| suits(a, &x) && suits(b, &y))
        .min_by_key(|(_, a, b)| a.points.abs_diff(x.points) + b.points.abs_diff(y.points))?;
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
