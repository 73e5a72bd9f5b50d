//! The coach against a separate exact calculator, and against sums done on paper.

use serde_json::json;

use super::{
    super::{
        Chips, Choice, Move, Table, View,
        card::Rank,
        tests::{play, stacked},
    },
    Advice, Question, advise,
    question::BadQuestion,
    review,
};

/// Table, hand, up card, then stand, hit, double, surrender and split, from the other calculator.
const KNOWN_VALUES: &str = "\
casino,A A,A,-0.6661940,-0.0209884,-0.6181474,-0.5000000,0.6088217
casino,8 8,A,-0.6613814,-0.5117361,-1.0234722,-0.5000000,-0.3784688
casino,A A,2,-0.2883911,0.0848679,-0.0587478,-0.5000000,0.7506832
casino,2 2,2,-0.2924016,-0.0722789,-0.5848033,-0.5000000,-0.0492722
casino,3 3,2,-0.2923657,-0.1059076,-0.5630918,-0.5000000,-0.1095219
casino,A 4,4,-0.2003815,0.0707419,0.0644304,-0.5000000,
casino,2 T,4,-0.2111513,-0.2087642,-0.4175285,-0.5000000,
casino,A 2,5,-0.1554769,0.1648367,0.1468733,-0.5000000,
casino,A 2,6,-0.1441311,0.1978956,0.1920496,-0.5000000,
casino,5 6,6,-0.1494425,0.3451824,0.6903648,-0.5000000,
casino,T T,6,0.7022650,-0.8515705,-1.7031410,-0.5000000,0.5623009
casino,9 9,7,0.3996173,-0.5851621,-1.1703243,-0.5000000,0.3684769
casino,A 7,T,-0.1802009,-0.1388121,-0.3406582,-0.5000000,
casino,6 T,T,-0.5412029,-0.5320534,-1.0641067,-0.5000000,
casino,8 8,T,-0.5350480,-0.5330976,-1.0661952,-0.5000000,-0.4732823
classic,A A,,-0.3974035,0.1229865,,,
classic,2 2,,-0.4349209,-0.1400937,,,
classic,5 6,,-0.4366146,0.2689532,,,
classic,6 T,,-0.4400919,-0.4276457,,,
classic,8 9,,-0.1324583,-0.4985255,,,
classic,8 T,,0.1291572,-0.5863053,,,
classic,9 T,,0.4044914,-0.6983605,,,
classic,T T,,0.7525873,-0.8400000,,,
";

fn view_after(table: Table, balance: Chips, stack: &str, script: &str) -> View {
    let mut seat = stacked(table, balance, stack);
    play(&mut seat, script);
    seat.view()
}

fn advice_after(table: Table, balance: Chips, stack: &str, script: &str) -> Advice {
    advise(&Question::from_view(&view_after(table, balance, stack, script)).unwrap())
}

fn gain(advice: &Advice, name: &str) -> Option<f64> {
    json!(advice)[name].as_f64()
}

#[track_caller]
fn assert_near(actual: Option<f64>, expected: f64) {
    assert!((actual.unwrap() - expected).abs() < 1e-6, "{actual:?} is not {expected}");
}

#[test]
fn advice_matches_the_known_values() {
    for row in KNOWN_VALUES.lines() {
        let cells: Vec<_> = row.split(',').collect();
        let up = Some(cells[2]).filter(|up| !up.is_empty());
        let advice =
            advise(&Question::from_ranks(cells[0].parse().unwrap(), cells[1], up).unwrap());
        for (name, cell) in ["stand", "hit", "double", "surrender", "split"].iter().zip(&cells[3..])
        {
            match (gain(&advice, name), cell.parse::<f64>().ok()) {
                (Some(gain), Some(known)) => assert!((gain - known).abs() < 1e-6, "{name}: {row}"),
                (gain, known) => assert_eq!(gain, known, "{name}: {row}"),
            }
        }
    }
}

#[test]
fn the_table_and_the_command_line_ask_the_same_question() {
    let view = view_after(Table::Casino, 1_000, "2 K 4 7 Q", "10 hit");
    let typed = Question::from_ranks(Table::Casino, " 10, 4,2", Some("j")).unwrap();
    assert_eq!(Question::from_view(&view), Some(typed));
}

#[test]
fn there_is_nothing_to_ask_between_rounds() {
    for script in ["", "10 stand"] {
        assert_eq!(Question::from_view(&view_after(Table::Casino, 1_000, "T 9 T 9", script)), None);
    }
}

#[test]
fn a_pair_is_two_of_one_rank() {
    for (hand, pair) in [("K,Q", false), ("k,K", true), ("T,10", true), ("8,8,A", false)] {
        let advice = advise(&Question::from_ranks(Table::Casino, hand, Some("9")).unwrap());
        assert_eq!(gain(&advice, "split").is_some(), pair, "{hand}");
    }
}

#[test]
fn impossible_hands_are_named() {
    use {BadQuestion::*, Table::*};
    let cases = [
        (Casino, "T,1", Some("5"), UnknownRank("1".into())),
        (Casino, "T,6", Some("5,5"), UnknownRank("5,5".into())),
        (Casino, "T,6", None, MissingUpCard),
        (Classic, "T,6", Some("5"), UnexpectedUpCard),
        (Classic, "", None, TooFewCards),
        (Classic, "T", None, TooFewCards),
        (Classic, "T,6,6", None, Bust),
        (Classic, "7,7,7", None, TwentyOne),
        (Casino, "A,K", Some("5"), TwentyOne),
        (Classic, "2,2,2,2,2", None, TooManyOfARank { rank: Rank::Two, copies: 4 }),
        (Casino, &"A,".repeat(16), Some("A"), TooManyOfARank { rank: Rank::Ace, copies: 16 }),
        (Casino, &"A,".repeat(12), Some("5"), EndedEarlier),
        (Casino, &"K,Q,J,T,".repeat(16), Some("5"), Bust),
    ];
    for (table, hand, up, error) in cases {
        assert_eq!(Question::from_ranks(table, hand, up), Err(error), "{hand}");
    }
}

