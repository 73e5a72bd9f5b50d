//! Storing the [site time](crate::clock::SiteTime), on which all nodes agree through this one row.

use super::{Db, Result, Scope, Tx, fetch_one, write_returning_one};

impl Db {
    pub(super) async fn load_site_time(&self) -> Result<()> {
        let sql = "SELECT milliseconds FROM site_time WHERE id = 1";
        let (stored,) = fetch_one!(&mut self.read().await?, sql)?;
        self.clock.start_site_time(stored);
        Ok(())
    }

    /// The site time keeps running only for as long as this keeps succeeding.
    pub async fn store_site_time(&self) -> Result<()> {
        let sql = "UPDATE site_time SET milliseconds = CASE WHEN milliseconds < $1 THEN $1 ELSE milliseconds END
                   WHERE id = 1 RETURNING milliseconds";
        let work =
            async |tx: &mut Tx| write_returning_one!(tx, sql, self.clock.site_milliseconds());
        let (stored,) = self.transaction(Scope::NO_PLAYER, work).await?;
        self.clock.confirm_site_time(stored);
        Ok(())
    }
}
