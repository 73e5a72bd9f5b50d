//! Each player's recent rounds.

use serde::Serialize;

use super::engine::{Cards, Chips, Table, View};
use crate::{
    clock::Time,
    db::{self, Conn, Tx, execute, fetch_all},
    player::PlayerId,
    web::Message,
};

const KEPT: i64 = 20;

#[derive(Serialize, sqlx::FromRow)]
pub struct PastRound {
    #[sqlx(try_from = "String")]
    pub hand: Cards,
    /// No cards without a split.
    #[sqlx(try_from = "String")]
    pub split_hand: Cards,
    #[sqlx(try_from = "String")]
    pub dealer: Cards,
    /// The opening bet with all that a split, doubles and insurance added to it.
    pub staked: Chips,
    pub opening_bet: Chips,
    pub insurance: Chips,
    pub net: Chips,
    pub balance: Chips,
    pub ended_at: Time,
}

impl PastRound {
    /// The round that has just ended, as the player saw it.
    pub fn new(view: &View, staked: Chips, net: Chips, ended_at: Time) -> Option<Self> {
        let round = view.round.as_ref()?;
        let mut hands = round.hands.iter().map(|hand| hand.cards.clone());
        let (hand, split_hand) = (hands.next()?, hands.next().unwrap_or_default());
        let dealer = round.dealer.cards.clone();
        let opening_bet =
            round.hands.first().map(|hand| if hand.doubled { hand.bet / 2 } else { hand.bet })?;
        let insurance = round.insurance.map_or(0, |insurance| insurance.bet);
        let balance = view.balance;
        Some(Self {
            hand,
            split_hand,
            dealer,
            staked,
            opening_bet,
            insurance,
            net,
            balance,
            ended_at,
        })
    }

    /// The amounts that make up the stake, each with its label.
    pub fn stake_parts(&self) -> Vec<(Message, Chips)> {
        let (bet, insurance) = (self.opening_bet, self.insurance);
        let split = if self.split_hand.is_empty() { 0 } else { bet };
        let parts = [
            (Message::new("bj-bet"), bet),
            (Message::new("bj-insure"), insurance),
            (Message::new("bj-split"), split),
            (Message::new("bj-double"), self.staked - bet - insurance - split),
        ];
        parts.into_iter().filter(|(_, chips)| *chips > 0).collect()
    }
}

/// Adds a round and drops the oldest, so that play never grows the database.
pub async fn add(
    tx: &mut Tx,
    player: PlayerId,
    table: Table,
    version: i64,
    round: &PastRound,
) -> db::Result<()> {
    execute!(
        tx,
        "INSERT INTO blackjack_rounds (player_id, table_name, version, hand, split_hand, dealer,
                                       staked, opening_bet, insurance, net, balance, ended_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
        player,
        table.name(),
        version,
        round.hand.to_string(),
        round.split_hand.to_string(),
        round.dealer.to_string(),
        round.staked,
        round.opening_bet,
        round.insurance,
        round.net,
        round.balance,
        round.ended_at,
    )?;
    execute!(
        tx,
        "DELETE FROM blackjack_rounds WHERE player_id = $1 AND table_name = $2 AND version <= (
             SELECT version FROM blackjack_rounds WHERE player_id = $1 AND table_name = $2
             ORDER BY version DESC LIMIT 1 OFFSET $3)",
        player,
        table.name(),
        KEPT,
    )
    .map(drop)
}

/// The newest comes first.
pub async fn recent(conn: &mut Conn, player: PlayerId, table: Table) -> db::Result<Vec<PastRound>> {
    fetch_all!(
        conn,
        "SELECT hand, split_hand, dealer, staked, opening_bet, insurance, net, balance, ended_at
         FROM blackjack_rounds WHERE player_id = $1 AND table_name = $2 ORDER BY version DESC",
        player,
        table.name(),
    )
}
