//! What becomes of the account itself in a suspension, a deletion, an export or a restore.

use async_trait::async_trait;
use serde_json::json;

use super::{
    access, admin_log, guests, invitations, logins::sent_forms, queries, restore,
    social::identities,
};
use crate::{
    db::{self, Db, Tx},
    feature::{AccountChange, Audit, Export, Feature, Restore},
    player::{AccountStatus, PlayerId},
    site_settings,
};

pub struct Accounts;

#[async_trait]
impl Feature for Accounts {
    async fn account_changed(
        &self,
        tx: &mut Tx,
        player: PlayerId,
        change: AccountChange,
    ) -> db::Result<()> {
        // After a reset, they may have been made by whoever had taken the account over.
        if !matches!(change, AccountChange::Reinstated) {
            access::end_links_made_by(tx, player).await?;
        }
        match change {
            AccountChange::Suspended => {
                queries::set_status(tx, player, AccountStatus::Suspended).await?;
                access::revoke_access(tx, player).await
            }
            AccountChange::Reinstated => {
                queries::set_status(tx, player, AccountStatus::Active).await
            }
            AccountChange::PasswordReset => access::revoke_access(tx, player).await,
            AccountChange::Deleted => {
                identities::remove_all_of(tx, player).await?;
                admin_log::erase_names_of(tx, player).await?;
                queries::erase(tx, player).await?;
                access::revoke_access(tx, player).await
            }
        }
    }

    async fn export(&self, db: &Db, player: PlayerId, export: &mut Export) -> db::Result<()> {
        let mut conn = db.read().await?;
        let member = queries::member(&mut conn, player).await?.ok_or(sqlx::Error::RowNotFound)?;
        let guest = guests::find(&mut conn, player).await?;
        export.add_to_account([
            ("id", json!(player)),
            ("name", json!(member.name)),
            ("avatar", json!(member.participant().avatar())),
            ("name_locked", json!(member.name_locked)),
            ("is_host", json!(member.is_host)),
            ("joined_at", json!(member.created_at)),
            ("guest_until", json!(guest.map(|guest| db.clock().time_of(guest.until)))),
            ("has_password", json!(queries::password_hash(&mut conn, player).await?.is_some())),
            ("identities", json!(identities::of(&mut conn, player).await?)),
            ("admin_log", json!(admin_log::about(&mut conn, player).await?)),
        ]);
        Ok(())
    }

    async fn restore(&self, tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
        restore::adjust(tx, restore).await
    }

    async fn remove_secrets(&self, tx: &mut Tx) -> db::Result<()> {
        // The restore ends the logins and the other links.
        invitations::remove_all(tx).await?;
        sent_forms::remove_all(tx).await?;
        site_settings::replace_browser_secret(tx).await
    }

    fn audits(&self) -> &'static [Audit] {
        &[Audit {
            fault: "log lines that name a deleted player",
            count: "SELECT count(*) FROM admin_actions l JOIN players p ON p.id = l.player_id
                    WHERE p.status = 'DELETED' AND (l.old_name IS NOT NULL OR l.new_name IS NOT NULL)",
        }, Audit {
            fault: "avatars that do not exist, or that a deleted player still has",
            count: "SELECT count(*) FROM players WHERE avatar IS NOT NULL AND (status = 'DELETED' OR avatar NOT IN (
                        'tiger', 'rabbit', 'frog', 'magpie', 'dokkaebi', 'octopus', 'chick', 'whale',
                        'pig', 'owl', 'cat', 'mandu', 'cactus', 'butterfly', 'gimbap'))",
        }, Audit {
            fault: "reset links whose maker is no longer an admin",
            count: "SELECT count(*) FROM password_resets r JOIN players p ON p.id = r.made_by
                    WHERE NOT p.is_admin OR p.status <> 'ACTIVE'",
        }, Audit {
            fault: "hosts who are guests or have been deleted",
            count: "SELECT count(*) FROM players WHERE is_host AND (guest_until IS NOT NULL OR status = 'DELETED')",
        }, Audit {
            fault: "set-up links on a site that has an admin",
            count: "SELECT count(*) FROM setup_links WHERE EXISTS (SELECT 1 FROM players WHERE is_admin)",
        }]
    }
}
