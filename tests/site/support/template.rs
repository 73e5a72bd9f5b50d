//! One migrated database for each run, of which most tests get a copy.

use std::{fs, sync::Arc};

use tokio::sync::OnceCell;

use super::{
    Database, Site,
    database::{on_server, postgres_server},
};

const POSTGRES_TEMPLATE: &str = "cardduel_test_template";

impl Site {
    /// Like [`Self::prepare`], with a database that has its schema already.
    pub async fn prepare_migrated(settings: &[(&str, &str)]) -> Self {
        if postgres_server().is_some() {
            let db = Database::postgres_from(postgres_template().await).await;
            return Self::on(db.map(Arc::new), settings);
        }
        let site = Self::on(None, settings);
        fs::create_dir(site.path("data")).unwrap();
        fs::write(site.path("data/cardduel.db"), sqlite_template().await).unwrap();
        site
    }
}

async fn sqlite_template() -> &'static [u8] {
    static FILE: OnceCell<Vec<u8>> = OnceCell::const_new();
    FILE.get_or_init(async || {
        let site = Site::on(None, &[]);
        site.manage(&["migrate"]);
        site.db.execute("PRAGMA wal_checkpoint(TRUNCATE)").await;
        fs::read(site.path("data/cardduel.db")).unwrap()
    })
    .await
}

/// It stays on the server until the next run replaces it.
async fn postgres_template() -> &'static str {
    static MADE: OnceCell<()> = OnceCell::const_new();
    MADE.get_or_init(async || {
        let server = Database::at(postgres_server().unwrap());
        server.execute(format!("DROP DATABASE IF EXISTS {POSTGRES_TEMPLATE}")).await;
        server.execute(format!("CREATE DATABASE {POSTGRES_TEMPLATE}")).await;
        let template = Database::at(on_server(&server.url, POSTGRES_TEMPLATE));
        Site::on(Some(Arc::new(template)), &[]).manage(&["migrate"]);
    })
    .await;
    POSTGRES_TEMPLATE
}
