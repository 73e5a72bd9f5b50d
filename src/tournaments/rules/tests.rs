use std::collections::{HashMap, HashSet};

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use super::{
    GameResult::{self, *},
    PairedGame,
    bracket::{self, Bracket},
    pairing::{self, Candidate, History},
    standings::{self, Meeting, Tally},
};
use crate::{clock::SiteTime, player::PlayerId};

const RESULTS: [GameResult; 4] = [First, Second, Draw, Void];

/// Player 0 is the bot.
fn game(first: i64, second: i64, result: GameResult) -> PairedGame {
    let second_id = (second != 0).then_some(PlayerId(second));
    PairedGame {
        series: None,
        first_id: PlayerId(first),
        second_id,
        result: Some(result),
        walkover: false,
    }
}

/// Adds the games to the tallies, this many at a time.
fn count(games: &[PairedGame], at_a_time: usize) -> HashMap<PlayerId, Tally> {
    let (mut tallies, mut earlier) = (HashMap::new(), Vec::new());
    for some in games.chunks(at_a_time) {
        standings::add(&mut tallies, &earlier, some);
        let sides = some.iter().filter(|game| game.counts()).flat_map(PairedGame::sides);
        earlier.extend(sides.filter_map(|(player_id, opponent)| {
            Some(Meeting { player_id, opponent_id: opponent?, games: 1 })
        }));
    }
    tallies
}

fn ranked(players: i64, games: &[PairedGame]) -> Vec<i64> {
    let mut players: Vec<_> = (1..=players).map(PlayerId).collect();
    standings::rank(&mut players, &count(games, 1));
    players.iter().map(|player| player.0).collect()
}

/// Each row is a player's points, since when they wait, and their last opponent. Ids count from 1.
fn candidates(rows: &[(i64, i64, i64)]) -> Vec<Candidate> {
    let candidate = |(id, &(points, since, last))| Candidate {
        id: PlayerId(id),
        points,
        waiting_since: SiteTime(since),
        history: History { last_opponent: Some(PlayerId(last)), ..History::default() },
    };
    (1..).zip(rows).map(candidate).collect()
}

#[test]
fn ties_go_to_wins_then_to_the_opponents_points_then_to_whoever_joined_first() {
    assert_eq!(ranked(3, &[]), [1, 2, 3]);
    assert_eq!(ranked(2, &[game(1, 0, Draw), game(1, 0, Draw), game(2, 0, First)]), [2, 1]);
    let games = [game(1, 4, First), game(2, 3, First), game(3, 0, Draw)];
    assert_eq!(ranked(4, &games), [2, 1, 3, 4]);
    assert_eq!(
        ranked(2, &[PairedGame { series: Some(0), ..game(2, 1, First) }, game(2, 1, Void)]),
        [1, 2]
    );
}

#[test]
fn pairs_follow_points_waits_and_last_opponents() {
    let paired = |rows: &[(i64, i64, i64)]| -> Vec<[i64; 2]> {
        let pairs = pairing::pair(candidates(rows), &HashSet::new());
        pairs.iter().map(|pair| pair.map(|player| player.0)).collect()
    };
    assert_eq!(paired(&[(0, 0, 0), (8, 0, 0), (1, 0, 0), (7, 0, 0)]), [[2, 4], [3, 1]]);
    assert_eq!(paired(&[(9, 5, 0), (8, 0, 0), (0, 0, 0)]), [[2, 3]], "the newest waits");
    assert_eq!(paired(&[(2, 0, 2), (0, 0, 1)]), [[1, 2]], "nobody else is free");
    assert_eq!(paired(&[(2, 5, 2), (0, 5, 1), (9, 0, 0)]), [[3, 1]]);
    assert_eq!(paired(&[(9, 0, 0), (8, 0, 0), (2, 0, 4), (0, 0, 3)]), [[1, 3], [2, 4]]);
}

