//! The bets that each table takes.

use super::{
    super::{BetRange, Refusal, Seat, Table},
    assert_refused, play, stacked,
};

#[test]
fn the_casino_takes_10_to_500_in_tens() {
    let huge = i64::MAX.to_string();
    let cases = [
        ("-10", Refusal::BetNegative),
        (&format!("-{huge}"), Refusal::BetNegative),
        ("0", Refusal::BetTooSmall { min: 10 }),
        ("15", Refusal::BetOffStep { step: 10 }),
        ("510", Refusal::BetTooLarge { max: 500 }),
        (&huge, Refusal::BetTooLarge { max: 500 }),
    ];
    for (typed, refusal) in cases {
        assert_refused(&mut Seat::new(Table::Casino), typed, refusal);
    }
}

#[test]
fn a_casino_bet_is_limited_by_the_balance() {
    let mut seat = stacked(Table::Casino, 35, "T 9 9 9");
    assert_eq!(seat.view().bet_range, Some(BetRange { min: 10, max: 30, step: 10 }));
    assert_refused(&mut seat, "40", Refusal::BetTooLarge { max: 30 });
    play(&mut seat, "30");
    assert_refused(&mut seat, "10", Refusal::IllegalMove);
}

#[test]
fn a_refused_classic_bet_leaves_the_cards() {
    let mut seat = stacked(Table::Classic, 1_000, "T K 9 9");
    assert_refused(&mut seat, "100", Refusal::IllegalMove);
    play(&mut seat, "deal");
    assert_refused(&mut seat, "-100", Refusal::BetNegative);
    assert_refused(&mut seat, "1001", Refusal::BetTooLarge { max: 1_000 });
}
