//! What becomes of a player's devices and preferences.

use async_trait::async_trait;
use serde_json::{Value, json};

use super::{
    devices::{self, Device, DeviceId},
    endpoint::Endpoint,
    preferences, progress,
};
use crate::{
    db::{self, Conn, Db, Tx},
    feature::{AccountChange, Audit, Export, Feature, Restore},
    player::PlayerId,
};

pub struct Push;

#[async_trait]
impl Feature for Push {
    async fn account_changed(
        &self,
        tx: &mut Tx,
        player: PlayerId,
        change: AccountChange,
    ) -> db::Result<()> {
        // Devices need nothing here, since the database removes each one with its login.
        match change {
            AccountChange::Deleted => preferences::remove(tx, player).await,
            AccountChange::Suspended | AccountChange::Reinstated | AccountChange::PasswordReset => {
                Ok(())
            }
        }
    }

    async fn export(&self, db: &Db, player: PlayerId, export: &mut Export) -> db::Result<()> {
        let mut conn = db.read().await?;
        let devices: Vec<_> = devices::of(&mut conn, player).await?.iter().map(exported).collect();
        let preferences = preferences::of(&mut conn, player).await?;
        let alerts = json!({ "preferences": preferences, "devices": devices });
        export.sections.insert("alerts".into(), alerts);
        Ok(())
    }

    /// A device that was turned off since the backup may be in other hands by now, so only those
    /// stay that the replaced database still has. None is alerted again of the backup's events.
    async fn restore(&self, tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
        let mut after = DeviceId(0);
        while let Some(device) = devices::next_after(tx, after).await? {
            after = device.id;
            let later = async |conn: &mut Conn| devices::of_login(conn, &device.login_hash).await;
            let current = restore.ask_later(later).await.flatten();
            if restore.options.exact
                || current.is_some_and(|current| current.endpoint == device.endpoint)
            {
                progress::skip_stored_events(tx, &device).await?;
            } else {
                devices::remove(tx, &device).await?;
            }
        }
        Ok(())
    }

    async fn remove_secrets(&self, tx: &mut Tx) -> db::Result<()> {
        // The restore removes the devices.
        super::vapid::remove_key(tx).await
    }

    fn audits(&self) -> &'static [Audit] {
        &[
            Audit {
                fault: "devices that get alerts without a login of their player",
                count: "SELECT count(*) FROM push_devices d WHERE NOT EXISTS (
                            SELECT 1 FROM logins l WHERE l.id_hash = d.login_hash AND l.player_id = d.player_id)",
            },
            Audit {
                fault: "devices that are ahead of their player's events",
                count: "SELECT count(*) FROM push_devices d WHERE d.last_event > (
                            SELECT coalesce(max(number), 0) FROM events WHERE topic = 'player:' || d.player_id)",
            },
            Audit {
                fault: "alert settings of deleted players",
                count: "SELECT count(*) FROM push_preferences s JOIN players p ON p.id = s.player_id
                        WHERE p.status = 'DELETED'",
            },
        ]
    }
}

/// The subscription's address and keys are credentials, so they stay out of a file that may be
/// passed on.
fn exported(device: &Device) -> Value {
    json!({
        "name": device.name,
        "push_service": Endpoint::parse(&device.endpoint).as_ref().map(Endpoint::host),
        "site": device.site_origin,
        "language": device.language.code(),
        "added_at": device.created_at,
        "last_alert_at": device.alerted_at,
    })
}
