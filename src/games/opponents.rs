//! Whom a player is offered as opponents, and whether two players may start a game.

use rand::seq::SliceRandom;

use super::{receipt::Seed, tally};
use crate::{
    clock::{DAY, Time},
    config::Config,
    db::{self, Conn, fetch_all, fetch_one, fetch_optional},
    player::{self, Player, PlayerId},
    web::{Error, Message, Result},
};

const WAITING_PER_PAIR: i64 = 10;
const OPEN_LINKS: i64 = 50;
/// Two accounts could otherwise play until one is as far ahead as they like.
const SCORED_PER_PAIR_A_DAY: i64 = 50;
const SEARCH_RESULTS: i64 = 10;

/// The query for players `p` whom player `$1` could attack.
macro_rules! open_players {
    ($rest:literal) => {
        concat!(
            "SELECT p.id, p.name, p.score FROM players p
             WHERE p.standing = 'ACTIVE' AND p.id <> $1
               AND NOT EXISTS (SELECT 1 FROM blocks WHERE blocker_id = $1 AND blocked_id = p.id)
               AND NOT EXISTS (SELECT 1 FROM blocks WHERE blocker_id = p.id AND blocked_id = $1) ",
            $rest
        )
    };
}

pub async fn one(conn: &mut Conn, me: PlayerId, other: PlayerId) -> db::Result<Option<Player>> {
    fetch_optional!(conn, open_players!("AND p.id = $2"), me, other)
}

#[derive(sqlx::FromRow)]
pub struct Suggestion {
    #[sqlx(flatten)]
    pub player: Player,
    /// Whether this is a recent opponent, and not just an active player.
    pub played: bool,
    /// The asking player's own hand, which saves the attack page a trip to the database.
    pub hand: Option<Seed>,
}

/// The opponents of the player's last few games, and the players who were here last.
pub async fn suggestions(conn: &mut Conn, me: PlayerId) -> db::Result<Vec<Suggestion>> {
    let sql = concat!(
        "SELECT id, name, score, played, (SELECT seed FROM hands WHERE player_id = $1) AS hand
         FROM (SELECT id, name, score, TRUE AS played FROM (",
        open_players!(
            "AND p.id IN (SELECT other FROM (
                 SELECT id, defender_id AS other FROM games WHERE attacker_id = $1
                 UNION ALL SELECT id, attacker_id FROM games WHERE defender_id = $1
                 ORDER BY id DESC LIMIT 4) AS latest)"
        ),
        ") AS recent UNION ALL SELECT id, name, score, FALSE FROM (",
        open_players!("ORDER BY p.active_at DESC, p.id DESC LIMIT 5"),
        ") AS active) AS offered ORDER BY score DESC, id"
    );
    fetch_all!(conn, sql, me)
}

/// A range over the name's key, so no character is a wildcard and the index does the work.
pub async fn search(conn: &mut Conn, me: PlayerId, typed: &str) -> db::Result<Vec<Player>> {
    let (from, to) = player::prefix_range(typed);
    let sql =
        open_players!("AND p.name_key >= $2 AND p.name_key < $3 ORDER BY p.name_key LIMIT $4");
    fetch_all!(conn, sql, me, from, to, SEARCH_RESULTS)
}

/// Someone active this fortnight whom the player may attack.
pub async fn random(conn: &mut Conn, config: &Config, me: PlayerId, now: Time) -> Result<PlayerId> {
    let sql = open_players!("AND p.active_at >= $2 ORDER BY p.active_at DESC, p.id DESC LIMIT 30");
    let mut candidates: Vec<Player> = fetch_all!(conn, sql, me, now.plus(-14 * DAY))?;
    candidates.shuffle(&mut rand::rng());
    for Player { id, .. } in candidates {
        match check_pair(conn, config, me, id, now).await {
            Err(Error::Invalid(_) | Error::TooMany(..)) => {}
            outcome => return outcome.map(|()| id),
        }
    }
    Err(Error::Invalid(Message::new("attack-nobody-active")))
}

#[derive(sqlx::FromRow)]
struct Pair {
    open: bool,
    waiting: i64,
}

pub async fn check_pair(
    conn: &mut Conn,
    config: &Config,
    attacker: PlayerId,
    defender: PlayerId,
    now: Time,
) -> Result<()> {
    let pair: Pair = fetch_one!(
        conn,
        concat!(
            "SELECT EXISTS (",
            open_players!("AND p.id = $2"),
            ") AS open,
             (SELECT count(*) FROM games WHERE attacker_id = $1 AND defender_id = $2
                 AND status = 'WAITING' AND expires_at > $3) AS waiting"
        ),
        attacker,
        defender,
        now,
    )?;
    if attacker == defender {
        Err(Error::Invalid(Message::new("attack-self")))
    } else if !pair.open {
        // One message for all causes, so that a block stays private.
        Err(Error::Invalid(Message::new("attack-unavailable")))
    } else if pair.waiting >= WAITING_PER_PAIR {
        Err(Error::Invalid(Message::new("attack-too-many-waiting").with("count", WAITING_PER_PAIR)))
    } else {
        check_daily_limit(conn, config, attacker, defender, now).await
    }
}

pub async fn check_link(conn: &mut Conn, me: PlayerId, now: Time) -> Result<()> {
    let (open,): (i64,) = fetch_one!(
        conn,
        "SELECT count(*) - count(defender_id) FROM games
         WHERE attacker_id = $1 AND status = 'WAITING' AND expires_at > $2",
        me,
        now,
    )?;
    let too_many = Message::new("attack-too-many-links").with("count", OPEN_LINKS);
    if open < OPEN_LINKS { Ok(()) } else { Err(Error::Invalid(too_many)) }
}

pub async fn check_daily_limit(
    conn: &mut Conn,
    config: &Config,
    one: PlayerId,
    other: PlayerId,
    now: Time,
) -> Result<()> {
    let today = config.calendar.day(now);
    if config.rate_limits
        && tally::games_on(conn, one, other, today).await? >= SCORED_PER_PAIR_A_DAY
    {
        let why = Message::new("pair-enough-for-today").with("count", SCORED_PER_PAIR_A_DAY);
        let wait = config.calendar.seconds_to_midnight(now).unsigned_abs();
        return Err(Error::TooMany(why, wait));
    }
    Ok(())
}
