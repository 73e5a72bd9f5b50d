//! Once a pair has played all of a day's scored games, their games are friendlies until midnight.
//!
//! Without this limit, two accounts could play until one is as far ahead as they like.

use crate::{
    clock::Day,
    config::Config,
    db::{self, Conn, fetch_all},
    player::PlayerId,
    rankings::ratings,
};

/// The query below and its index repeat this number, since an index cannot take a parameter.
pub const SCORED_GAMES_A_DAY: i64 = 50;

/// Whether the limit applies. It is off when the rate limits are.
#[derive(Clone, Copy)]
pub struct DailyLimit {
    enabled: bool,
}

impl DailyLimit {
    pub fn new(config: &Config) -> Self {
        Self { enabled: config.rate_limits }
    }

    /// The players with whom `me` can play only friendlies on this day.
    pub async fn reached_with(
        self,
        conn: &mut Conn,
        me: PlayerId,
        day: Day,
    ) -> db::Result<Vec<PlayerId>> {
        if !self.enabled {
            return Ok(Vec::new());
        }
        let sql = "SELECT CASE WHEN low_id = $1 THEN high_id ELSE low_id END FROM rivalries
                   WHERE games_on_day >= 50 AND last_day = $2 AND $1 IN (low_id, high_id)";
        let rows: Vec<(PlayerId,)> = fetch_all!(conn, sql, me, day)?;
        Ok(rows.into_iter().map(|(id,)| id).collect())
    }

    /// Whether the pair has played the same number of rated matches, which are counted apart.
    pub(super) async fn reached_in_ratings(
        self,
        conn: &mut Conn,
        me: PlayerId,
        other: PlayerId,
        day: Day,
    ) -> db::Result<bool> {
        Ok(self.enabled && ratings::count_on_day(conn, me, other, day).await? >= SCORED_GAMES_A_DAY)
    }
}
