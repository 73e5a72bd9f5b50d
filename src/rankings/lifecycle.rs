//! What becomes of a player's totals and their places on the boards.

use async_trait::async_trait;
use serde_json::json;

use super::{audits, ratings, seasons, totals};
use crate::{
    accounts::guests,
    db::{self, Db, Tx, execute},
    feature::{AccountChange, Audit, Export, Feature, Restore},
    player::PlayerId,
};

pub struct Rankings;

#[async_trait]
impl Feature for Rankings {
    async fn account_changed(
        &self,
        tx: &mut Tx,
        player: PlayerId,
        change: AccountChange,
    ) -> db::Result<()> {
        match change {
            AccountChange::Deleted => erase(tx, player).await,
            AccountChange::Suspended => set_ranked(tx, player, false).await,
            AccountChange::Reinstated => {
                let is_member = guests::find(tx, player).await?.is_none();
                set_ranked(tx, player, is_member).await
            }
            AccountChange::PasswordReset => Ok(()),
        }
    }

    async fn export(&self, db: &Db, player: PlayerId, export: &mut Export) -> db::Result<()> {
        let totals = totals::of(&mut db.read().await?, player).await?;
        export.add_to_account([
            ("score", json!(totals.score)),
            ("wins", json!(totals.record.wins)),
            ("losses", json!(totals.record.losses)),
            ("draws", json!(totals.record.draws)),
            ("streak", json!(totals.streak)),
            ("best_streak", json!(totals.best_streak)),
            ("highest_score", json!(totals.highest_score)),
            ("lowest_score", json!(totals.lowest_score)),
        ]);
        let rating = ratings::of(&mut db.read().await?, player).await?.map(|rating| {
            json!({
                "rating": rating.score,
                "provisional": rating.is_provisional(),
                "wins": rating.record.wins,
                "losses": rating.record.losses,
                "draws": rating.record.draws,
            })
        });
        export.add_to_account([("bluff_rating", json!(rating))]);

        let results = seasons::results_of(&mut db.read().await?, player).await?;
        export.sections.insert("seasons".into(), json!(results));
        let weeks = seasons::weeks_of(&mut db.read().await?, player).await?.into_iter().map(
            |(season, week, score)| json!({"season_id": season, "week": week.to_string(), "score": score}),
        );
        export.sections.insert("season_weeks".into(), weeks.collect());
        Ok(())
    }

    async fn restore(&self, _: &mut Tx, _: &mut Restore) -> db::Result<()> {
        Ok(())
    }

    fn audits(&self) -> &'static [Audit] {
        audits::ALL
    }
}

/// Puts the player on every board, or takes them off. Their scores stay as they are.
async fn set_ranked(tx: &mut Tx, player: PlayerId, ranked: bool) -> db::Result<()> {
    execute!(tx, "UPDATE scores SET ranked = $2 WHERE player_id = $1", player, ranked)?;
    execute!(tx, "UPDATE ratings SET ranked = $2 WHERE player_id = $1", player, ranked)?;
    execute!(tx, "UPDATE season_scores SET ranked = $2 WHERE player_id = $1", player, ranked)?;
    execute!(tx, "UPDATE season_weeks SET ranked = $2 WHERE player_id = $1", player, ranked)?;
    execute!(tx, "UPDATE weekly_scores SET ranked = $2 WHERE player_id = $1", player, ranked)
        .map(drop)
}

/// Takes the player off the boards. Their totals stay, since their opponents' games do.
async fn erase(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    set_ranked(tx, player, false).await?;
    execute!(tx, "DELETE FROM ratings WHERE player_id = $1", player)?;
    execute!(tx, "DELETE FROM rating_history WHERE player_id = $1", player)?;
    execute!(tx, "DELETE FROM score_history WHERE player_id = $1", player)?;
    execute!(tx, "DELETE FROM season_scores WHERE player_id = $1", player)?;
    execute!(tx, "DELETE FROM season_weeks WHERE player_id = $1", player)?;
    execute!(tx, "DELETE FROM weekly_scores WHERE player_id = $1", player).map(drop)
}
