//! Tests of play, through the engine's public interface, and the helpers they share with the coach's.

mod bets;
mod casino;
mod classic;
mod properties;
mod storage;

use rand::{SeedableRng, rngs::StdRng};
use serde_json::json;

use super::{Chips, Event, Refusal, Seat, Table, view::RoundView};

/// A seat whose next cards are the ranks in `stack`, over enough filler to avoid a reshuffle.
pub(super) fn stacked(table: Table, balance: Chips, stack: &str) -> Seat {
    let top = stack.split_whitespace().rev().map(|rank| format!("{rank}S "));
    let shoe = "2C ".repeat(52) + &top.collect::<String>();
    let seat =
        json!({"table": table, "balance": balance, "peak": balance, "rounds": 0, "shoe": shoe});
    serde_json::from_value(seat).unwrap()
}

/// Sends an action by its name, or else a bet.
fn send(seat: &mut Seat, input: &str) -> Result<Option<Event>, Refusal> {
    let mut rng = StdRng::seed_from_u64(1);
    match input.parse() {
        Ok(action) => seat.act(action, &mut rng),
        Err(_) => seat.bet(super::Bet::new(input.parse().unwrap())?, &mut rng),
    }
}

/// Sends each word of `script`, and returns the event of the last.
#[track_caller]
pub(super) fn play(seat: &mut Seat, script: &str) -> Option<Event> {
    script.split_whitespace().fold(None, |_, input| send(seat, input).expect(input))
}

#[track_caller]
fn assert_refused(seat: &mut Seat, input: &str, refusal: Refusal) {
    let before = seat.clone();
    assert_eq!(send(seat, input), Err(refusal), "{input}");
    assert_eq!(*seat, before, "{input}");
}

fn round(seat: &Seat) -> RoundView {
    seat.view().round.unwrap()
}

fn actions(seat: &Seat) -> Vec<&'static str> {
    seat.view().actions.into_iter().map(|action| action.name()).collect()
}
