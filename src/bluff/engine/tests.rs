use std::{cmp::Ordering, collections::HashMap};

use proptest::{prelude::*, test_runner::RngSeed};
use rand::{SeedableRng, rngs::StdRng};

use super::*;
use crate::{
    cards::{Card, Hand, Rule},
    matches::Seat,
    seed::Seed,
};

fn card(number: i64) -> Card {
    Hand::DECK.card(number).unwrap()
}

fn position(attacker: &[i64], defender: &[i64], lead: i64) -> Position {
    Position::from_numbers(attacker, defender, lead).unwrap()
}

fn played(first_hand: [u8; 5], rounds: &[(i64, Rule, i64)]) -> GameState {
    let mut game = GameState::new(Hand::of(first_hand));
    for &(attack, rule, counter) in rounds {
        game.play(Move::Attack(card(attack), rule)).unwrap();
        game.play(Move::Counter(card(counter))).unwrap();
    }
    game
}

/// Plays a whole match, in which `choose` moves for both seats.
fn play_out(first_hand: Hand, mut choose: impl FnMut(&Table) -> Move) -> Table {
    let mut game = GameState::new(first_hand);
    while !game.table().is_over() {
        game.play(choose(game.table())).unwrap();
    }
    game.table().clone()
}

#[test]
fn two_rounds_move_the_totals_and_pass_the_attack() {
    let game = played([1, 3, 5, 7, 10], &[(7, Rule::Low, 8), (4, Rule::High, 5)]);
    let table = game.table();
    assert_eq!([Seat::Opponent, Seat::Challenger].map(|seat| table.total(seat)), [12, -12]);
    assert_eq!(table.position(), position(&[1, 3, 10], &[2, 6, 9], 24));
    assert_eq!(table.turn(), Seat::Opponent);
    assert_eq!(table.rounds.iter().map(Round::is_bluff).collect::<Vec<_>>(), [true, true]);
}

#[test]
fn an_illegal_move_changes_nothing() {
    let mut game = played([1, 3, 5, 7, 10], &[(7, Rule::Low, 8)]);
    let before = game.table().clone();
    for play in
        [Move::Attack(card(8), Rule::Low), Move::Attack(card(1), Rule::Low), Move::Counter(card(2))]
    {
        assert_eq!(game.play(play), Err(IllegalMove));
    }
    assert_eq!(*game.table(), before);
}

/// Every way in which the match could end, by playing on to the last card.
fn possible_results(position: Position) -> Vec<Ordering> {
    if position.attacker.count() == 1 {
        return vec![position.lead.cmp(&0)];
    }
    let mut results = Vec::new();
    for (card, counter) in
        position.attacker.cards().flat_map(|a| position.defender.cards().map(move |d| (a, d)))
    {
        for rule in Rule::BOTH {
            let next = possible_results(position.after(card, rule, counter));
            results.extend(next.into_iter().map(Ordering::reverse));
        }
    }
    results.sort();
    results.dedup();
    results
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_match_ends_exactly_when_one_result_is_left(deal in 0..252_usize, seed: u64) {
        let mut rng = StdRng::seed_from_u64(seed);
        let table = play_out(Hand::all().nth(deal).unwrap(), |table| {
            assert!(table.rounds.is_empty() || possible_results(table.position()).len() > 1);
            random_move(table, &mut rng)
        });
        prop_assert!(table.rounds.len() <= ROUNDS);
        let attackers = table.total(table.attacker()).cmp(&table.total(table.attacker().other()));
        prop_assert_eq!(possible_results(table.position()), [attackers]);
    }
}

