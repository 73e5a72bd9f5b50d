//! One round, from the deal to the dealer's last card.
//!
//! A round reads the balance to know what the player can afford; the seat moves the chips.

use serde::{Deserialize, Serialize};

use super::{
    action::{Move, Refusal},
    card::{Cards, Rank},
    chips::Chips,
    decision::{Choice, Decision, Phase, Situation},
    hand::{Hand, Outcome, Status},
    rules::Rules,
    shoe::Shoe,
};

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(Debug, PartialEq))]
pub(super) struct Round {
    pub phase: Phase,
    /// The up card, if the table has one, comes first.
    pub dealer: Cards,
    pub hands: Vec<Hand>,
    pub insurance: Chips,
    pub decisions: Vec<Decision>,
}

impl Round {
    /// Deals two cards each. The round then waits for its bet.
    pub fn deal(shoe: &mut Shoe) -> Result<Self, Refusal> {
        let [first, up, second, hole] = [shoe.draw()?, shoe.draw()?, shoe.draw()?, shoe.draw()?];
        Ok(Self {
            phase: Phase::Bet,
            dealer: Cards(vec![up, hole]),
            hands: vec![Hand::new([first, second], 0)],
            insurance: 0,
            decisions: Vec::new(),
        })
    }

    /// Stakes `bet` out of `balance`, and goes on to the player's first move, if there is one.
    pub fn bet(
        &mut self,
        bet: Chips,
        balance: Chips,
        rules: &Rules,
        shoe: &mut Shoe,
    ) -> Result<(), Refusal> {
        let hand = self.hands.first_mut().ok_or(Refusal::IllegalMove)?;
        hand.bet = bet;
        if bet == 0 {
            hand.status = Status::Passed;
        }
        if rules.deals_first {
            self.record(if bet == 0 { Choice::Pass } else { Choice::Bet }, balance);
        }

        let ace_up = rules.up_card && self.dealer.ranks().next() == Some(Rank::Ace);
        if ace_up && self.player_has_blackjack(rules) {
            self.phase = Phase::EvenMoney;
        } else if ace_up && balance - bet >= bet / 2 {
            self.phase = Phase::Insurance;
        } else {
            self.advance(rules, shoe)?;
        }
        Ok(())
    }

    pub fn moves(&self, balance: Chips, rules: &Rules) -> Vec<Move> {
        match (self.phase, self.active_hand()) {
            (Phase::Insurance, _) => vec![Move::Insure, Move::Decline],
            (Phase::EvenMoney, _) => vec![Move::EvenMoney, Move::Decline],
            (Phase::Play, Some((_, hand))) => {
                let pair = self.hands.len() == 1 && hand.cards.is_pair();
                rules.hand_moves(pair, balance >= hand.bet).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn play(
        &mut self,
        chosen: Move,
        balance: Chips,
        rules: &Rules,
        shoe: &mut Shoe,
    ) -> Result<(), Refusal> {
        if !self.moves(balance, rules).contains(&chosen) {
            let open_with_more_chips = self.moves(Chips::MAX, rules).contains(&chosen);
            return Err(if open_with_more_chips {
                Refusal::NotEnoughChips
            } else {
                Refusal::IllegalMove
            });
        }
        self.record(Choice::Play(chosen), balance);

        let active = self.active_hand().map(|(index, _)| index);
        let hand = active.and_then(|i| self.hands.get_mut(i)).ok_or(Refusal::IllegalMove)?;
        match chosen {
            Move::Stand => hand.status = Status::Stood,
            Move::Hit => hand.cards.0.push(shoe.draw()?),
            Move::Double => {
                hand.cards.0.push(shoe.draw()?);
                hand.bet *= 2;
                hand.status = Status::Doubled;
            }
            Move::Surrender => hand.status = Status::Surrendered,
            Move::Split => {
                let halves =
                    hand.cards.iter().map(|&card| Ok(Hand::new([card, shoe.draw()?], hand.bet)));
                self.hands = halves.collect::<Result<_, _>>()?;
            }
            Move::Insure => self.insurance = hand.bet / 2,
            Move::EvenMoney => hand.status = Status::EvenMoney,
            Move::Decline => {}
        }
        self.advance(rules, shoe)
    }

    /// Peeks, then waits for the next live hand or lets the dealer finish.
    fn advance(&mut self, rules: &Rules, shoe: &mut Shoe) -> Result<(), Refusal> {
        if !self.dealer_has_blackjack(rules) && self.hands.iter().any(Hand::is_live) {
            self.phase = Phase::Play;
            return Ok(());
        }
        let contested = !self.player_has_blackjack(rules)
            && self.hands.iter().any(|hand| hand.early_outcome().is_none());
        while contested && self.dealer.total().dealer_draws() {
            self.dealer.0.push(shoe.draw()?);
        }
        self.phase = Phase::Over;
        Ok(())
    }

    fn record(&mut self, chose: Choice, balance: Chips) {
        self.decisions.extend(self.situation(balance).map(|saw| Decision { saw, chose }));
    }

    /// The decision now facing the player.
    pub fn situation(&self, balance: Chips) -> Option<Situation> {
        let (index, hand) = self.active_hand()?;
        let other = self.hands.iter().enumerate().find(|&(other, _)| other != index);
        Some(Situation {
            phase: self.phase,
            hand: index,
            cards: hand.cards.clone(),
            other: other.map(|(_, hand)| hand.cards.clone()).unwrap_or_default(),
            bet: hand.bet,
            balance,
        })
    }

    pub fn active_hand(&self) -> Option<(usize, &Hand)> {
        let mut hands = self.hands.iter().enumerate();
        match self.phase {
            Phase::Bet | Phase::Insurance | Phase::EvenMoney => hands.next(),
            Phase::Play => hands.find(|(_, hand)| hand.is_live()),
            Phase::Over => None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    fn player_has_blackjack(&self, rules: &Rules) -> bool {
        rules.blackjacks && matches!(&*self.hands, [only] if only.cards.is_two_card_21())
    }

    pub fn dealer_has_blackjack(&self, rules: &Rules) -> bool {
        rules.blackjacks && self.dealer.is_two_card_21()
    }

    /// A hand's outcome, once the player may know it.
    pub fn outcome(&self, hand: &Hand, rules: &Rules) -> Option<Outcome> {
        let judge = || match (self.player_has_blackjack(rules), self.dealer_has_blackjack(rules)) {
            (true, true) => Outcome::Push,
            (true, false) => Outcome::Blackjack,
            (false, true) => Outcome::Loss,
            (false, false) => hand.showdown(&self.dealer, rules),
        };
        hand.early_outcome().or_else(|| self.is_over().then(judge))
    }

    /// Gives nothing away: by the time insurance is staked, the dealer has peeked.
    pub fn insurance_net(&self, rules: &Rules) -> Chips {
        if self.dealer_has_blackjack(rules) { 2 * self.insurance } else { -self.insurance }
    }

    /// Every chip the player has put on the table.
    pub fn staked(&self) -> Chips {
        self.insurance + self.hands.iter().map(|hand| hand.bet).sum::<Chips>()
    }

    /// What the player won or lost, once the round is over.
    pub fn net(&self, rules: &Rules) -> Option<Chips> {
        let hands = self.hands.iter().filter_map(|h| Some(self.outcome(h, rules)?.net(h.bet)));
        self.is_over().then(|| hands.sum::<Chips>() + self.insurance_net(rules))
    }
}
