//! What a bluff match tells `matches`: who won, a line for lists, and what an accepted link does.

use async_trait::async_trait;

use super::{Bluffs, engine::Table, play};
use crate::{
    db::{self, Conn, Tx, fetch_one},
    matches::{Game, Match, MatchId, Outcome, Seat},
    seed::Seed,
    web::{App, Message},
};

/// The summary is the challenger's total and the opponent's, such as `[12,-12]`. They move no score.
pub fn outcome(table: &Table) -> Outcome {
    let totals = [Seat::Challenger, Seat::Opponent].map(|seat| table.total(seat));
    Outcome {
        winner: table.leader(),
        points: [0, 0],
        summary: serde_json::json!(totals).to_string(),
    }
}

#[async_trait]
impl Game for Bluffs {
    fn describe(&self, summary: &str, seat: Seat) -> Option<Message> {
        let totals: [i64; 2] = serde_json::from_str(summary).ok()?;
        let [challengers, opponents] = totals.map(|total| total.to_string().replace('-', "−"));
        let (mine, theirs) = seat.mine_first(challengers, opponents);
        Some(Message::new("bluff-summary").with("mine", mine).with("theirs", theirs))
    }

    async fn fingerprint(&self, conn: &mut Conn, id: MatchId) -> db::Result<[u8; 32]> {
        let (seed,): (Seed,) = fetch_one!(conn, "SELECT seed FROM bluffs WHERE match_id = $1", id)?;
        Ok(seed.fingerprint())
    }

    async fn link_accepted(&self, app: &App, tx: &mut Tx, match_: &Match) -> db::Result<()> {
        play::deal(app, tx, match_).await
    }
}
