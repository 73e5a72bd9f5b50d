//! What becomes of a player's blocks, presence and classes.

use async_trait::async_trait;
use serde_json::json;

use super::{blocks, classes, presence, restore::adjust_classes, roster};
use crate::{
    accounts::pupils,
    db::{self, Db, Tx},
    feature::{AccountChange, Audit, Export, Feature, Restore},
    player::PlayerId,
};

pub struct People;

#[async_trait]
impl Feature for People {
    async fn account_changed(
        &self,
        tx: &mut Tx,
        player: PlayerId,
        change: AccountChange,
    ) -> db::Result<()> {
        if let AccountChange::Deleted = change {
            blocks::remove_all_of(tx, player).await?;
            presence::remove(tx, player).await?;
            roster::remove(tx, player).await?;
            classes::remove_from_all(tx, player).await?;
        }
        Ok(())
    }

    async fn export(&self, db: &Db, player: PlayerId, export: &mut Export) -> db::Result<()> {
        let mut conn = db.read().await?;
        let blocked: Vec<_> =
            blocks::list(&mut conn, player).await?.iter().map(|other| other.id).collect();
        let presence = presence::of(&mut conn, player).await?;
        export.add_to_account([
            ("blocked", json!(blocked)),
            ("last_seen_at", json!(presence.seen_at)),
            ("presence_hidden", json!(presence.hidden)),
        ]);
        let mut joined = classes::joined_by(&mut conn, player).await?;
        joined.extend(pupils::class_of(&mut conn, player).await?.map(|class| (class, false)));
        let mut listed = Vec::new();
        for (id, is_teacher) in joined {
            let name = classes::find(&mut conn, id).await?.map(|class| class.name);
            listed.push(json!({"id": id, "name": name, "is_teacher": is_teacher}));
        }
        export.sections.insert("classes".into(), listed.into());
        if let Some((number, real_name)) = roster::export(&mut conn, player).await? {
            export
                .add_to_account([("pupil_number", json!(number)), ("real_name", json!(real_name))]);
        }
        Ok(())
    }

    async fn restore(&self, tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
        if !restore.options.exact {
            adjust_classes(tx, restore).await?;
            blocks::carry_over(tx, restore).await?;
            for player in restore.ask_later(presence::hidden_players).await.unwrap_or_default() {
                presence::set_hidden(tx, player, true).await?;
            }
        }
        Ok(())
    }

    async fn remove_secrets(&self, _: &mut Tx) -> db::Result<()> {
        // The restore ends the slips and the links of classes.
        Ok(())
    }

    fn audits(&self) -> &'static [Audit] {
        &[Audit {
            fault: "deleted players whose last visit is still stored",
            count: "SELECT count(*) FROM presence JOIN players p ON p.id = player_id
                    WHERE p.status = 'DELETED'",
        }, Audit {
            fault: "real names without a pupil, or pupils without one",
            count: "SELECT count(*) FROM players p LEFT JOIN roster r ON r.player_id = p.id
                    WHERE (p.class_id IS NULL) <> (r.player_id IS NULL)",
        }, Audit {
            fault: "pupils who have no class, a right, or a way in besides their slip",
            count: "SELECT count(*) FROM players p WHERE p.class_id IS NOT NULL AND (
                        p.is_admin OR p.is_host OR p.password_hash IS NOT NULL OR p.status = 'DELETED'
                        OR p.id IN (SELECT player_id FROM identities)
                        OR p.class_id NOT IN (SELECT id FROM classes WHERE status <> 'ERASED'))",
        }, Audit {
            fault: "teachers or members of a class who are pupils, guests or deleted",
            count: "SELECT count(*) FROM class_members m JOIN players p ON p.id = m.player_id
                    WHERE p.class_id IS NOT NULL OR p.guest_until IS NOT NULL OR p.status = 'DELETED'",
        }]
    }
}
