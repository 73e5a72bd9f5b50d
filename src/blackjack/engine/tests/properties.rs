//! What holds under any sequence of moves.

use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use serde_json::json;

use super::{
    super::{
        Action, Bet, Cards, Event, Move, Phase, Refusal, Seat, Table, View, rules::MAX_BALANCE,
    },
    play, round, stacked,
};

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(21),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn any_seat() -> impl Strategy<Value = Seat> {
    let balance = prop_oneof![10..60_i64, Just(1_000), MAX_BALANCE - 500..=MAX_BALANCE];
    (prop::sample::select(&Table::ALL), balance).prop_map(|(table, balance)| {
        let seat =
            json!({"table": table, "balance": balance, "peak": balance, "rounds": 0, "shoe": ""});
        serde_json::from_value(seat).unwrap()
    })
}

/// Takes one of the actions or bets that the view offers.
fn legal_step(seat: &mut Seat, pick: Index, rng: &mut StdRng) -> Result<Option<Event>, Refusal> {
    let view = seat.view();
    let Some(range) = view.bet_range else { return seat.act(*pick.get(&view.actions), rng) };
    let steps = (range.max - range.min) / range.step;
    let amount = range.min + range.step * pick.get(&[0, steps / 3, steps / 2, steps]);
    seat.bet(Bet::new(amount)?, rng)
}

/// The chips in the balance and those still at stake.
fn wealth(view: &View) -> i64 {
    let open = view.round.iter().filter(|round| round.phase != Phase::Over);
    let stakes = open.flat_map(|round| {
        round.hands.iter().map(|hand| hand.bet).chain(round.insurance.map(|side| side.bet))
    });
    view.balance + stakes.sum::<i64>()
}

fn shoe(seat: &Seat) -> Cards {
    serde_json::from_value(json!(seat)["shoe"].take()).unwrap()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn chips_add_up_and_the_balance_stays_in_bounds(
        mut seat in any_seat(),
        seed: u64,
        picks in prop::collection::vec(any::<Index>(), 300),
    ) {
        let mut rng = StdRng::seed_from_u64(seed);
        for pick in picks {
            let before = seat.view();
            let event = legal_step(&mut seat, pick, &mut rng)?;
            let after = seat.view();
            let expected = match (event, &after.round) {
                (_, None) => 1_000,
                (Some(Event::RoundOver { net, .. }), Some(round)) => {
                    let hands: i64 = round.hands.iter().map(|hand| hand.net.unwrap()).sum();
                    prop_assert_eq!(net, hands + round.insurance.map_or(0, |side| side.net));
                    MAX_BALANCE.min(wealth(&before) + net)
                }
                _ => wealth(&before),
            };
            prop_assert_eq!(wealth(&after), expected);
            prop_assert!((0..=MAX_BALANCE).contains(&after.balance));
            prop_assert!(after.peak >= before.peak);
        }
    }

    #[test]
    fn only_what_the_view_offers_is_accepted_and_every_state_can_be_stored(
        mut seat in any_seat(),
        seed: u64,
        picks in prop::collection::vec(any::<Index>(), 40),
    ) {
        let mut rng = StdRng::seed_from_u64(seed);
        for pick in picks {
            let offered = seat.view().actions;
            for action in Action::ALL {
                let mut tried = seat.clone();
                let accepted = tried.act(action, &mut rng).is_ok();
                prop_assert_eq!(accepted, offered.contains(&action));
                prop_assert_eq!(accepted, tried != seat);
            }
            prop_assert_eq!(&serde_json::from_value::<Seat>(json!(seat))?, &seat);
            legal_step(&mut seat, pick, &mut rng)?;
        }
    }

    /// Starts from the 52 lowest cards of four decks, and splits and hits as far as it can.
    #[test]
    fn the_leanest_shoe_outlasts_the_greediest_round(seed: u64, stand_on in 17..=21_u8) {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut cards = [&["AS"; 14][..], &["2S"; 16], &["3S"; 16], &["4S"; 4]].concat();
        cards.shuffle(&mut rng);
        // The player's first and second cards are a pair.
        cards.insert(cards.len() - 1, "AS");
        cards.push("AS");
        let mut stored = json!(Seat::new(Table::Casino));
        stored["shoe"] = json!(cards.join(" "));
        let mut seat: Seat = serde_json::from_value(stored)?;

        play(&mut seat, "10");
        while let Some(hand) = round(&seat).hands.into_iter().find(|hand| hand.active) {
            let draw = if hand.total.value < stand_on { Move::Hit } else { Move::Stand };
            let wishes = [Move::Decline, Move::Split, draw].map(Action::Play);
            let action = wishes.into_iter().find(|wish| seat.view().actions.contains(wish));
            seat.act(action.unwrap(), &mut rng)?;
        }
        prop_assert_eq!(round(&seat).hands.len(), 2);
        prop_assert!((52 - 37..52).contains(&shoe(&seat).len()));
    }
}

#[test]
fn the_casino_reshuffles_four_decks_once_fewer_than_52_cards_are_left() {
    let mut seat = stacked(Table::Casino, 1_000, "");
    play(&mut seat, "10");
    assert_eq!(shoe(&seat).len(), 48);
    play(&mut seat, "surrender 10");
    assert_eq!(shoe(&seat).len(), 4 * 52 - 4);
}

#[test]
fn the_classic_table_deals_every_round_from_one_whole_deck() {
    let mut seat = Seat::new(Table::Classic);
    for _ in 0..2 {
        play(&mut seat, "deal 0");
        let round = round(&seat);
        let all = format!("{} {} {}", shoe(&seat), round.dealer.cards, round.hands[0].cards);
        let mut cards: Vec<_> = all.split(' ').collect();
        cards.sort_unstable();
        assert_eq!(cards.len(), 52);
        assert!(cards.is_sorted_by(|a, b| a < b), "a card is there twice");
    }
}
