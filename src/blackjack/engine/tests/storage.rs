//! The stored form of a seat. The samples stand for rows in real databases: add, never edit.

use serde_json::{Value, json};

use super::{
    super::{
        Event, Refusal, Seat, Table,
        decision::{Choice, Phase},
        hand::Status,
    },
    assert_refused, play,
};

fn casino_mid_split() -> Value {
    json!({
        "table": "casino", "balance": 975, "peak": 1200, "rounds": 7, "shoe": "2C KD 9H",
        "round": {
            "phase": "play", "dealer": "AD 7C", "insurance": 5,
            "hands": [
                {"cards": "8S TH", "bet": 10, "status": "stood"},
                {"cards": "8H 3C", "bet": 10, "status": "open"},
            ],
            "decisions": [
                {"chose": "insure", "saw": {"phase": "insurance", "hand": 0, "cards": "8S 8H",
                                            "other": "", "bet": 10, "balance": 990}},
                {"chose": "split", "saw": {"phase": "play", "hand": 0, "cards": "8S 8H",
                                           "other": "", "bet": 10, "balance": 985}},
                {"chose": "stand", "saw": {"phase": "play", "hand": 0, "cards": "8S TH",
                                           "other": "8H 3C", "bet": 10, "balance": 975}},
            ],
        },
    })
}

#[test]
fn a_stored_round_opens_and_plays_on() {
    let mut seat: Seat = serde_json::from_value(casino_mid_split()).unwrap();
    assert_eq!(serde_json::to_value(&seat).unwrap(), casino_mid_split());
    assert_eq!(play(&mut seat, "double"), Some(Event::RoundOver { staked: 35, net: 15 }));
    assert_eq!(seat.view().balance, 1_015);
}

#[test]
fn every_stored_name_still_opens() {
    let names = json!([
        ["casino", "classic"],
        ["bet", "insurance", "even_money", "play", "over"],
        ["open", "stood", "doubled", "surrendered", "even_money", "passed"],
        ["bet", "pass", "insure", "even_money", "decline"],
        ["stand", "hit", "double", "surrender", "split"],
    ]);
    type Names = (Vec<Table>, Vec<Phase>, Vec<Status>, Vec<Choice>, Vec<Choice>);
    let opened: Names = serde_json::from_value(names.clone()).unwrap();
    assert_eq!(json!(opened), names);
}

#[test]
fn a_serialised_view_holds_neither_the_shoe_nor_the_hole_card() {
    let seat: Seat = serde_json::from_value(casino_mid_split()).unwrap();
    let shown = serde_json::to_string(&seat.view()).unwrap();
    assert!(shown.contains("AD"));
    for secret in ["7C", "2C", "KD", "9H"] {
        assert!(!shown.contains(secret), "{secret} in {shown}");
    }
}

#[test]
fn a_damaged_shoe_is_an_error_and_no_panic() {
    let mut stored = casino_mid_split();
    stored["shoe"] = json!("2C 1X");
    assert!(serde_json::from_value::<Seat>(stored.clone()).is_err());
    stored["shoe"] = json!("");
    assert_refused(&mut serde_json::from_value(stored).unwrap(), "hit", Refusal::EmptyShoe);
}
