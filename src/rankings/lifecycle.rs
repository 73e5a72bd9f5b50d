//! What becomes of a player's totals, ratings and history.

use async_trait::async_trait;
use serde_json::json;

use super::{audits, seasons, totals};
use crate::{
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
        // The totals stay, since the games of the player's opponents do.
        if let AccountChange::Deleted = change {
            execute!(tx, "DELETE FROM ratings WHERE player_id = $1", player)?;
            execute!(tx, "DELETE FROM season_ratings WHERE player_id = $1", player)?;
            execute!(tx, "DELETE FROM rating_history WHERE player_id = $1", player)?;
            execute!(tx, "DELETE FROM score_history WHERE player_id = $1", player)?;
        }
        Ok(())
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

    async fn remove_secrets(&self, _: &mut Tx) -> db::Result<()> {
        Ok(())
    }

    fn audits(&self) -> &'static [Audit] {
        audits::ALL
    }
}