#[test]
fn a_hand_is_possible_if_some_order_deals_it() {
    let all_the_aces = "A,".repeat(15) + "2";
    for hand in ["A,K,5", &all_the_aces] {
        let advice = advise(&Question::from_ranks(Table::Casino, hand, Some("A")).unwrap());
        assert_eq!(advice.values.len(), 4, "{hand}");
        assert!(advice.values.iter().all(|value| value.gain.abs() <= 2.0), "{hand}");
    }
}

#[test]
fn insurance_and_even_money_go_by_the_tens_left() {
    let advice = advice_after(Table::Casino, 1_000, "T A 9 K", "10");
    assert_near(gain(&advice, "insure"), (63.0 - 0.5 * 142.0) / 205.0);
    assert_eq!(advice.best().unwrap().choice, Choice::Play(Move::Decline));

    let advice = advice_after(Table::Casino, 1_000, "A A K Q", "10");
    assert_near(gain(&advice, "even_money"), 1.0);
    assert_near(gain(&advice, "decline"), 1.5 * 142.0 / 205.0);
}

#[test]
fn a_classic_bet_is_worth_the_best_play_of_the_hand() {
    let cases = [
        ("T 2 9 2", 0.4044914, Choice::Bet),
        ("T 2 6 2", -0.4276457, Choice::Pass),
        ("A 2 K 2", 1.0, Choice::Bet),
    ];
    for (stack, worth, best) in cases {
        let advice = advice_after(Table::Classic, 1_000, stack, "deal");
        assert_near(gain(&advice, "bet"), worth);
        assert_eq!(advice.best().unwrap().choice, best);
    }
}

#[test]
fn the_other_hand_of_a_split_is_out_of_the_shoe() {
    // Against a 7, a double on 20 busts unless it draws an ace, and the other hand holds one.
    let [with_ace, with_nine] = ["T 7 T 9 T A", "T 7 T 9 T 9"]
        .map(|stack| advice_after(Table::Casino, 1_000, stack, "10 split"));
    let one_ace = gain(&with_nine, "double").unwrap() - gain(&with_ace, "double").unwrap();
    assert!((one_ace - 4.0 / 203.0).abs() < 0.001, "{one_ace}");
    assert_eq!(gain(&with_ace, "split"), None);
}

#[test]
fn advice_counts_on_no_double_that_the_balance_cannot_cover() {
    let [short, ample] =
        [10, 20].map(|balance| advice_after(Table::Casino, balance, "2 6 3 T", "10"));
    assert_eq!(gain(&short, "double"), None);
    assert_eq!(gain(&short, "stand"), gain(&ample, "stand"));
    assert!(gain(&short, "hit") < gain(&ample, "hit"));

    let [short, ample] =
        [20, 30].map(|balance| advice_after(Table::Casino, balance, "9 6 9 T", "10"));
    assert!(gain(&short, "split").unwrap() < gain(&ample, "split").unwrap());
}

#[test]
fn the_review_names_each_costly_move_with_the_cards_of_its_time() {
    let mistakes = review(&view_after(Table::Casino, 1_000, "8 A 8 7 2", "100 insure hit stand"));
    let named: Vec<_> =
        mistakes.iter().map(|m| (m.cards.to_string(), m.chosen.name(), m.best.name())).collect();
    assert_eq!(named, [("8S 8S".into(), "insure", "decline"), ("8S 8S".into(), "hit", "split")]);
    assert_near(Some(mistakes[1].cost), 0.5117361 - 0.3784688);
    assert_near(mistakes[0].cost_in_chips, 100.0 * (0.5 * 141.0 - 64.0) / 205.0);
}

#[test]
fn the_review_says_which_hand_of_a_split_went_wrong() {
    let mistakes = review(&view_after(Table::Casino, 1_000, "8 6 8 T T 3", "10 split stand stand"));
    let named: Vec<_> = mistakes.iter().map(|mistake| (mistake.split_hand, mistake.best)).collect();
    assert_eq!(named, [(Some(2), Choice::Play(Move::Double))]);
}

#[test]
fn the_review_passes_good_play_and_waits_for_the_end_of_the_round() {
    assert_eq!(review(&view_after(Table::Casino, 1_000, "5 6 6 T 2 5", "10 double")), []);
    assert_eq!(review(&view_after(Table::Casino, 1_000, "5 6 6 T 2", "10 hit")), []);
}

#[test]
fn the_classic_review_judges_the_bet_without_the_dealers_cards() {
    let bet = &review(&view_after(Table::Classic, 1_000, "8 A 9 K", "deal 100 stand"))[0];
    assert_eq!((bet.chosen, bet.best), (Choice::Bet, Choice::Pass));
    assert_near(bet.cost_in_chips.map(|chips| chips / 100.0), 0.1324583);

    let pass = &review(&view_after(Table::Classic, 1_000, "T A 9 K", "deal 0"))[0];
    assert_eq!((pass.chosen, pass.cost_in_chips), (Choice::Pass, None));
    assert_near(Some(pass.cost), 0.4044914);
}
