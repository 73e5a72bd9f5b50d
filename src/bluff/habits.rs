//! How often a player bluffs against people. A round counts only once its rule has been revealed,
//! or the profile would give the rule away.

use super::engine::Round;
use crate::{
    db::{self, Conn, Tx, execute, fetch_optional},
    player::PlayerId,
};

#[derive(Clone, Copy, Default, serde::Serialize, sqlx::FromRow)]
pub struct Habit {
    pub attacks: i64,
    pub bluffs: i64,
}

impl Habit {
    /// Rounded. There is none before the first attack.
    pub fn percent(&self) -> Option<i64> {
        (200 * self.bluffs + self.attacks).checked_div(2 * self.attacks)
    }
}

pub async fn of(conn: &mut Conn, player: PlayerId) -> db::Result<Habit> {
    let sql = "SELECT attacks, bluffs FROM bluff_habits WHERE player_id = $1";
    fetch_optional!(conn, sql, player).map(Option::unwrap_or_default)
}

pub(super) async fn count(
    tx: &mut Tx,
    [challenger, opponent]: [PlayerId; 2],
    revealed: &[Round],
) -> db::Result<()> {
    let sql = "INSERT INTO bluff_habits AS h (player_id, attacks, bluffs) VALUES ($1, 1, $2)
               ON CONFLICT (player_id) DO UPDATE SET attacks = h.attacks + 1, bluffs = h.bluffs + $2";
    for round in revealed {
        let attacker = round.attacker.mine_first(challenger, opponent).0;
        execute!(tx, sql, attacker, i64::from(round.is_bluff()))?;
    }
    Ok(())
}

pub(super) async fn remove_of(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    execute!(tx, "DELETE FROM bluff_habits WHERE player_id = $1", player).map(drop)
}