#[test]
fn the_solver_gives_the_known_values() {
    /// The two hands, the lead, and the value of each of the attacker's cards.
    type Case = (&'static [i64], &'static [i64], i64, &'static [f64]);
    let cases: &[Case] = &[
        (
            &[1, 2, 3, 7, 9],
            &[4, 5, 6, 8, 10],
            0,
            &[1.0 / 2.0, 1.0 / 2.0, 1.0 / 2.0, 2.0 / 5.0, 1.0 / 3.0],
        ),
        (
            &[1, 3, 5, 7, 10],
            &[2, 4, 6, 8, 9],
            0,
            &[1.0 / 2.0, 61.0 / 118.0, 9.0 / 17.0, 6.0 / 11.0, 1.0 / 2.0],
        ),
        (
            &[1, 4, 7, 8, 10],
            &[2, 3, 5, 6, 9],
            0,
            &[2.0 / 7.0, 6.0 / 19.0, 1.0 / 2.0, 1.0 / 2.0, 1.0 / 2.0],
        ),
        (
            &[2, 4, 5, 6, 10],
            &[1, 3, 7, 8, 9],
            0,
            &[1.0 / 3.0, 19.0 / 41.0, 7.0 / 15.0, 1.0 / 2.0, 0.0],
        ),
        (
            &[2, 6, 7, 8, 10],
            &[1, 3, 4, 5, 9],
            0,
            &[0.0, 2.0 / 5.0, 2.0 / 5.0, 3.0 / 7.0, 7.0 / 15.0],
        ),
        (&[1, 6, 7, 10], &[2, 3, 4, 5], -17, &[0.0, 1.0 / 2.0, 1.0 / 2.0, 1.0 / 2.0]),
        (&[1, 4, 7, 9], &[2, 5, 8, 10], 9, &[3.0 / 4.0, 3.0 / 4.0, 1.0 / 2.0, 1.0 / 2.0]),
        (&[4, 6, 7], &[2, 8, 9], 11, &[1.0 / 2.0, 1.0 / 2.0, 1.0 / 2.0]),
        (&[2, 6, 8], &[1, 3, 7], 0, &[0.0, 1.0 / 3.0, 1.0 / 2.0]),
        (&[1, 3], &[5, 10], -8, &[0.0, 1.0 / 2.0]),
    ];
    for &(attacker, defender, lead, known) in cases {
        let values = Solver::default().card_values(position(attacker, defender, lead));
        assert_eq!(values.len(), known.len());
        for ((card, value), known) in values.into_iter().zip(known) {
            assert!(
                (value - known).abs() < 1e-9,
                "{attacker:?} with {card} is {value}, not {known}"
            );
        }
    }
}

#[test]
fn the_fair_deals_follow_from_the_rules() {
    let mut solver = Solver::default();
    let dead_draws = [Hand::of([1, 2, 3, 4, 5]), Hand::of([6, 7, 8, 9, 10])];
    let is_fair = |hand: &Hand| {
        !dead_draws.contains(hand)
            && (solver.value(Position::opening(*hand)) - 0.5).abs() < 0.05 + 1e-9
    };
    assert_eq!(Hand::all().filter(is_fair).collect::<Vec<_>>(), FAIR_DEALS);
}

#[test]
fn the_receipts_script_has_the_same_fair_deals() {
    let script = include_str!("../../../static/js/bluff-receipt.js");
    let list = script.split(['[', ']']).nth(1).unwrap();
    let hands: Vec<_> = list.split('"').skip(1).step_by(2).collect();
    assert_eq!(hands, FAIR_DEALS.map(|hand| hand.to_string()));
}

#[test]
fn seeds_deal_the_fair_deals_evenly() {
    let (mut rng, mut counts) = (StdRng::seed_from_u64(1), HashMap::new());
    for _ in 0..9000 {
        *counts.entry(deal(&Seed::random(&mut rng))).or_insert(0) += 1;
    }
    // Four standard deviations around 300.
    assert!(FAIR_DEALS.iter().all(|hand| (232..368).contains(&counts[hand])), "{counts:?}");
}

#[test]
fn each_bot_scores_more_against_random_play_than_the_one_below() {
    let (mut rng, mut solver) = (StdRng::seed_from_u64(1), Solver::default());
    let scores = Level::ALL.map(|level| {
        let seats = [Seat::Challenger, Seat::Opponent];
        let matches =
            (0..10).flat_map(|_| FAIR_DEALS).flat_map(|hand| seats.map(|seat| (hand, seat)));
        let points = matches.map(|(hand, bot)| {
            let table = play_out(hand, |table| match table.turn() == bot {
                true => choose_move(&mut solver, table, level, &mut rng),
                false => random_move(table, &mut rng),
            });
            table.leader().map_or(0.5, |winner| f64::from(winner == bot))
        });
        points.sum::<f64>() / 600.0
    });
    assert!(scores.is_sorted() && scores[0] < 0.65 && scores[2] >= 0.7, "{scores:?}");
}

#[test]
fn the_best_bot_mixes_its_moves_and_makes_no_mistake() {
    let (mut rng, mut solver) = (StdRng::seed_from_u64(1), Solver::default());
    let mut rules = Vec::new();
    for hand in FAIR_DEALS {
        let table = play_out(hand, |table| choose_move(&mut solver, table, Level::Best, &mut rng));
        for step in review(&table, Seat::Opponent) {
            assert!(!step.mine.is_mistake() && !step.theirs.is_mistake(), "{table:?}");
        }
        let opening = GameState::new(FAIR_DEALS[10]);
        rules.push(choose_move(&mut solver, opening.table(), Level::Best, &mut rng));
    }
    let chose = |rule| rules.iter().any(|play| matches!(play, Move::Attack(_, r) if *r == rule));
    assert!(Rule::BOTH.into_iter().all(chose), "{rules:?}");
}

#[test]
fn every_best_mix_holds_the_other_side_to_the_value() {
    let mut solver = Solver::default();
    let mut rng = StdRng::seed_from_u64(2);
    for hand in FAIR_DEALS {
        play_out(hand, |table| {
            if let Some(shown) = table.shown {
                let game = solver.round_game(table.position(), shown);
                let high = game.best_rules().probability;
                for answer in &game.0 {
                    assert!(high * answer.high + (1.0 - high) * answer.low > game.value() - 1e-8);
                }
                assert!(!game.best_counters().is_empty(), "{table:?}");
            }
            random_move(table, &mut rng)
        });
    }
}

#[test]
fn the_review_tells_a_mistake_from_a_lost_guess() {
    // The 1 is worth nothing in this opening, and the 4 is worth a half.
    let thrown_away = played([1, 2, 3, 4, 8], &[(1, Rule::Low, 5)]);
    let [step] = &review(thrown_away.table(), Seat::Opponent)[..] else { panic!() };
    assert!(matches!(step.mine, Judgement::WrongCard { value: 0.0, .. }), "{:?}", step.mine);

    // Every card of the other hand is higher than the 4, so HIGH loses whatever they play.
    let wrong_rule = played([1, 2, 3, 4, 8], &[(4, Rule::High, 10)]);
    assert_eq!(review(wrong_rule.table(), Seat::Opponent)[0].mine, Judgement::WrongRule);

    // Random play shows every judgement, and the two players' reviews mirror each other.
    let (mut rng, mut seen) = (StdRng::seed_from_u64(1), Vec::new());
    for hand in FAIR_DEALS {
        let table = play_out(hand, |table| random_move(table, &mut rng));
        let theirs = review(&table, Seat::Challenger);
        for (mine, theirs) in review(&table, Seat::Opponent).into_iter().zip(theirs) {
            assert!((mine.after + theirs.after - 1.0).abs() < 1e-9 && mine.mine == theirs.theirs);
            assert_eq!(
                mine.mine == Judgement::LostGuess,
                !mine.mine.is_mistake() && mine.after < mine.before - 1e-9
            );
            seen.push(std::mem::discriminant(&mine.mine));
        }
    }
    assert_eq!(seen.into_iter().collect::<std::collections::HashSet<_>>().len(), 6);
}

#[test]
fn every_round_that_ends_a_match_was_announced_whoever_attacks_first() {
    let (mut rng, mut unannounced) = (StdRng::seed_from_u64(26), 0);
    for (deal, seat) in FAIR_DEALS
        .repeat(20)
        .into_iter()
        .zip([Seat::Challenger, Seat::Opponent].into_iter().cycle())
    {
        let mut game = GameState::attacked_first_by(seat, deal);
        assert_eq!((game.table().turn(), game.table().hand(seat)), (seat, deal));
        while !game.table().is_over() {
            let mut announced = true;
            for _ in ["attack", "counter"] {
                announced &= game.table().can_end_this_round();
                game.play(random_move(game.table(), &mut rng)).unwrap();
            }
            assert!(announced || !game.table().is_over());
            unannounced += i32::from(!announced);
        }
    }
    assert!(unannounced > 600, "{unannounced}");
}
