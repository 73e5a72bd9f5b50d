//! Stacked decks at the casino table: player, up card, player, hole card, then draws.

use super::{
    super::{
        Chips, Event, Outcome, Phase, Refusal, Seat, Table, Total, coach::Question,
        rules::MAX_BALANCE,
    },
    actions, assert_refused, play, round, stacked,
};

fn dealt(balance: Chips, stack: &str) -> Seat {
    let mut seat = stacked(Table::Casino, balance, stack);
    play(&mut seat, "10");
    seat
}

#[test]
fn stacked_decks_pay_by_the_rules() {
    use Outcome::*;
    let cases: &[(&str, &str, &[Outcome], Chips)] = &[
        ("5 T A 7 A 5 7", "hit hit hit stand", &[Win], 10),
        ("A T A 7 A 6", "hit hit stand", &[Win], 10),
        ("A 9 A T K 8", "split stand", &[Win, Push], 10),
        ("A 6 A T K Q 5", "split", &[Push, Push], 0),
        ("8 9 8 T 6 A T", "split hit stand", &[Bust, Push], -10),
        ("T A 9 K", "insure", &[Loss], 0),
        ("T A 9 7", "insure stand", &[Win], 5),
        ("A A K Q", "even_money", &[EvenMoney], 10),
        ("A A K Q", "decline", &[Push], 0),
        ("A A K 8", "even_money", &[EvenMoney], 10),
        ("A A K 8", "decline", &[Blackjack], 15),
        ("6 6 5 T 9 T", "double", &[Win], 20),
        ("6 T 6 7 A 5", "hit hit stand", &[Win], 10),
        ("T 9 2 8 3", "hit surrender", &[Surrender], -5),
        ("T 9 2 K 3", "hit surrender", &[Surrender], -5),
        // The peek, and blackjacks that need no move.
        ("T A 9 K", "decline", &[Loss], -10),
        ("T K 9 A", "", &[Loss], -10),
        ("A K Q A", "", &[Push], 0),
        ("A 6 Q 5 T", "", &[Blackjack], 15),
        // The dealer stands on a soft 17.
        ("T 6 8 A 4", "stand", &[Win], 10),
        // Doubling and surrendering after a hit or a split.
        ("2 T 3 9 6 9", "hit double", &[Win], 20),
        ("T 6 6 T T T", "double", &[Bust], -20),
        ("8 T 8 9 3 8 9", "split double surrender", &[Win, Surrender], 15),
    ];
    for &(stack, script, outcomes, net) in cases {
        let mut seat = stacked(Table::Casino, 1_000, stack);
        let event = play(&mut seat, &format!("10 {script}"));
        let case = format!("{stack}: {script}");
        assert!(matches!(event, Some(Event::RoundOver { net: n, .. }) if n == net), "{case}");
        assert_eq!(seat.view().balance, 1_000 + net, "{case}");
        let judged: Vec<_> = round(&seat).hands.iter().filter_map(|hand| hand.outcome).collect();
        assert_eq!(judged, outcomes, "{case}");
    }
}

#[test]
fn aces_count_eleven_for_as_long_as_they_can() {
    let mut seat = dealt(1_000, "5 T A 7 A 5 7");
    for (value, soft, next) in
        [(16, true, "hit"), (17, true, "hit"), (12, false, "hit"), (19, false, "stand")]
    {
        assert_eq!(round(&seat).hands[0].total, Total { value, soft });
        play(&mut seat, next);
    }
}

#[test]
fn a_double_or_a_split_needs_the_same_bet_again() {
    let mut seat = dealt(20, "6 6 5 T 9 T");
    assert_eq!(play(&mut seat, "double"), Some(Event::RoundOver { staked: 20, net: 20 }));
    assert!(round(&seat).hands[0].doubled);

    assert_refused(&mut dealt(10, "6 6 5 T 9 T"), "double", Refusal::NotEnoughChips);
    assert_refused(&mut dealt(15, "8 6 8 T"), "split", Refusal::NotEnoughChips);
    assert_eq!(actions(&dealt(15, "8 6 8 T")), ["stand", "hit", "surrender"]);
}

