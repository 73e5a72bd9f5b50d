//! What the admin's first page says of whether players can come, and whether the data is safe.

use crate::{
    accounts::admin_log::{self, Action},
    clock::{DAY, Time},
    config::Provider,
    db::{self, BackupFolder, Conn},
    site_settings,
    web::{App, Layout, QrCode, Result},
};

/// An older download is worth replacing.
const FRESH_DOWNLOAD: i64 = 30 * DAY;

pub struct Checklist {
    /// Where players find the site now.
    pub address: String,
    pub qr: QrCode,
    pub is_on_lan: bool,
    /// On the machine's other networks.
    pub other_addresses: Vec<String>,
    pub phones: Phones,
    pub makes_backups: bool,
    pub last_backup: Option<Time>,
    pub last_download: Option<Time>,
    pub has_fresh_download: bool,
    pub providers: Vec<Provider>,
}

pub enum Phones {
    NeverCame,
    /// The last one came by another address, as happens when the laptop changes networks.
    CameElsewhere(Time),
    Came(Time),
}

impl Checklist {
    pub async fn read(app: &App, conn: &mut Conn, layout: &Layout) -> Result<Self> {
        let (config, address) = (&app.config, layout.absolute(""));
        let mut other_addresses = config.lan_origins();
        other_addresses.retain(|other| *other != address);
        let last_download = admin_log::last_time(conn, Action::DownloadSite).await?;
        Ok(Self {
            qr: QrCode::new(&address)?,
            is_on_lan: config.is_on_lan,
            phones: phones(conn, &address, &other_addresses).await?,
            makes_backups: config.backups_kept > 0,
            last_backup: BackupFolder::of(&config.database).last_daily(),
            last_download,
            has_fresh_download: last_download > Some(app.clock.now().plus(-FRESH_DOWNLOAD)),
            providers: config.social.keys.iter().map(|keys| keys.provider).collect(),
            address,
            other_addresses,
        })
    }

    /// Browsers allow alerts only over HTTPS.
    pub fn has_alerts(&self) -> bool {
        self.address.starts_with("https:")
    }
}

/// The stored origin is whatever a visitor has sent, so it is compared and never shown.
async fn phones(conn: &mut Conn, address: &str, others: &[String]) -> db::Result<Phones> {
    Ok(match site_settings::last_phone_visit(conn).await? {
        None => Phones::NeverCame,
        Some((time, origin)) if origin == address || others.contains(&origin) => Phones::Came(time),
        Some((time, _)) => Phones::CameElsewhere(time),
    })
}
