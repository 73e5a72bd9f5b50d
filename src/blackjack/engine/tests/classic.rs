//! Stacked decks at the classic table: player, dealer, player, dealer, then draws.

use super::{
    super::{Chips, Event, Outcome, Refusal, Seat, Table, rules::MAX_BALANCE},
    actions, assert_refused, play, round, stacked,
};

fn dealt(balance: Chips, stack: &str) -> Seat {
    let mut seat = stacked(Table::Classic, balance, stack);
    play(&mut seat, "deal");
    seat
}

#[test]
fn stacked_decks_pay_by_the_rules() {
    let cases = [
        ("T K 9 9", "0", Outcome::Pass, 1_000),
        ("T K 9 9", "100 stand", Outcome::TieWin, 1_100),
        ("T K 8 9", "100 stand", Outcome::Loss, 900),
        ("T K 6 6 T T", "100 hit", Outcome::Bust, 900),
        ("T K 2 6 T", "1 stand", Outcome::Win, 1_001),
        // An ace and a ten are an ordinary 21, for both sides.
        ("A K K 9", "100", Outcome::Win, 1_100),
        ("A A K K", "100", Outcome::TieWin, 1_100),
        ("7 A 7 K 7", "100 hit", Outcome::TieWin, 1_100),
        ("A 5 K 5", "0", Outcome::Pass, 1_000),
    ];
    for (stack, script, outcome, balance) in cases {
        let mut seat = dealt(1_000, stack);
        play(&mut seat, script);
        assert_eq!(round(&seat).hands[0].outcome, Some(outcome), "{stack}: {script}");
        assert_eq!((seat.view().balance, seat.view().rounds), (balance, 1), "{stack}: {script}");
    }
}

#[test]
fn the_dealer_shows_nothing_until_the_player_is_done() {
    let [one, other] = ["T A 2 K 3", "T 5 2 6 3"].map(|stack| {
        let mut seat = dealt(1_000, stack);
        let before_the_bet = seat.view();
        play(&mut seat, "100 hit");
        assert_eq!((round(&seat).dealer.face_down, round(&seat).dealer.total), (2, None));
        (before_the_bet, seat.view())
    });
    assert_eq!(one, other);
}

#[test]
fn a_round_takes_a_bet_and_then_only_hit_or_stand() {
    let mut seat = dealt(1_000, "8 A 8 9");
    for input in ["hit", "deal", "save", "quit"] {
        assert_refused(&mut seat, input, Refusal::IllegalMove);
    }
    play(&mut seat, "100");
    assert_eq!(actions(&seat), ["stand", "hit"]);
    for input in ["double", "split", "surrender", "insure", "100", "quit"] {
        assert_refused(&mut seat, input, Refusal::IllegalMove);
    }
}

#[test]
fn saving_ends_the_run_with_a_record_that_counts_passes() {
    let mut seat = dealt(1_000, "T K 9 9 T K 9 9");
    play(&mut seat, "0 deal 100 stand");
    assert_eq!(actions(&seat), ["deal", "save", "quit"]);
    assert_eq!(play(&mut seat, "save"), Some(Event::Saved { balance: 1_100, rounds: 2 }));
    assert_eq!((seat.view().balance, seat.view().rounds), (1_000, 0));
    assert_refused(&mut seat, "save", Refusal::IllegalMove);
}

#[test]
fn quitting_ends_the_run_without_a_record() {
    let mut seat = dealt(1_000, "T K 9 9");
    assert_eq!(play(&mut seat, "100 stand quit"), None);
    assert_eq!((seat.view().balance, actions(&seat)), (1_000, vec!["deal"]));
}

#[test]
fn the_game_is_over_only_with_no_chips() {
    let mut seat = dealt(1_000, "T K 8 9 T K 8 9");
    play(&mut seat, "999 stand");
    assert!(!seat.view().game_over);
    play(&mut seat, "deal 1 stand");
    assert_eq!((seat.view().game_over, actions(&seat)), (true, vec!["restart"]));
    play(&mut seat, "restart");
    assert_eq!(seat.view().balance, 1_000);
}

#[test]
fn the_balance_stops_at_the_cap() {
    let mut seat = dealt(MAX_BALANCE, "A K K 9");
    play(&mut seat, "1000000000");
    assert_eq!((seat.view().balance, seat.view().at_cap), (MAX_BALANCE, true));
}
