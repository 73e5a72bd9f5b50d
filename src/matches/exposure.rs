//! Calling off the open matches of a backup whose cards have been seen, or may have been.

use super::{
    ending,
    game::Kind,
    outcome::Ending,
    types::{MatchId, Status},
};
use crate::{
    db::{self, Conn, Tx, execute, fetch_all, fetch_optional},
    feature::Restore,
    token::Token,
};

/// What a database says of a match.
#[derive(PartialEq, sqlx::FromRow)]
struct State {
    /// It tells apart two matches to which an earlier release gave one id.
    created_at: i64,
    status: Status,
    exposed: bool,
    /// It is live outside a tournament, which decides on its own games.
    is_live: bool,
    #[sqlx(skip)]
    secrets_revealed: i64,
}

pub async fn call_off_unsafe_matches(tx: &mut Tx, restore: &mut Restore) -> db::Result<()> {
    let sql = "SELECT id, kind FROM matches WHERE status IN ('WAITING', 'PLAYING') ORDER BY id";
    let open: Vec<(MatchId, Kind)> = fetch_all!(tx, sql)?;
    for (id, kind) in open {
        let Some(before) = read(tx, kind, id).await? else { continue };
        let later = restore.ask_later(async |later| read(later, kind, id).await).await.flatten();
        let is_waiting = before.status == Status::Waiting;
        let may_go_on = match later {
            // It has been played on, so its players know what the backup still hides.
            Some(later)
                if later.exposed
                    || later.status == Status::Finished
                    || later.secrets_revealed > before.secrets_revealed =>
            {
                execute!(tx, "UPDATE matches SET exposed = TRUE WHERE id = $1", id)?;
                false
            }
            _ if is_waiting && restore.options.cancel_waiting => false,
            Some(later) if is_waiting && later == before => true,
            // Its clock would run out, with both players gone.
            _ if before.is_live => false,
            _ => restore.options.exact,
        };
        if !may_go_on {
            let ended = ending::end(tx, None, &[(id, Ending::Voided)]).await?;
            restore.count(kind.info().called_off, ended);
        }
    }
    Ok(())
}

/// Gives each waiting challenge a link that nobody holds.
pub async fn replace_open_links(tx: &mut Tx) -> db::Result<()> {
    let sql = "SELECT id FROM matches WHERE status = 'WAITING' AND link_token IS NOT NULL";
    let open: Vec<(MatchId,)> = fetch_all!(tx, sql)?;
    for (id,) in open {
        execute!(tx, "UPDATE matches SET link_token = $2 WHERE id = $1", id, Token::random())?;
    }
    Ok(())
}

async fn read(conn: &mut Conn, kind: Kind, id: MatchId) -> db::Result<Option<State>> {
    let secrets_revealed = kind.secrets_revealed(conn, id).await?;
    let sql = "SELECT created_at, status, exposed, move_seconds IS NOT NULL AND tournament_id IS NULL AS is_live
               FROM matches WHERE id = $1";
    Ok(fetch_optional!(conn, sql, id)?.map(|state| State { secrets_revealed, ..state }))
}
