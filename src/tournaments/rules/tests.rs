use std::collections::{HashMap, HashSet};

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::StdRng};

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
pub fn game(first: i64, second: i64, result: GameResult) -> PairedGame {
    let second_id = (second != 0).then_some(PlayerId(second));
    PairedGame {
        series: None,
        first_id: PlayerId(first),
        second_id,
        result: Some(result),
        walkover: false,
        first_moved: true,
        second_moved: true,
        forfeited: false,
    }
}

/// Adds the games to the tallies, this many at a time.
fn count(games: &[PairedGame], at_a_time: usize) -> HashMap<PlayerId, Tally> {
    let (mut tallies, mut earlier) = (HashMap::new(), Vec::new());
    for some in games.chunks(at_a_time) {
        standings::add(&mut tallies, &earlier, some);
        let sides = some.iter().filter(|game| game.counts_for_both()).flat_map(PairedGame::sides);
        earlier.extend(sides.filter_map(|(player_id, opponent)| {
            Some(Meeting { player_id, opponent_id: opponent?, games: 1 })
        }));
    }
    tallies
}

fn ranked(players: i64, games: &[PairedGame]) -> Vec<i64> {
    let mut players: Vec<_> = (1..=players).map(PlayerId).collect();
    standings::rank(&mut players, &count(games, 1), false);
    players.iter().map(|player| player.0).collect()
}

/// Each row is a player's wins, since when they wait, and their last two opponents. Ids count from 1.
fn candidates(rows: &[(i64, i64, i64, i64)]) -> Vec<Candidate> {
    let candidate = |(id, &(wins, since, last, before))| Candidate {
        id: PlayerId(id),
        team: None,
        tally: Tally { wins, ..Tally::default() },
        waiting_since: SiteTime(since),
        history: History {
            last_opponent: Some(PlayerId(last)),
            opponent_before_last: Some(PlayerId(before)),
            ..History::default()
        },
    };
    (1..).zip(rows).map(candidate).collect()
}

#[test]
fn the_order_is_wins_less_losses_then_wins_then_the_opponents_points_then_who_joined_first() {
    assert_eq!(ranked(3, &[]), [1, 2, 3]);
    assert_eq!(ranked(3, &[game(2, 3, Second)]), [3, 2, 1]);
    let (win, loss) = (game(1, 0, First), game(1, 0, Second));
    assert_eq!(ranked(2, &[win, win, loss, loss, game(2, 0, First)]), [2, 1]);
    assert_eq!(ranked(3, &[game(1, 0, Draw), game(2, 0, First), game(2, 0, Second)]), [2, 1, 3]);
    let games = [game(1, 4, First), game(2, 3, First), game(3, 0, Draw)];
    assert_eq!(ranked(4, &games), [2, 1, 3, 4]);
    assert_eq!(
        ranked(2, &[PairedGame { series: Some(0), ..game(2, 1, First) }, game(2, 1, Void)]),
        [1, 2]
    );
}

#[test]
fn a_game_counts_for_its_winner_only_once_the_loser_has_moved() {
    // Who moved and whether the second gave up, and then each one's wins less losses and games played.
    let cases = [
        ([true, false, true], [(0, 0), (-1, 0)]),
        ([false, false, true], [(0, 0), (-1, 0)]),
        ([false, true, true], [(1, 1), (-1, 1)]),
        ([true, false, false], [(1, 1), (-1, 0)]),
        ([false, false, false], [(1, 0), (-1, 0)]),
    ];
    for ([first_moved, second_moved, forfeited], expected) in cases {
        let game = PairedGame { first_moved, second_moved, forfeited, ..game(1, 2, First) };
        let tallies = count(&[game], 1);
        let of = |id| tallies.get(&PlayerId(id)).copied().unwrap_or_default();
        assert_eq!(
            [1, 2].map(|id| (of(id).wins_less_losses(), of(id).played)),
            expected,
            "{game:?}"
        );
    }
}

