//! What a player may see. No field here holds the shoe or a face-down card, so neither a page,
//! an export nor the coach can leak one.

use serde::Serialize;

use super::{
    action::Action,
    bet::BetRange,
    card::Cards,
    chips::Chips,
    decision::{Decision, Phase, Situation},
    hand::{Hand, Outcome, Status},
    round::Round,
    rules::{Rules, Table},
    total::Total,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct View {
    pub table: Table,
    /// Without the chips staked on an unfinished round.
    pub balance: Chips,
    /// The highest balance after any round, over all runs.
    pub peak: Chips,
    /// Rounds finished in this run, passes included.
    pub rounds: i64,
    /// The balance can grow no further.
    pub at_cap: bool,
    pub game_over: bool,
    /// Present when a bet is due.
    pub bet_range: Option<BetRange>,
    /// Everything else that is legal now.
    pub actions: Vec<Action>,
    /// The round in play or just finished.
    pub round: Option<RoundView>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RoundView {
    pub phase: Phase,
    pub dealer: DealerView,
    /// Two after a split.
    pub hands: Vec<HandView>,
    pub insurance: Option<InsuranceView>,
    /// Present once the round is over.
    pub net: Option<Chips>,
    #[serde(skip)]
    pub(super) situation: Option<Situation>,
    #[serde(skip)]
    pub(super) decisions: Vec<Decision>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DealerView {
    /// The cards that lie face up.
    pub cards: Cards,
    /// How many more lie face down.
    pub face_down: usize,
    /// The total of the face-up cards, if there are any.
    pub total: Option<Total>,
    pub blackjack: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct HandView {
    pub cards: Cards,
    pub total: Total,
    /// Includes a double.
    pub bet: Chips,
    pub doubled: bool,
    /// The decision at hand is about this hand.
    pub active: bool,
    /// A bust or a surrender is known at once, the rest when the round is over.
    pub outcome: Option<Outcome>,
    /// Present with the outcome.
    pub net: Option<Chips>,
}

/// Insurance is decided by the peek, as soon as it is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct InsuranceView {
    pub bet: Chips,
    pub net: Chips,
}

impl RoundView {
    pub(super) fn new(round: &Round, balance: Chips, rules: &Rules) -> Self {
        let active = round.active_hand().map(|(index, _)| index);
        let hand_view = |(index, hand): (usize, &Hand)| {
            let outcome = round.outcome(hand, rules);
            HandView {
                cards: hand.cards.clone(),
                total: hand.cards.total(),
                bet: hand.bet,
                doubled: hand.status == Status::Doubled,
                active: active == Some(index),
                outcome,
                net: outcome.map(|outcome| outcome.net(hand.bet)),
            }
        };
        Self {
            phase: round.phase,
            dealer: DealerView::new(round, rules),
            hands: round.hands.iter().enumerate().map(hand_view).collect(),
            insurance: (round.insurance > 0)
                .then(|| InsuranceView { bet: round.insurance, net: round.insurance_net(rules) }),
            net: round.net(rules),
            situation: round.situation(balance),
            decisions: round.decisions.clone(),
        }
    }
}

impl DealerView {
    fn new(round: &Round, rules: &Rules) -> Self {
        let face_up = if round.is_over() { round.dealer.len() } else { rules.up_card.into() };
        let cards = Cards(round.dealer.iter().copied().take(face_up).collect());
        Self {
            face_down: round.dealer.len() - cards.len(),
            total: (!cards.is_empty()).then(|| cards.total()),
            blackjack: round.is_over() && round.dealer_has_blackjack(rules),
            cards,
        }
    }
}
