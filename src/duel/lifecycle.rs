//! What becomes of hands and duels in a deletion, an export or a restore, and their audit.

use async_trait::async_trait;

use super::{export, hands};
use crate::{
    db::{self, Conn, Db, Tx, fetch_all, fetch_optional},
    feature::{AccountChange, Audit, Export, Feature, Restore},
    matches::{self, Ending, MatchId, Status},
    player::PlayerId,
};

pub struct Duels;

#[async_trait]
impl Feature for Duels {
    async fn account_changed(
        &self,
        tx: &mut Tx,
        player: PlayerId,
        change: AccountChange,
    ) -> db::Result<()> {
        // `matches` ends the waiting duels, and removes those against the bot.
        match change {
            AccountChange::Deleted => hands::remove_of(tx, player).await,
            AccountChange::Suspended | AccountChange::Reinstated | AccountChange::PasswordReset => {
                Ok(())
            }
        }
    }

    async fn export(&self, db: &Db, player: PlayerId, export: &mut Export) -> db::Result<()> {
        export.long_lists.push(("games", export::batches(db.clone(), player)));
        Ok(())
    }

    async fn restore(&self, tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
        hands::discard_revealed(tx, restore).await?;
        let mut to_cancel = Vec::new();
        for (id, fingerprint) in waiting(tx).await? {
            let later = restore.ask_later(async |later| status(later, &fingerprint).await).await;
            let may_go_on = match later.flatten() {
                _ if restore.options.cancel_waiting => false,
                Some(Status::Finished) => false,
                _ if restore.options.exact => true,
                // Any ending counts, since an earlier restore has turned finished duels into cancelled ones.
                later => later.is_some_and(Status::is_open),
            };
            to_cancel.extend((!may_go_on).then_some((id, Ending::Voided)));
        }
        restore.count("Duels called off", matches::end(tx, None, &to_cancel).await?);
        Ok(())
    }

    fn audits(&self) -> &'static [Audit] {
        &[Audit {
            fault: "duels whose result does not follow from their cards",
            count: "SELECT count(*) FROM (
                        SELECT m.status, m.winner, m.challenger_points, m.opponent_points,
                               d.attacker_card, d.defender_card,
                               CASE WHEN d.defender_card IS NULL OR d.defender_card = d.attacker_card THEN 0
                                    WHEN (d.attacker_card > d.defender_card) = (d.rule = 'HIGH') THEN 1
                                    ELSE -1 END AS attacker_sign
                        FROM matches m LEFT JOIN duels d ON d.match_id = m.id
                        WHERE m.kind = 'DUEL' AND (m.tournament_id IS NULL OR m.summary LIKE '[%')) AS judged
                    WHERE attacker_card IS NULL OR (status = 'FINISHED') <> (defender_card IS NOT NULL)
                       OR challenger_points <> attacker_sign * attacker_card
                       OR opponent_points <> -attacker_sign * coalesce(defender_card, 0)
                       OR attacker_sign <> CASE winner WHEN 'CHALLENGER' THEN 1 WHEN 'OPPONENT' THEN -1 ELSE 0 END",
        }]
    }
}

async fn waiting(conn: &mut Conn) -> db::Result<Vec<(MatchId, Vec<u8>)>> {
    let sql = "SELECT m.id, d.fingerprint FROM matches m JOIN duels d ON d.match_id = m.id
               WHERE m.status IN ('WAITING', 'PLAYING') ORDER BY m.id";
    fetch_all!(conn, sql)
}

async fn status(conn: &mut Conn, fingerprint: &[u8]) -> db::Result<Option<Status>> {
    let sql =
        "SELECT m.status FROM duels d JOIN matches m ON m.id = d.match_id WHERE d.fingerprint = $1";
    Ok(fetch_optional!(conn, sql, fingerprint)?.map(|(status,)| status))
}
