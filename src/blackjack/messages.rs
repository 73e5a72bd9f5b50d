//! The messages for the engine's values.

use std::borrow::Borrow;

use super::{
    chips::figure,
    engine::{Action, Card, Choice, Move, Outcome, Refusal, Suit, Table, Total},
};
use crate::web::Message;

pub fn table(table: impl Borrow<Table>) -> Message {
    match table.borrow() {
        Table::Casino => Message::new("bj-casino"),
        Table::Classic => Message::new("bj-classic"),
    }
}

pub fn card(card: &Card) -> Message {
    let suit = match card.suit {
        Suit::Spades => Message::new("bj-spades"),
        Suit::Hearts => Message::new("bj-hearts"),
        Suit::Diamonds => Message::new("bj-diamonds"),
        Suit::Clubs => Message::new("bj-clubs"),
    };
    suit.with("rank", card.rank.label())
}

pub fn total(total: impl Borrow<Total>) -> Message {
    let Total { value, soft } = *total.borrow();
    let message =
        if soft && value < 21 { Message::new("bj-soft") } else { Message::new("bj-hard") };
    message.with("total", value)
}

pub fn action(action: Action) -> Message {
    match action {
        Action::Play(Move::Stand) => Message::new("bj-stand"),
        Action::Play(Move::Hit) => Message::new("bj-hit"),
        Action::Play(Move::Double) => Message::new("bj-double"),
        Action::Play(Move::Surrender) => Message::new("bj-surrender"),
        Action::Play(Move::Split) => Message::new("bj-split"),
        Action::Play(Move::Insure) => Message::new("bj-insure"),
        Action::Play(Move::EvenMoney) => Message::new("bj-even-money"),
        Action::Play(Move::Decline) => Message::new("bj-decline"),
        Action::Deal => Message::new("bj-deal"),
        Action::Save => Message::new("bj-save"),
        Action::Quit => Message::new("bj-quit"),
        Action::Restart => Message::new("bj-restart"),
    }
}

pub fn choice(choice: Choice) -> Message {
    match choice {
        Choice::Bet => Message::new("bj-bet"),
        Choice::Pass => Message::new("bj-pass"),
        Choice::Play(chosen) => action(Action::Play(chosen)),
    }
}

pub fn outcome(outcome: &Outcome) -> Message {
    match outcome {
        Outcome::Blackjack => Message::new("bj-blackjack"),
        Outcome::Win => Message::new("bj-win"),
        Outcome::TieWin => Message::new("bj-tie-win"),
        Outcome::EvenMoney => Message::new("bj-even-money"),
        Outcome::Push => Message::new("bj-push"),
        Outcome::Pass => Message::new("bj-pass"),
        Outcome::Surrender => Message::new("bj-surrender"),
        Outcome::Loss => Message::new("bj-loss"),
        Outcome::Bust => Message::new("bj-bust"),
    }
}

pub fn refusal(refusal: Refusal) -> Message {
    match refusal {
        Refusal::IllegalMove | Refusal::EmptyShoe => Message::new("bj-illegal-move"),
        Refusal::NotEnoughChips => Message::new("bj-not-enough-chips"),
        Refusal::BetNotANumber => Message::new("bj-bet-not-a-number"),
        Refusal::BetNegative => Message::new("bj-bet-negative"),
        Refusal::BetTooSmall { min } => Message::new("bj-bet-too-small").with("min", figure(min)),
        Refusal::BetTooLarge { max } => Message::new("bj-bet-too-large").with("max", figure(max)),
        Refusal::BetOffStep { step } => Message::new("bj-bet-off-step").with("step", step),
    }
}
