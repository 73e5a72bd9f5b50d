//! What a player may see of a bluff match.
//!
//! The seed and the rule of the round in play are only in the [`Receipt`] of a finished match, so
//! no template, poll or export can leak them. Not even the attacker gets the rule back.

use super::{
    engine::{Level, Table},
    store::{Bluff, Deal},
};
use crate::{
    cards::{Card, Rule},
    clock::SiteTime,
    matches::{MatchView, Status},
    player::PlayerId,
};

pub struct BluffView {
    pub match_: MatchView,
    pub version: i64,
    /// A challenge has none until it is accepted.
    pub deal: Option<DealView>,
}

/// It is the same for both players, and could be shown to anyone.
pub struct DealView {
    pub table: Table,
    pub bot: Option<Level>,
    /// The hashes, in hexadecimal, that keep the server from changing the deal or a rule.
    pub fingerprint: String,
    pub seals: Vec<String>,
    pub receipt: Option<Receipt>,
}

pub struct Receipt {
    pub seed: String,
    /// What each seal stands for. After a forfeit, the last attack may have had no counter.
    pub attacks: Vec<(Card, Rule)>,
}

impl BluffView {
    pub fn new(bluff: &Bluff, player: PlayerId, now: SiteTime) -> Self {
        let match_ = MatchView::new(&bluff.match_, player, now);
        let deal = bluff.deal.as_ref().map(|deal| DealView::new(deal, match_.status));
        Self { match_, version: bluff.version(now), deal }
    }
}

impl DealView {
    pub fn new(deal: &Deal, status: Status) -> Self {
        let receipt = (status == Status::Finished).then(|| Receipt {
            seed: hex::encode(deal.seed.bytes()),
            attacks: deal.attacks().map(|(card, rule, _)| (card, rule)).collect(),
        });
        Self {
            table: deal.table().clone(),
            bot: deal.bot,
            fingerprint: hex::encode(deal.seed.fingerprint()),
            seals: deal.seals.iter().map(hex::encode).collect(),
            receipt,
        }
    }
}
