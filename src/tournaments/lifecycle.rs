//! What becomes of tournaments in a suspension, a deletion, an export or a restore.

use async_trait::async_trait;
use serde_json::json;

use super::{
    audits, awards, counting, cup, entries,
    guesses::{self, MyGuesses},
    moments, rehearsal, restore, seat_links, store,
};
use crate::{
    clock::SiteTime,
    db::{self, Db, Tx, execute},
    feature::{AccountChange, Audit, Export, Feature, Restore},
    player::PlayerId,
};

pub struct Tournaments;

#[async_trait]
impl Feature for Tournaments {
    async fn account_changed(
        &self,
        tx: &mut Tx,
        player: PlayerId,
        change: AccountChange,
    ) -> db::Result<()> {
        seat_links::remove_of(tx, player).await?;
        // `matches` ends the player's game, and the next step counts it.
        if let AccountChange::Reinstated | AccountChange::PasswordReset = change {
            return Ok(());
        }
        for mut tournament in store::joined_by(tx, player).await? {
            if !tournament.is_over() {
                counting::take_off_standings(tx, &tournament, player).await?;
                store::save_change(tx, &mut tournament).await?;
            }
        }
        if let AccountChange::Deleted = change {
            keep_nickname_of_expired_guest(tx, player).await?;
            guesses::remove_all_of(tx, player).await?;
            moments::remove_all_of(tx, player).await?;
        }
        Ok(())
    }

    async fn export(&self, db: &Db, player: PlayerId, export: &mut Export) -> db::Result<()> {
        let (mut conn, mut joined) = (db.read().await?, Vec::new());
        for tournament in store::joined_by(&mut conn, player).await? {
            let Some(entry) = entries::find(&mut conn, tournament.id, player).await? else {
                continue;
            };
            let awards = awards::all(&mut conn, tournament.id).await?;
            let mine = awards.iter().filter(|awarded| awarded.player_id == player);
            let awards: Vec<_> = mine.map(|awarded| awarded.award).collect();
            let guesses = MyGuesses::load(&mut conn, tournament.id, player).await?;
            let moments = moments::of_player(&mut conn, tournament.id, player).await?;
            joined.push(json!({
                "id": tournament.id,
                "name": tournament.name,
                "status": tournament.phase,
                "rank": entry.rank,
                "place": entry.place,
                "points": entry.tally.points,
                "wins": entry.tally.wins,
                "losses": entry.tally.losses,
                "nickname": entry.name.filter(|_| entry.has_nickname),
                "voided": tournament.voided,
                "games": entry.tally.games,
                "team": entry.team,
                "guesses": guesses,
                "moments": moments,
                "awards": awards,
            }));
        }
        export.sections.insert("tournaments".into(), joined.into());
        export
            .sections
            .insert("cup".into(), json!(cup::results_of(&mut conn, player, false).await?));
        Ok(())
    }

    async fn restore(&self, tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
        seat_links::remove_all(tx).await?;
        rehearsal::remove_due(tx, SiteTime(i64::MAX)).await?;
        for tournament in store::open(tx).await? {
            restore::adjust(tx, restore, tournament).await?;
        }
        if restore.options.exact { Ok(()) } else { restore::keep_nicknames(tx, restore).await }
    }

    async fn remove_secrets(&self, _: &mut Tx) -> db::Result<()> {
        // The restore ends the seat links, and an admin can see each code anyway.
        Ok(())
    }

    fn audits(&self) -> &'static [Audit] {
        audits::ALL
    }
}

/// Someone who deletes their account by choice leaves no name behind.
async fn keep_nickname_of_expired_guest(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    let now = tx.site_now();
    let sql = "UPDATE tournament_entries
               SET nickname = coalesce(nickname, (SELECT name FROM players WHERE id = $1 AND guest_until <= $2))
               WHERE player_id = $1 AND rank IS NOT NULL";
    execute!(tx, sql, player, now).map(drop)
}
