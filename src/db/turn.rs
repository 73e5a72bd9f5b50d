//! A transaction's turn at SQLite's one writer connection.

use deadpool::unmanaged::Object;
use sqlx::SqliteConnection;

use super::Result;

/// Unless it commits, it rolls back before the next turn can begin.
pub struct Turn(Option<Object<SqliteConnection>>);

impl Turn {
    pub async fn begin(conn: Object<SqliteConnection>) -> Result<Self> {
        // The guard comes first, so that a caller who leaves during `BEGIN` rolls back too.
        let mut turn = Self(Some(conn));
        sqlx::query("BEGIN IMMEDIATE").execute(turn.conn()).await?;
        Ok(turn)
    }

    pub async fn commit(mut self) -> Result<()> {
        sqlx::query("COMMIT").execute(self.conn()).await?;
        self.0 = None;
        Ok(())
    }

    #[expect(clippy::expect_used, reason = "only `commit` and `drop` take it, and both end `self`")]
    pub fn conn(&mut self) -> &mut SqliteConnection {
        self.0.as_mut().expect("a connection")
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        if let (Some(mut conn), Ok(runtime)) =
            (self.0.take(), tokio::runtime::Handle::try_current())
        {
            // This fails if SQLite has already rolled back, as it does on a full disk.
            runtime.spawn(async move { sqlx::query("ROLLBACK").execute(&mut *conn).await });
        }
    }
}
