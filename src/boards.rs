//! The stored boards, and each player's entry on them. `rankings` decides the scores and shows them.
//!
//! This module is below `accounts`, so that a new member can be put on the all-time board.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use crate::{
    clock::Day,
    db::{self, Db, Tx, execute, fetch_all},
    feature::{AccountChange, Audit, Export, Feature, Restore},
    player::PlayerId,
};

/// The game whose points make up a player's score. The boards of any other game hold ratings.
pub const SCORED_GAME: &str = "DUEL";
/// A board is ordered by the stored score alone, and no two ratings differ by this much.
const PROVISIONAL_LOWERED_BY: i64 = 100_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, sqlx::Type)]
#[sqlx(transparent, no_pg_array)]
pub struct BoardId(i64);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, sqlx::Type)]
#[sqlx(transparent, no_pg_array)]
pub struct SeasonId(pub i64);

impl fmt::Display for SeasonId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A game and a period. Without a season or a week, the board counts every result.
#[derive(Clone, Copy)]
pub struct Board {
    pub game: &'static str,
    pub season: Option<SeasonId>,
    /// The week's Monday.
    pub week: Option<Day>,
}

impl Board {
    /// The only board that also lists the members who have not played.
    pub const ALL_TIME: Self = Self::of(SCORED_GAME);

    /// It is worked out from the tournaments, and has no rows here.
    pub const CUP: Self = Self::of("CUP");

    pub const fn of(game: &'static str) -> Self {
        Self { game, season: None, week: None }
    }

    pub fn in_season(self, season: SeasonId) -> Self {
        Self { season: Some(season), ..self }
    }

    pub fn in_week_of(self, day: Day) -> Self {
        Self { week: Some(day.monday()), ..self }
    }

    pub fn has_ratings(self) -> bool {
        self.game != SCORED_GAME && !self.is_cup()
    }

    pub fn is_cup(self) -> bool {
        self.game == Self::CUP.game
    }

    /// The last part of its page's path in a past season. The board of points has none.
    pub fn slug(self) -> Option<String> {
        (self.game != SCORED_GAME).then(|| self.game.to_lowercase())
    }

    pub fn path_in(self, season: &SeasonId) -> String {
        self.slug().map_or(format!("/seasons/{season}"), |slug| format!("/seasons/{season}/{slug}"))
    }

    /// The name under which admins download it.
    pub fn file_name(self) -> String {
        let season = self.season.map(|id| format!("season-{id}"));
        let week = self.week.map(|_| "week".into());
        let parts: Vec<_> = [season, week, self.slug()].into_iter().flatten().collect();
        if parts.is_empty() { "all-time.csv".into() } else { parts.join("-") + ".csv" }
    }

    /// This board and those whose periods contain its own, since a result counts on all of them.
    /// A board gets its row here, with its first result.
    async fn with_longer_periods(self, tx: &mut Tx) -> db::Result<Vec<BoardId>> {
        let Self { game, season, week } = self;
        let periods = BTreeSet::from([(None, None), (season, None), (None, week), (season, week)]);
        let find = "SELECT id FROM boards
                    WHERE game = $1 AND (season_id IS NULL OR season_id = $2) AND (week IS NULL OR week = $3)";
        let mut found: Vec<(BoardId,)> = fetch_all!(tx, find, game, season, week)?;
        if found.len() < periods.len() {
            for (season, week) in periods {
                let sql = "INSERT INTO boards (game, season_id, week) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
                execute!(tx, sql, game, season, week)?;
            }
            found = fetch_all!(tx, find, game, season, week)?;
        }
        Ok(found.into_iter().map(|(id,)| id).collect())
    }
}

/// Lists new members on the all-time board. `ranked` is false if they are suspended or pupils, and
/// each of their later entries takes it from this one.
pub async fn add_members(tx: &mut Tx, players: &[PlayerId], ranked: bool) -> db::Result<()> {
    for board in Board::ALL_TIME.with_longer_periods(tx).await? {
        let sql = "INSERT INTO board_entries (player_id, board_id, score, played, ranked)
                   SELECT CAST(value ->> 0 AS BIGINT), CAST(value ->> 1 AS BIGINT), 0, FALSE, CAST(value ->> 2 AS BOOLEAN)
                   FROM json_each(json(CAST($1 AS TEXT)))";
        let rows: Vec<_> = players.iter().map(|player| (player, board, ranked)).collect();
        db::execute_for_rows(tx, sql, &rows).await?;
    }
    Ok(())
}

