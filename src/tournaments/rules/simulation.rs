//! Seeded nights of 20 minutes, through the real pairing, standings and bluff match.
//! `cargo test --lib simulation -- --nocapture` prints the figures.

use std::collections::HashMap;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::{
    GameResult, PairedGame,
    pairing::{self, Candidate, History},
    standings::{self, Meeting},
    tests::game,
};
use crate::{
    bluff::engine::{FAIR_DEALS, GameState, Level, Solver, choose_move, random_move},
    clock::SiteTime,
    matches::Seat,
    player::PlayerId,
};

const SECONDS: i64 = 20 * 60;

#[derive(Clone, Copy)]
struct Player {
    /// How often they make a best move. Their other moves are random.
    skill: f64,
    /// How many seconds they think on average.
    slowness: f64,
}

/// The tournament's bot is the medium one.
const BOT: Player = Player { skill: 0.65, slowness: 0.0 };

/// Gives the result and how many seconds it took. The first player has the opponent's seat.
fn play([first, second]: [Player; 2], rng: &mut StdRng) -> (GameResult, i64) {
    let hand = *FAIR_DEALS.choose(rng).unwrap();
    let (mut state, mut solver, mut seconds) = (GameState::new(hand), Solver::for_deal(hand), 0.0);
    while !state.table().is_over() {
        let player = state.table().turn().mine_first(second, first).0;
        let chosen = match rng.random_bool(player.skill) {
            true => choose_move(&mut solver, state.table(), Level::Best, rng),
            false => random_move(state.table(), rng),
        };
        state.play(chosen).unwrap();
        seconds += player.slowness * rng.random_range(0.5..1.5);
    }
    let result = match state.table().leader() {
        Some(Seat::Opponent) => GameResult::First,
        Some(Seat::Challenger) => GameResult::Second,
        None => GameResult::Draw,
    };
    (result, seconds.ceil() as i64)
}

/// How far rank follows skill, how far it follows speed, and the share of the night spent waiting.
fn night(size: i64, rng: &mut StdRng) -> [f64; 3] {
    let ids: Vec<_> = (1..=size).map(PlayerId).collect();
    let mut player =
        |id| (id, Player { skill: rng.random(), slowness: rng.random_range(3.3..6.7) });
    let players: HashMap<_, _> = ids.iter().copied().map(&mut player).collect();
    let mut waiting: HashMap<_, _> = ids.iter().map(|id| (*id, SiteTime(0))).collect();
    let mut histories = HashMap::<_, History>::new();
    let (mut tallies, mut meetings, mut waited) = (HashMap::new(), Vec::new(), 0);
    let mut in_play = Vec::<(i64, PairedGame)>::new();
    for now in 0..SECONDS + 120 {
        let ended: Vec<_> =
            in_play.extract_if(.., |(end, _)| *end <= now).map(|(_, game)| game).collect();
        if !ended.is_empty() {
            standings::add(&mut tallies, &meetings, &ended);
        }
        for (player_id, opponent) in ended.iter().flat_map(PairedGame::sides) {
            meetings.extend(opponent.map(|opponent_id| Meeting {
                player_id,
                opponent_id,
                games: 1,
            }));
            let history = histories.entry(player_id).or_default();
            *history = history.after(player_id, &ended);
            waiting.insert(player_id, SiteTime(now - 1));
        }
        if now >= SECONDS {
            continue;
        }
        let candidate = |(id, since): (&PlayerId, &SiteTime)| Candidate {
            id: *id,
            team: None,
            tally: tallies.get(id).copied().unwrap_or_default(),
            waiting_since: *since,
            history: histories.get(id).copied().unwrap_or_default(),
        };
        let free = waiting.iter().map(candidate).collect();
        for (first, second) in pairing::pair(free, pairing::rematch_gap(&[size]), SiteTime(now)) {
            let (result, seconds) =
                play([players[&first], second.map_or(BOT, |id| players[&id])], rng);
            in_play.push((now + seconds, game(first.0, second.map_or(0, |id| id.0), result)));
            waiting.retain(|id, _| *id != first && Some(*id) != second);
        }
        waited += waiting.len();
    }
    let mut standings = ids.clone();
    standings::rank(&mut standings, &tallies, false);
    let follows = |key: fn(&Player) -> f64| {
        let mut order = ids.clone();
        order.sort_by(|a, b| key(&players[a]).total_cmp(&key(&players[b])));
        rank_correlation(&standings, &order)
    };
    let idle = waited as f64 / (size * SECONDS) as f64;
    [follows(|player| -player.skill), follows(|player| player.slowness), idle]
}

/// Spearman's, of two orders of the same players.
fn rank_correlation(one: &[PlayerId], other: &[PlayerId]) -> f64 {
    let distance = |(at, id)| other.iter().position(|each| each == id).unwrap().abs_diff(at).pow(2);
    let (squares, count) = (one.iter().enumerate().map(distance).sum::<usize>(), one.len());
    1.0 - (6 * squares) as f64 / (count * (count * count - 1)) as f64
}

fn average_of_nights(nights: u32, size: i64) -> [f64; 3] {
    let mut rng = StdRng::seed_from_u64(24);
    let all: Vec<_> = (0..nights).map(|_| night(size, &mut rng)).collect();
    let figures =
        [0, 1, 2].map(|at| all.iter().map(|night| night[at]).sum::<f64>() / f64::from(nights));
    println!("{size} players: rank follows skill and speed, and time idle: {figures:.3?}");
    figures
}

#[test]
fn among_forty_rank_follows_skill_and_not_speed() {
    let [skill, speed, idle] = average_of_nights(50, 40);
    assert!(skill > 0.6 && speed.abs() < 0.1 && idle < 0.1);
}

#[test]
fn six_wait_for_under_a_quarter_of_the_night() {
    let [.., idle] = average_of_nights(20, 6);
    assert!(idle < 0.25);
}
