//! The connections to whichever database the site uses.

use super::{Conn, Result, postgres, sqlite};

#[derive(Clone)]
pub enum Backend {
    Sqlite(sqlite::Pools),
    Postgres(postgres::Pools),
}

impl Backend {
    pub async fn reader(&self) -> Result<Conn> {
        match self {
            Self::Sqlite(pools) => pools.reader().await.map(Conn::Sqlite),
            Self::Postgres(pools) => pools.reader().await.map(Conn::Postgres),
        }
    }

    pub async fn writer(&self) -> Result<Conn> {
        match self {
            Self::Sqlite(pools) => pools.writer().await.map(Conn::Sqlite),
            Self::Postgres(pools) => pools.writer().await.map(Conn::Postgres),
        }
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite(pools) => pools.close().await,
            Self::Postgres(pools) => pools.close().await,
        }
    }
}
