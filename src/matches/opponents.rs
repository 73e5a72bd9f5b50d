//! Whom a player is offered as opponents.

use rand::seq::SliceRandom;

use super::{friendly::DailyLimit, limits, types::Opponent};
use crate::{
    clock::DAY,
    db::{self, Conn, fetch_all},
    people::Here,
    player::{Player, PlayerId},
    web::{App, Error, Message, Result},
};

impl Opponent {
    /// Reads a form's `opponent` field: a player's id, `random`, `link` or `bot`.
    pub async fn choose(app: &App, me: PlayerId, typed: &str) -> Result<Self> {
        Ok(match typed.trim() {
            "bot" => Self::Bot,
            "link" => Self::Link,
            "random" => Self::Player(random(app, me).await?),
            id => Self::Player(PlayerId::parse(id).ok_or(Message::new("attack-no-opponent"))?),
        })
    }
}

#[derive(sqlx::FromRow)]
pub struct Suggestion {
    #[sqlx(flatten)]
    pub player: Player,
    /// Whether this is a recent opponent, and not just an active player.
    pub played: bool,
}

/// The last few people whom the player has faced, and the players who were here last.
pub async fn suggestions(conn: &mut Conn, me: PlayerId) -> db::Result<Vec<Suggestion>> {
    fetch_all!(
        conn,
        "WITH latest AS (
             SELECT match_id, other_id FROM (
                 SELECT match_id, other_id FROM match_seats WHERE player_id = $1
                 ORDER BY match_id DESC LIMIT 1000) AS looked_at
             WHERE other_id IS NOT NULL ORDER BY match_id DESC LIMIT 30),
         recent AS (SELECT other_id AS player_id FROM latest GROUP BY other_id ORDER BY max(match_id) DESC LIMIT 4),
         active AS (
             SELECT id AS player_id FROM visible_players WHERE viewer_id = $1
             ORDER BY active_at DESC, id DESC LIMIT 5),
         offered AS (
             SELECT player_id, TRUE AS played FROM recent UNION ALL SELECT player_id, FALSE FROM active)
         SELECT p.id, p.name, p.avatar, p.score, offered.played
         FROM offered JOIN visible_players p ON p.id = offered.player_id WHERE p.viewer_id = $1
         ORDER BY p.score DESC, p.id",
        me,
    )
}

/// Someone whom the player may challenge: one who is here, or else was active in the last two weeks.
async fn random(app: &App, me: PlayerId) -> Result<PlayerId> {
    let mut conn = app.db.read().await?;
    let sql = "SELECT id FROM visible_players WHERE viewer_id = $1 AND active_at >= $2
               ORDER BY active_at DESC, id DESC LIMIT 30";
    let mut candidates: Vec<(PlayerId,)> =
        fetch_all!(&mut conn, sql, me, app.clock.now().plus(-14 * DAY))?;
    candidates.shuffle(&mut rand::rng());
    let mut here = Here::load(&mut conn, me, app.clock.now()).await?.people;
    here.shuffle(&mut rand::rng());
    candidates.splice(0..0, here.iter().filter_map(|person| Some((person.id()?,))));
    // A game that scores is preferred to a friendly.
    let friendly =
        DailyLimit::new(&app.config).reached_with(&mut conn, me, app.clock.today()).await?;
    candidates.sort_by_key(|(id,)| friendly.contains(id));
    for (id,) in candidates {
        let usage = limits::Usage::read(&mut conn, me, Some(id), app.clock.site_now()).await?;
        if usage.check_pair().is_ok() {
            return Ok(id);
        }
    }
    Err(Error::Invalid(Message::new("attack-nobody-active")))
}