#[test]
fn a_final_shrinks_to_the_players_that_there_are() {
    for (wanted, players, size) in [(4, 9, 4), (4, 3, 2), (4, 1, 0), (2, 9, 2), (0, 9, 0)] {
        assert_eq!(bracket::size(wanted, players), size);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(15), ..ProptestConfig::default() })]

    #[test]
    fn each_game_between_people_hands_out_two_points(
        played in vec((1..8_i64, 1..7_i64, 0..4_usize), 0..60),
        at_a_time in 1..9_usize,
    ) {
        let other = |first: i64, step: i64| (first - 1 + step) % 7 + 1;
        let games: Vec<_> = played.iter().map(|&(a, b, r)| game(a, other(a, b), RESULTS[r])).collect();
        let tallies = count(&games, at_a_time);
        prop_assert_eq!(&tallies, &count(&games, usize::MAX));
        let counted = games.iter().filter(|game| game.result != Some(Void)).count() as i64;
        prop_assert_eq!(tallies.values().map(|tally| tally.points).sum::<i64>(), 2 * counted);
        prop_assert_eq!(
            tallies.values().map(|tally| tally.opponent_points).sum::<i64>(),
            tallies.values().map(|tally| tally.points * tally.games).sum::<i64>()
        );
        let key = |id: &i64| {
            let tally = tallies.get(&PlayerId(*id)).copied().unwrap_or_default();
            (-tally.points, -tally.wins, -tally.opponent_points, *id)
        };
        prop_assert!(ranked(7, &games).iter().map(key).is_sorted());
    }

    #[test]
    fn nobody_is_paired_twice_across_a_block_or_again_while_another_is_free(
        rows in vec((0..12_i64, 0..5_i64, 0..10_i64), 0..10),
        blocks in vec((1..10_i64, 1..10_i64), 0..12),
    ) {
        let all = candidates(&rows);
        let blocks: HashSet<_> = blocks.iter().map(|&(a, b)| (PlayerId(a), PlayerId(b))).collect();
        let allowed = |a, b| a != b && !blocks.contains(&(a, b)) && !blocks.contains(&(b, a));
        let last = |player: PlayerId| PlayerId(rows[player.0 as usize - 1].2);
        let is_new = |a, b| allowed(a, b) && last(a) != b && last(b) != a;
        let any_new = |ids: &[PlayerId]| ids.iter().any(|a| ids.iter().any(|b| is_new(*a, *b)));

        let pairs = pairing::pair(all.clone(), &blocks);
        let paired: HashSet<_> = pairs.iter().flatten().copied().collect();
        prop_assert_eq!(paired.len(), 2 * pairs.len());
        let mut ids: Vec<_> = all.iter().map(|candidate| candidate.id).collect();
        for &[a, b] in &pairs {
            prop_assert!(allowed(a, b));
            prop_assert!(is_new(a, b) || !any_new(&ids));
        }
        ids.retain(|id| !paired.contains(id));
        prop_assert!(!any_new(&ids), "two who could play are left waiting");
    }

    #[test]
    fn two_players_take_turns_at_attacking_first(rounds in 2..12_usize) {
        let mut games = Vec::new();
        for _ in 0..rounds {
            let mut both = candidates(&[(2, 0, 0), (0, 0, 0)]);
            for player in &mut both {
                player.history = History::default().after(player.id, &games);
            }
            let [first, second] = pairing::pair(both, &HashSet::new())[0];
            games.push(game(first.0, second.0, Draw));
        }
        prop_assert!(games.windows(2).all(|two| two[0].first_id != two[1].first_id));
    }

    #[test]
    fn any_results_lead_to_one_champion_who_lost_no_series(
        finalists in prop_oneof![Just(2_i64), Just(4)],
        results in vec((0..4_usize, 0..10), 0..20),
    ) {
        let seeds: Vec<_> = (1..=finalists).map(PlayerId).collect();
        let mut results = results.into_iter().chain(std::iter::repeat((0, 1)));
        let mut games = Vec::new();
        while let Some(series) = Bracket::new(seeds.clone(), &games).current() {
            prop_assert!(series.players.is_sorted() && series.wins.iter().all(|wins| *wins < 2));
            let ([first, second], (result, luck)) = (series.next_game().unwrap(), results.next().unwrap());
            let (series, walkover) = (Some(series.number), luck == 0 && result < 2);
            games.push(PairedGame { series, walkover, ..game(first.0, second.0, RESULTS[result]) });
        }
        let bracket = Bracket::new(seeds.clone(), &games);
        let (order, last) = (bracket.order(), bracket.series.last().unwrap());
        let unbeaten: Vec<_> = seeds.into_iter().filter(|seed| bracket.is_still_in(*seed)).collect();
        prop_assert_eq!(unbeaten, [order[0]]);
        prop_assert!(last.winner == Some(order[0]) && last.has(order[1]) && order[2..].is_sorted());
    }
}
