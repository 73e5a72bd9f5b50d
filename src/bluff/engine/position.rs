//! The start of a round, as its attacker sees it.

use std::cmp::Ordering;

use anyhow::{Context, Result, ensure};

use crate::cards::{Card, Hand, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub attacker: Hand,
    pub defender: Hand,
    /// The attacker's total less the defender's.
    pub lead: i64,
}

impl Position {
    pub fn opening(attacker: Hand) -> Self {
        Self { attacker, defender: attacker.rest_of_deck(), lead: 0 }
    }

    /// A position from the numbers of its cards, or the reason that no match can have it.
    pub fn from_numbers(attacker: &[i64], defender: &[i64], lead: i64) -> Result<Self> {
        let card = |number: &i64| {
            Hand::DECK.card(*number).with_context(|| format!("{number} is not a card from 1 to 10"))
        };
        let hand = |numbers: &[i64]| numbers.iter().map(card).collect::<Result<Hand>>();
        let position = Self { attacker: hand(attacker)?, defender: hand(defender)?, lead };
        let held: Hand = position.attacker.cards().chain(position.defender.cards()).collect();
        ensure!(held.count() == attacker.len() + defender.len(), "a card appears twice");
        ensure!(attacker.len() == defender.len(), "both hands must have the same number of cards");
        ensure!(attacker.len() >= 2, "the match is over once each hand has one card left");
        let played: i64 = held.rest_of_deck().cards().map(Card::number).sum();
        // Each played card has moved the lead up or down by its number.
        ensure!(
            (-played..=played).contains(&lead) && (played - lead) % 2 == 0,
            "the cards already played add up to {played}, so the lead cannot be {lead}"
        );
        Ok(position)
    }

    /// The next round's position, in which the defender of this one attacks.
    pub fn after(self, card: Card, rule: Rule, counter: Card) -> Self {
        let lead = self.lead + rule.points(card, counter) - rule.points(counter, card);
        Self {
            attacker: self.defender.without(counter),
            defender: self.attacker.without(card),
            lead: -lead,
        }
    }

    /// The most that the remaining rounds can move the lead by.
    pub fn swing(self) -> i64 {
        // Each round moves the lead by the sum of its two cards, in either direction, and each
        // player keeps one card to the end.
        let playable = |hand: Hand| hand.cards().skip(1).map(Card::number).sum::<i64>();
        playable(self.attacker) + playable(self.defender)
    }

    /// How the attacker's total will compare with the defender's, once no moves can change that.
    pub fn result(self) -> Option<Ordering> {
        let swing = self.swing();
        (swing == 0 || self.lead.abs() > swing).then(|| self.lead.cmp(&0))
    }
}
