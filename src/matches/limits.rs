//! Whether a player may make one more challenge.

use super::{game::Kind, types::Opponent};
use crate::{
    accounts::pupils,
    clock::SiteTime,
    db::{self, Conn, Tx, fetch_one},
    player::PlayerId,
    web::{Message, Result},
};

const WAITING_PER_PAIR: i64 = 10;
const OPEN_LINKS: i64 = 50;
/// A player who challenges everyone in a club of a hundred, twice over, stays below this.
const OPEN_IN_ALL: i64 = 300;

/// A player's own challenges that have not ended, and whether they may challenge one opponent.
#[derive(sqlx::FromRow)]
pub(super) struct Usage {
    in_all: i64,
    links: i64,
    on_opponent: i64,
    opponent_is_available: bool,
}

impl Usage {
    pub async fn read(
        conn: &mut Conn,
        me: PlayerId,
        opponent: Option<PlayerId>,
        now: SiteTime,
    ) -> db::Result<Self> {
        let sql = "SELECT count(*) AS in_all,
                          count(*) FILTER (WHERE opponent_id IS NULL AND NOT against_bot) AS links,
                          count(*) FILTER (WHERE opponent_id = $2) AS on_opponent,
                          EXISTS (SELECT 1 FROM visible_players WHERE viewer_id = $1 AND id = $2) AS opponent_is_available
                   FROM matches
                   WHERE challenger_id = $1 AND ended_at IS NULL AND deadline > $3 AND tournament_id IS NULL";
        fetch_one!(conn, sql, me, opponent, now)
    }

    pub fn check_pair(&self) -> Result<(), Message> {
        if !self.opponent_is_available {
            // One message for all causes, so that a block stays private.
            return Err(Message::new("attack-unavailable"));
        }
        below(self.on_opponent, WAITING_PER_PAIR, Message::new("attack-too-many-waiting"))
    }
}

/// Refuses a challenge that a block or a limit forbids.
pub(super) async fn check(tx: &mut Tx, kind: Kind, me: PlayerId, opponent: Opponent) -> Result<()> {
    let now = tx.site_now();
    let usage = Usage::read(tx, me, opponent.player(), now).await?;
    match opponent {
        Opponent::Player(other) if other == me => return Err(Message::new("attack-self").into()),
        Opponent::Player(_) => usage.check_pair()?,
        Opponent::Link if pupils::class_of(tx, me).await?.is_some() => {
            return Err(Message::new("pupil-no-links").into());
        }
        Opponent::Link => below(usage.links, OPEN_LINKS, Message::new("attack-too-many-links"))?,
        Opponent::Bot if kind.info().bot_match_ends_at_once => return Ok(()),
        Opponent::Bot => {}
    }
    Ok(below(usage.in_all, OPEN_IN_ALL, Message::new("attack-too-many-open"))?)
}

fn below(count: i64, limit: i64, refusal: Message) -> Result<(), Message> {
    if count < limit { Ok(()) } else { Err(refusal.with("count", limit)) }
}