#[test]
fn pairs_follow_records_waits_and_last_opponents() {
    let paired = |rows: &[(i64, i64, i64, i64)], now| -> Vec<[i64; 2]> {
        let pairs = pairing::pair(candidates(rows), 2, SiteTime(now));
        pairs.iter().map(|(first, second)| [first.0, second.map_or(0, |id| id.0)]).collect()
    };
    let four = [(0, 0, 0, 0), (8, 0, 0, 0), (1, 0, 0, 0), (7, 0, 0, 0)];
    assert!(paired(&four, 1).is_empty(), "others may be about to come free");
    assert_eq!(paired(&four, 2), [[2, 4], [3, 1]]);
    assert_eq!(
        paired(&[(9, 5, 0, 0), (8, 0, 0, 0), (0, 0, 0, 0)], 5),
        [[2, 3]],
        "the newest waits"
    );
    assert!(
        paired(&[(2, 0, 0, 2), (0, 0, 0, 0)], 19).is_empty(),
        "one has had only one other game"
    );
    assert_eq!(paired(&[(2, 0, 2, 0), (0, 9, 1, 0)], 20), [[1, 0]]);
    let rows = [(9, 0, 0, 0), (8, 0, 0, 0), (2, 0, 4, 0), (0, 0, 3, 0)];
    assert_eq!(paired(&rows, 2), [[1, 3], [2, 4]]);
    assert_eq!([1, 2, 3, 4, 1000].map(|size| pairing::rematch_gap(&[size])), [0, 0, 1, 2, 2]);
}

#[test]
fn after_five_games_a_series_goes_to_its_leader_or_else_to_the_better_seed() {
    let winner = |results: &[GameResult]| {
        let games =
            results.iter().map(|result| PairedGame { series: Some(0), ..game(1, 2, *result) });
        let bracket = Bracket::new(vec![PlayerId(1), PlayerId(2)], &Vec::from_iter(games));
        bracket.series[0].winner.map(|player| player.0)
    };
    assert_eq!(winner(&[Draw, Draw, Void, Draw, Draw]), None);
    assert_eq!(winner(&[Draw; 5]), Some(1));
    assert_eq!(winner(&[Second, Draw, First, Draw, Draw]), Some(1));
    assert_eq!(winner(&[Draw, Draw, Draw, Draw, Second]), Some(2));
}

#[test]
fn in_every_size_of_room_each_player_gets_one_game_and_no_early_rematch() {
    let mut rng = StdRng::seed_from_u64(24);
    for size in 2..=1000 {
        let mut any = || rng.random_range(0..=size);
        let rows: Vec<_> = (0..size).map(|_| (any() % 9, any() % 3, any(), any())).collect();
        let gap = pairing::rematch_gap(&[size]);
        let games = pairing::pair(candidates(&rows), gap, SiteTime(30));
        let mut seated: Vec<_> = games.iter().flat_map(|(a, b)| b.iter().chain([a])).collect();
        seated.sort();
        assert!(seated.into_iter().map(|id| id.0).eq(1..=size), "{size}");
        assert!(games.iter().all(|(a, b)| b.is_none_or(|b| may_meet(&rows, gap, *a, b))), "{size}");
        assert!(size < 10 || games.iter().filter(|(_, b)| b.is_none()).count() <= 1, "{size}");
    }
}