/// Adds the players' points on this board, and on those whose periods contain its own.
pub async fn add_points(
    tx: &mut Tx,
    board: Board,
    points: &BTreeMap<PlayerId, i64>,
) -> db::Result<()> {
    let boards = board.with_longer_periods(tx).await?;
    let sql = "INSERT INTO board_entries AS e (player_id, board_id, score, ranked)
               SELECT CAST(value ->> 0 AS BIGINT), CAST(value ->> 1 AS BIGINT), CAST(value ->> 2 AS BIGINT),
                      coalesce((SELECT ranked FROM board_entries WHERE player_id = CAST(value ->> 0 AS BIGINT) LIMIT 1), TRUE)
               FROM json_each(json(CAST($1 AS TEXT))) WHERE TRUE
               ON CONFLICT (player_id, board_id) DO UPDATE SET score = e.score + excluded.score, played = TRUE";
    let mut rows = Vec::new();
    for (player, points) in points {
        rows.extend(boards.iter().map(|board| (player, board, points)));
    }
    db::execute_for_rows(tx, sql, &rows).await
}

/// Shows the player's rating on this board alone. A provisional one is listed below every settled
/// one, and in a season it wins no trophy.
pub async fn set_rating(
    tx: &mut Tx,
    board: Board,
    player: PlayerId,
    rating: i64,
    provisional: bool,
) -> db::Result<()> {
    board.with_longer_periods(tx).await?;
    let sql = "INSERT INTO board_entries (player_id, board_id, score, lowered_by, provisional, played, ranked)
               SELECT $1, id, $4, $5, $6, $7, coalesce((SELECT ranked FROM board_entries WHERE player_id = $1 LIMIT 1), TRUE)
               FROM boards WHERE game = $2 AND season_id IS NOT DISTINCT FROM $3
               ON CONFLICT (player_id, board_id) DO UPDATE SET score = $4, lowered_by = $5, provisional = $6, played = $7";
    let lowered_by = if provisional { PROVISIONAL_LOWERED_BY } else { 0 };
    let may_place = board.season.is_none() || !provisional;
    let Board { game, season, .. } = board;
    execute!(tx, sql, player, game, season, rating - lowered_by, lowered_by, provisional, may_place)
        .map(drop)
}

/// Puts the player on the site's boards, or takes them off. Their scores stay either way.
pub async fn set_ranked(tx: &mut Tx, player: PlayerId, ranked: bool) -> db::Result<()> {
    execute!(tx, "UPDATE board_entries SET ranked = $2 WHERE player_id = $1", player, ranked)
        .map(drop)
}

pub struct Boards;

#[async_trait]
impl Feature for Boards {
    async fn account_changed(
        &self,
        tx: &mut Tx,
        player: PlayerId,
        change: AccountChange,
    ) -> db::Result<()> {
        if let AccountChange::Deleted = change {
            execute!(tx, "DELETE FROM board_entries WHERE player_id = $1", player)?;
        }
        Ok(())
    }

    /// `rankings` exports the entries, with the names of their seasons.
    async fn export(&self, _: &Db, _: PlayerId, _: &mut Export) -> db::Result<()> {
        Ok(())
    }

    async fn restore(&self, _: &mut Tx, _: &mut Restore) -> db::Result<()> {
        Ok(())
    }

    async fn remove_secrets(&self, _: &mut Tx) -> db::Result<()> {
        Ok(())
    }

    fn audits(&self) -> &'static [Audit] {
        &[Audit {
            fault: "rank counts that do not match the players with that score",
            count: "SELECT count(*) FROM (
                        SELECT 1 FROM (
                            SELECT board_id, score, players FROM score_counts
                            UNION ALL SELECT board_id, score, -1 FROM board_entries WHERE ranked) AS entries
                        GROUP BY board_id, score HAVING sum(players) <> 0) AS wrong",
        }]
    }
}
