//! The stored side of the links that make the first admin. They work for a day, while there is none.

use crate::{
    accounts::queries::any_admin,
    clock::{DAY, Time},
    db::{self, Conn, Db, Scope, Tx, execute, fetch_one},
    token::Token,
};

/// Each node prints a link of its own, so a new link must leave the latest ones working.
const KEPT: i64 = 20;

/// A new token, unless the site has an admin.
pub async fn issue(db: &Db) -> db::Result<Option<Token>> {
    // A site that is set up starts without a write.
    if any_admin(&mut db.read().await?).await? {
        return Ok(None);
    }
    let work = async |tx: &mut Tx| {
        if any_admin(tx).await? {
            return Ok(None);
        }
        let (token, expires_at) = (Token::random(), tx.now().plus(DAY));
        execute!(
            tx,
            "INSERT INTO setup_links (token_hash, expires_at) VALUES ($1, $2)",
            token.hash(),
            expires_at
        )?;
        let sql = "DELETE FROM setup_links WHERE id <= (SELECT max(id) FROM setup_links) - $1";
        execute!(tx, sql, KEPT)?;
        Ok(Some(token))
    };
    db.transaction(Scope::WholeSite, work).await
}

pub async fn exists(conn: &mut Conn, token: &str, now: Time) -> db::Result<bool> {
    let sql = "SELECT EXISTS (SELECT 1 FROM setup_links WHERE token_hash = $1 AND expires_at > $2)";
    fetch_one!(conn, sql, Token::parse(token).map(|token| token.hash()), now).map(|(found,)| found)
}

pub async fn remove_all(tx: &mut Tx) -> db::Result<()> {
    execute!(tx, "DELETE FROM setup_links").map(drop)
}