fn may_meet(rows: &[(i64, i64, i64, i64)], gap: i64, a: PlayerId, b: PlayerId) -> bool {
    let met = |one: PlayerId, other: PlayerId| {
        let (.., last, before) = rows[one.0 as usize - 1];
        [last, before][..gap as usize].contains(&other.0)
    };
    a != b && !met(a, b) && !met(b, a)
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
            (tally.played == 0, -tally.wins_less_losses(), -tally.wins, -tally.opponent_points, *id)
        };
        prop_assert_eq!(tallies.values().map(Tally::wins_less_losses).sum::<i64>(), 0);
        prop_assert!(ranked(7, &games).iter().map(key).is_sorted());
    }

    #[test]
    fn in_a_small_room_nobody_meets_too_soon_or_waits_while_another_could_be_met(
        rows in vec((0..12_i64, 0..5_i64, 0..10_i64, 0..10_i64), 0..10),
        gap in 0..=2_i64,
    ) {
        let games = pairing::pair(candidates(&rows), gap, SiteTime(10));
        let pairs: Vec<_> = games.iter().map(|(a, b)| [*a, b.unwrap()]).collect();
        let paired: HashSet<_> = pairs.iter().flatten().copied().collect();
        prop_assert_eq!(paired.len(), 2 * pairs.len());
        prop_assert!(pairs.iter().all(|&[a, b]| may_meet(&rows, gap, a, b)));
        let left = || (1..=rows.len() as i64).map(PlayerId).filter(|id| !paired.contains(id));
        prop_assert!(!left().any(|a| left().any(|b| may_meet(&rows, gap, a, b))));
    }

    #[test]
    fn two_players_take_turns_at_attacking_first(rounds in 2..12_usize) {
        let mut games = Vec::new();
        for _ in 0..rounds {
            let mut both = candidates(&[(2, 0, 0, 0), (0, 0, 0, 0)]);
            for player in &mut both {
                player.history = History::default().after(player.id, &games);
            }
            let (first, second) = pairing::pair(both, 0, SiteTime(2))[0];
            games.push(game(first.0, second.unwrap().0, Draw));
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

fn in_teams(mut waiting: Vec<Candidate>, teams: &[i64]) -> Vec<Candidate> {
    for (candidate, team) in waiting.iter_mut().zip(teams) {
        candidate.team = Some(*team);
    }
    waiting
}

#[test]
fn teammates_meet_only_after_a_wait_in_which_nobody_else_could_be_had() {
    let paired = |teams: &[i64], now| -> Vec<[i64; 2]> {
        let waiting = in_teams(candidates(&vec![(0, 0, 0, 0); teams.len()]), teams);
        let pairs = pairing::pair(waiting, 2, SiteTime(now));
        pairs.iter().map(|(first, second)| [first.0, second.map_or(0, |id| id.0)]).collect()
    };
    assert_eq!(paired(&[1, 1, 2, 2], 2), [[1, 3], [2, 4]]);
    assert_eq!(
        paired(&[1, 2, 3, 3], 30),
        [[1, 3], [2, 4]],
        "a pair is split for the two who are left"
    );
    assert_eq!(paired(&[1, 1, 1, 2], 11), [[1, 4]]);
    assert_eq!(paired(&[1, 1, 1, 2], 12), [[1, 4], [2, 3]]);
    let rooms: [&[i64]; 4] = [&[1, 1], &[2, 2], &[5, 1], &[3, 3]];
    assert_eq!(rooms.map(pairing::rematch_gap), [0, 1, 0, 2]);
}

#[test]
fn in_any_room_as_few_teammates_meet_as_its_teams_allow() {
    let mut rng = StdRng::seed_from_u64(26);
    for size in (2..200).step_by(2) {
        let count = rng.random_range(2..=8);
        let teams: Vec<i64> = (0..size).map(|_| rng.random_range(1..=count)).collect();
        let rows: Vec<_> = (0..size).map(|_| (rng.random_range(0..9), 0, 0, 0)).collect();
        let games = pairing::pair(in_teams(candidates(&rows), &teams), 2, SiteTime(15));
        let team = |player: PlayerId| teams[player.0 as usize - 1];
        let among_teammates = games.iter().filter(|(a, b)| team(*a) == team(b.unwrap())).count();
        let sizes = (1..=count).map(|each| teams.iter().filter(|team| **team == each).count());
        assert_eq!(
            (games.len(), among_teammates),
            (size / 2, sizes.max().unwrap().saturating_sub(size / 2))
        );
    }
}

#[test]
fn a_streak_takes_three_wins_and_an_upset_a_leader_who_was_well_ahead() {
    use super::moments::{
        self,
        MomentKind::{Streak, Upset},
    };
    // The winner's streak and wins less losses, and the loser's rank and wins less losses.
    let cases: [(_, &[_]); 6] = [
        ((1, 1, 1, 3), &[]),
        ((2, 2, 9, 0), &[(Streak, 3)]),
        ((0, 0, 5, 3), &[(Upset, 5)]),
        ((0, 0, 6, 3), &[]),
        ((0, -4, 1, 1), &[]),
        ((3, -4, 1, 2), &[(Streak, 4), (Upset, 1)]),
    ];
    for (case @ (streak, mine, rank, theirs), expected) in cases {
        let tally = |net: i64| Tally { wins: 9 + net, losses: 9, streak, ..Tally::default() };
        let found = moments::of_win(tally(mine), Some((rank, tally(theirs))));
        assert_eq!(
            Vec::from_iter(found.map(|moment| (moment.kind, moment.size))),
            expected,
            "{case:?}"
        );
    }
}
