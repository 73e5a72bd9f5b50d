//! Blackjack's part in an export, a deletion and a restore.

use std::collections::BTreeMap;

use async_trait::async_trait;
use serde::Serialize;

use super::{
    audits,
    engine::{Table, View},
    records::{self, Record},
    rounds::{self, PastRound},
    seats,
};
use crate::{
    db::{self, Conn, Db, Tx, execute, fetch_optional},
    feature::{AccountChange, Audit, Export, Feature, Restore},
    player::PlayerId,
};

pub struct Blackjack;

#[async_trait]
impl Feature for Blackjack {
    async fn account_changed(
        &self,
        tx: &mut Tx,
        player: PlayerId,
        change: AccountChange,
    ) -> db::Result<()> {
        match change {
            AccountChange::Deleted => erase(tx, player).await,
            AccountChange::Suspended | AccountChange::Reinstated | AccountChange::PasswordReset => {
                Ok(())
            }
        }
    }

    async fn export(&self, db: &Db, player: PlayerId, export: &mut Export) -> db::Result<()> {
        let tables = export_tables(&mut db.read().await?, player).await?;
        export.sections.insert("blackjack".into(), serde_json::json!(tables));
        Ok(())
    }

    async fn restore(&self, tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
        let mut after = PlayerId(0);
        let sql =
            "SELECT player_id FROM blackjack_seats WHERE player_id > $1 ORDER BY player_id LIMIT 1";
        while let Some((player,)) = fetch_optional!(tx, sql, after)? {
            for table in Table::ALL {
                shuffle_if_seen(tx, restore, player, table).await?;
            }
            after = player;
        }
        Ok(())
    }

    async fn remove_secrets(&self, _: &mut Tx) -> db::Result<()> {
        // The restore discards every shoe.
        Ok(())
    }

    fn audits(&self) -> &'static [Audit] {
        audits::ALL
    }
}

#[derive(Serialize)]
struct TableExport {
    /// A view, so that exporting in the middle of a round shows no more than the table does.
    seat: View,
    recent_rounds: Vec<PastRound>,
    records: Vec<Record>,
}

/// An object from each table's name to what is kept about the player there.
async fn export_tables(conn: &mut Conn, player: PlayerId) -> db::Result<impl Serialize + use<>> {
    let mut tables = BTreeMap::new();
    for table in Table::ALL {
        let kept = TableExport {
            seat: seats::load(conn, player, table).await?.seat.view(),
            recent_rounds: rounds::recent(conn, player, table).await?,
            records: records::of(conn, player, table).await?,
        };
        tables.insert(table.name(), kept);
    }
    Ok(tables)
}

async fn erase(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    execute!(tx, "DELETE FROM blackjack_seats WHERE player_id = $1", player)?;
    execute!(tx, "DELETE FROM blackjack_rounds WHERE player_id = $1", player)?;
    execute!(tx, "DELETE FROM blackjack_records WHERE player_id = $1", player).map(drop)
}

/// A player who has played on since a backup knows the order of its shoe, and the dealer's card.
async fn shuffle_if_seen(
    tx: &mut Tx,
    restore: &mut Restore,
    player: PlayerId,
    table: Table,
) -> db::Result<()> {
    let mut stored = seats::load(tx, player, table).await?;
    let later = restore.ask_later(async |later| seats::load(later, player, table).await).await;
    let later_version = later.map(|later| later.version);
    let is_unseen = later_version.map_or(restore.options.exact, |later| later == stored.version);
    if stored.version == 0 || is_unseen {
        return Ok(());
    }
    stored.seat.discard_hidden_cards();
    // No page that is still open can then make a move.
    stored.version = stored.version.max(later_version.unwrap_or(0)) + 1;
    restore.count("Blackjack shoes shuffled", 1);
    seats::update(tx, player, table, &stored).await
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{blackjack::engine::Action, db::fetch_one};

    /// No request can be timed to fall between the login check and the write, so this goes direct.
    #[tokio::test]
    async fn a_move_already_on_its_way_cannot_bring_back_an_erased_seat() {
        let (db, _folder) = Db::temporary().await;
        db.transaction(db::Scope::WholeSite, erase_in_mid_round).await.unwrap();
    }

    async fn erase_in_mid_round(tx: &mut Tx) -> db::Result<()> {
        let (mina,) = fetch_one!(
            tx,
            "INSERT INTO players (name, name_key, created_at, active_at)
             VALUES ('mina', 'mina', 0, 0) RETURNING id"
        )
        .unwrap();
        let exported =
            async |tx: &mut Tx| serde_json::json!(export_tables(tx, mina).await.unwrap());
        let untouched = exported(tx).await;

        let mut stored = seats::load(tx, mina, Table::Classic).await.unwrap();
        stored.seat.act(Action::Deal, &mut rand::rng()).unwrap();
        stored.version += 1;
        assert!(seats::store(tx, mina, Table::Classic, &stored).await.unwrap());
        let dealer = &exported(tx).await["classic"]["seat"]["round"]["dealer"];
        assert_eq!((&dealer["cards"], &dealer["face_down"]), (&"".into(), &2.into()));

        execute!(tx, "UPDATE players SET status = 'DELETED', name = NULL, name_key = NULL")
            .unwrap();
        erase(tx, mina).await.unwrap();
        assert!(!seats::store(tx, mina, Table::Classic, &stored).await.unwrap());
        assert_eq!(exported(tx).await, untouched);
        Ok(())
    }
}