#[test]
fn only_two_first_cards_of_equal_rank_split_and_only_once() {
    let mut seat = dealt(1_000, "6 T 6 7 A 5");
    play(&mut seat, "hit");
    assert_refused(&mut seat, "split", Refusal::IllegalMove);
    assert_eq!(play(&mut seat, "hit stand"), Some(Event::RoundOver { staked: 10, net: 10 }));

    assert_refused(&mut dealt(1_000, "K 6 Q 7"), "split", Refusal::IllegalMove);

    let mut seat = dealt(1_000, "8 6 8 7 8 8");
    play(&mut seat, "split");
    assert_refused(&mut seat, "split", Refusal::IllegalMove);
}

#[test]
fn split_hands_play_in_turn() {
    let active = |seat: &Seat| round(seat).hands.iter().position(|hand| hand.active);
    let mut seat = dealt(1_000, "8 9 8 T 6 A T");
    play(&mut seat, "split");
    assert_eq!((active(&seat), seat.view().balance), (Some(0), 980));
    play(&mut seat, "hit");
    assert_eq!(active(&seat), Some(1));
    assert_eq!(round(&seat).hands[0].outcome, Some(Outcome::Bust));
    assert_eq!(round(&seat).dealer.face_down, 1);
    play(&mut seat, "stand");
    assert_eq!(active(&seat), None);
    assert_eq!(round(&seat).dealer.cards.to_string(), "9S TS");
}

#[test]
fn the_hole_card_changes_nothing_that_is_shown() {
    let pairs = [("T 9 2 8 3", "T 9 2 K 3", "hit"), ("T A 9 K", "T A 9 7", "")];
    for (one, other, script) in pairs {
        let mut seats = [dealt(1_000, one), dealt(1_000, other)];
        assert_eq!(seats[0].view(), seats[1].view());
        let [one, other] = seats.each_mut().map(|seat| (play(seat, script), seat.view()));
        assert_eq!(one, other);
        assert_eq!(Question::from_view(&one.1), Question::from_view(&other.1));
    }
}

#[test]
fn insurance_comes_before_any_other_move() {
    let mut seat = dealt(1_000, "T A 9 7");
    assert_eq!(actions(&seat), ["insure", "decline"]);
    assert_refused(&mut seat, "surrender", Refusal::IllegalMove);
    assert_refused(&mut seat, "even_money", Refusal::IllegalMove);
    play(&mut seat, "insure");
    assert_eq!(round(&seat).insurance.map(|side| (side.bet, side.net)), Some((5, -5)));
    assert_eq!(seat.view().balance, 985);
}

#[test]
fn insurance_needs_chips_but_even_money_does_not() {
    assert_eq!(round(&dealt(15, "T A 9 7")).phase, Phase::Insurance);
    assert_eq!(round(&dealt(10, "T A 9 7")).phase, Phase::Play);
    assert_eq!(actions(&dealt(10, "A A K 7")), ["even_money", "decline"]);
}

#[test]
fn the_dealer_draws_nothing_when_no_hand_is_left_to_beat() {
    for (stack, script) in [("T 2 6 3 T", "hit"), ("T 2 6 3", "surrender"), ("A 2 K 3", "")] {
        let mut seat = dealt(1_000, stack);
        play(&mut seat, script);
        assert_eq!(round(&seat).dealer.cards.len(), 2, "{stack}");
    }
}

#[test]
fn under_ten_chips_the_game_is_over_and_a_restart_keeps_the_peak() {
    let mut seat = stacked(Table::Casino, 1_010, &"T T 6 T ".repeat(3));
    assert_refused(&mut seat, "restart", Refusal::IllegalMove);
    play(&mut seat, "500 stand 500 stand 10");
    assert!(!seat.view().game_over, "the last chips are still in play");
    play(&mut seat, "surrender");
    assert_eq!((seat.view().balance, seat.view().game_over), (5, true));
    assert_refused(&mut seat, "10", Refusal::IllegalMove);

    play(&mut seat, "restart");
    let view = seat.view();
    assert_eq!((view.balance, view.peak, view.rounds, view.round), (1_000, 1_010, 0, None));
}

#[test]
fn the_balance_stops_at_the_cap() {
    let view = dealt(MAX_BALANCE - 5, "A 6 K 5").view();
    assert_eq!((view.balance, view.peak, view.at_cap), (MAX_BALANCE, MAX_BALANCE, true));
}
