//! A player's place at a table: their chips, their shoe and their round.

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{
    action::{Action, Refusal},
    bet::{Bet, BetRange},
    chips::Chips,
    decision::Phase,
    round::Round,
    rules::{MAX_BALANCE, Rules, STARTING_BALANCE, Table},
    shoe::Shoe,
    view::{RoundView, View},
};

/// The whole state, secrets included, so it has no `Debug` for a log to print.
///
/// Its JSON is stored and must open in every later release: rename nothing that it holds, and
/// give any new field a default.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(Debug, PartialEq))]
pub struct Seat {
    table: Table,
    balance: Chips,
    peak: Chips,
    rounds: i64,
    shoe: Shoe,
    /// A finished round stays on the table until the next is dealt.
    round: Option<Round>,
}

/// Something to record beyond the seat itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// `net` is what the cards won or lost, even where [`MAX_BALANCE`] cut the payment short.
    RoundOver { staked: Chips, net: Chips },
    /// A classic run ended with this record, and the seat has started afresh.
    Saved { balance: Chips, rounds: i64 },
}

impl Seat {
    pub fn new(table: Table) -> Self {
        let balance = STARTING_BALANCE;
        Self { table, balance, peak: balance, rounds: 0, shoe: Shoe::default(), round: None }
    }

    /// Places a bet: at the casino table before the deal, at the classic table after it.
    pub fn bet(&mut self, bet: Bet, rng: &mut impl Rng) -> Result<Option<Event>, Refusal> {
        let amount = self.bet_range().ok_or(Refusal::IllegalMove)?.check(bet)?;
        self.atomically(|seat| {
            if !seat.table.rules().deals_first {
                seat.deal(rng)?;
            }
            seat.in_round(|round, balance, rules, shoe| round.bet(amount, balance, rules, shoe))
        })
    }

    pub fn act(&mut self, action: Action, rng: &mut impl Rng) -> Result<Option<Event>, Refusal> {
        self.atomically(|seat| match action {
            Action::Play(chosen) => seat
                .in_round(|round, balance, rules, shoe| round.play(chosen, balance, rules, shoe)),
            _ if !seat.actions().contains(&action) => Err(Refusal::IllegalMove),
            Action::Deal => seat.deal(rng).map(|()| None),
            Action::Save => {
                let record = Event::Saved { balance: seat.balance, rounds: seat.rounds };
                seat.start_again();
                Ok(Some(record))
            }
            Action::Quit | Action::Restart => {
                seat.start_again();
                Ok(None)
            }
        })
    }

    pub fn view(&self) -> View {
        let rules = self.table.rules();
        View {
            table: self.table,
            balance: self.balance,
            peak: self.peak,
            rounds: self.rounds,
            at_cap: self.balance == MAX_BALANCE,
            game_over: self.is_game_over(),
            bet_range: self.bet_range(),
            actions: self.actions(),
            round: self.round.as_ref().map(|round| RoundView::new(round, self.balance, rules)),
        }
    }

    /// Calls off an open round and returns its stakes. The next round is dealt from a new shoe.
    pub fn discard_hidden_cards(&mut self) {
        if let Some(round) = self.round.take_if(|round| !round.is_over()) {
            self.balance += round.staked();
        }
        self.shoe = Shoe::default();
    }

    /// Whether the run has yet to see its first cards.
    pub fn is_new_run(&self) -> bool {
        self.round.is_none()
    }

    fn open_round(&self) -> Option<&Round> {
        self.round.as_ref().filter(|round| !round.is_over())
    }

    fn is_game_over(&self) -> bool {
        self.open_round().is_none() && self.balance < self.table.rules().bet_step
    }

    fn bet_range(&self) -> Option<BetRange> {
        let rules = self.table.rules();
        let due = match self.open_round() {
            Some(round) => round.phase == Phase::Bet,
            None => !rules.deals_first && !self.is_game_over(),
        };
        due.then(|| BetRange::new(rules, self.balance))
    }

    fn actions(&self) -> Vec<Action> {
        let rules = self.table.rules();
        if let Some(round) = self.open_round() {
            return round.moves(self.balance, rules).into_iter().map(Action::Play).collect();
        }
        if self.is_game_over() {
            return vec![Action::Restart];
        }
        let mut actions = Vec::new();
        if rules.deals_first {
            actions.push(Action::Deal);
        }
        if rules.saves_runs && self.rounds > 0 {
            actions.extend([Action::Save, Action::Quit]);
        }
        actions
    }

    /// Works on a copy, so that a refusal at any point changes nothing.
    fn atomically<T>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut next = self.clone();
        let result = change(&mut next)?;
        *self = next;
        Ok(result)
    }

    fn deal(&mut self, rng: &mut impl Rng) -> Result<(), Refusal> {
        self.shoe.reshuffle_if_low(self.table.rules().decks, rng);
        self.round = Some(Round::deal(&mut self.shoe)?);
        Ok(())
    }

    /// Takes a step in the round, collects what it staked, and pays out if it ended the round.
    fn in_round(
        &mut self,
        step: impl FnOnce(&mut Round, Chips, &Rules, &mut Shoe) -> Result<(), Refusal>,
    ) -> Result<Option<Event>, Refusal> {
        let rules = self.table.rules();
        let round = self.round.as_mut().ok_or(Refusal::IllegalMove)?;
        let staked_before = round.staked();
        step(round, self.balance, rules, &mut self.shoe)?;
        let staked = round.staked();
        self.balance -= staked - staked_before;

        let Some(net) = round.net(rules) else { return Ok(None) };
        self.balance = MAX_BALANCE.min(self.balance + staked + net);
        self.peak = self.peak.max(self.balance);
        self.rounds += 1;
        Ok(Some(Event::RoundOver { staked, net }))
    }

    /// The peak is a record, so it outlives the run.
    fn start_again(&mut self) {
        *self = Self { peak: self.peak, ..Self::new(self.table) };
    }
}
