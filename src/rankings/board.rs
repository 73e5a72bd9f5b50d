//! The boards, and a player's rank on one.
//!
//! `score_counts` says how many players have each score. Scores are small integers, so it stays
//! small, and it gives a rank or the start of any page without counting players.

use super::{
    ratings::PROVISIONAL_DEVIATION,
    seasons::{SeasonGame, SeasonId},
};
use crate::{
    clock::Day,
    db::{self, Conn, fetch_one},
    player::Player,
    web::Viewer,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Board {
    AllTime,
    /// The week that starts on this Monday.
    Week(Day),
    /// Ratings in the bluff match, which stand in the place of scores.
    Bluff,
    Season(SeasonId, SeasonGame),
}

#[derive(Clone, sqlx::FromRow)]
pub struct BoardRow {
    #[sqlx(skip)]
    pub rank: i64,
    #[sqlx(flatten)]
    pub player: Player,
    /// Whether this is a rating that rests on few matches.
    pub provisional: bool,
}

/// A board's size, and the rank of one score on it.
#[derive(sqlx::FromRow)]
pub struct Placing {
    pub players: i64,
    pub rank: i64,
}

impl Board {
    /// Whether it shows ratings in the bluff match instead of points.
    pub fn has_ratings(self) -> bool {
        matches!(self, Self::Bluff | Self::Season(_, SeasonGame::Bluff))
    }

    /// The name under which admins download it.
    pub fn file_name(self) -> String {
        match self {
            Self::AllTime => "all-time.csv".into(),
            Self::Week(_) => "week.csv".into(),
            Self::Bluff => "bluff.csv".into(),
            Self::Season(id, SeasonGame::Duel) => format!("season-{id}.csv"),
            Self::Season(id, SeasonGame::Bluff) => format!("season-{id}-bluff.csv"),
        }
    }

    pub fn from_file_name(name: &str, today: Day) -> Option<Self> {
        let season = |id: &str, game| id.parse().ok().map(|id| Self::Season(SeasonId(id), game));
        match *name.strip_suffix(".csv")?.split('-').collect::<Vec<_>>() {
            ["all", "time"] => Some(Self::AllTime),
            ["week"] => Some(Self::Week(today.monday())),
            ["bluff"] => Some(Self::Bluff),
            ["season", id] => season(id, SeasonGame::Duel),
            ["season", id, "bluff"] => season(id, SeasonGame::Bluff),
            _ => None,
        }
    }

    pub async fn placing(self, conn: &mut Conn, score: i64) -> db::Result<Placing> {
        fetch_one!(
            conn,
            "SELECT CAST(coalesce(sum(players), 0) AS BIGINT) AS players,
                    CAST(coalesce(sum(players) FILTER (WHERE score > $2), 0) + 1 AS BIGINT) AS rank
             FROM score_counts WHERE board = $1",
            self.key(),
            score,
        )
    }

    /// The board's size, and the viewer's entry if they are on it. It is one query, as the page is busy.
    pub(super) async fn size_and_entry_of(
        self,
        conn: &mut Conn,
        viewer: Option<&Viewer>,
    ) -> db::Result<(i64, Option<BoardRow>)> {
        let Some(viewer) = viewer else { return Ok((self.placing(conn, 0).await?.players, None)) };
        let (players, rank, score, provisional): (i64, i64, Option<i64>, Option<bool>) = match self {
            Self::AllTime => {
                let placing = self.placing(conn, viewer.score).await;
                placing.map(|Placing { players, rank }| (players, rank, Some(viewer.score), None))
            }
            Self::Week(week) => fetch_one!(
                conn,
                "WITH mine AS NOT MATERIALIZED (SELECT score FROM weekly_scores WHERE player_id = $1 AND week = $2)
                 SELECT CAST(coalesce(sum(players), 0) AS BIGINT),
                        CAST(coalesce(sum(players) FILTER (WHERE score > (SELECT score FROM mine)), 0) + 1 AS BIGINT),
                        (SELECT score FROM mine), FALSE
                 FROM score_counts WHERE board = $2",
                viewer.id,
                week,
            ),
            Self::Bluff => fetch_one!(
                conn,
                "WITH mine AS NOT MATERIALIZED (SELECT score, deviation FROM ratings WHERE player_id = $1)
                 SELECT CAST(coalesce(sum(players), 0) AS BIGINT),
                        CAST(coalesce(sum(players) FILTER (WHERE score > (SELECT score FROM mine)), 0) + 1 AS BIGINT),
                        (SELECT score FROM mine), (SELECT deviation > $3 FROM mine)
                 FROM score_counts WHERE board = $2",
                viewer.id,
                self.key(),
                PROVISIONAL_DEVIATION,
            ),
            Self::Season(..) => fetch_one!(
                conn,
                "WITH mine AS NOT MATERIALIZED (
                     SELECT score, provisional FROM season_scores WHERE player_id = $1 AND board = $2)
                 SELECT CAST(coalesce(sum(players), 0) AS BIGINT),
                        CAST(coalesce(sum(players) FILTER (WHERE score > (SELECT score FROM mine)), 0) + 1 AS BIGINT),
                        (SELECT score FROM mine), (SELECT provisional FROM mine)
                 FROM score_counts WHERE board = $2",
                viewer.id,
                self.key(),
            ),
        }?;
        let entry = score.map(|score| {
            let (id, name, avatar) = (viewer.id, viewer.name.clone(), viewer.avatar);
            let player = Player { id, name, avatar, score };
            BoardRow { rank, player, provisional: provisional.unwrap_or(false) }
        });
        Ok((players, entry))
    }

    /// The board's number in `score_counts`.
    pub(super) fn key(self) -> i64 {
        match self {
            Self::AllTime => 0,
            Self::Week(monday) => monday.0,
            Self::Bluff => -1,
            Self::Season(season, SeasonGame::Duel) => -2 * season.0,
            Self::Season(season, SeasonGame::Bluff) => -2 * season.0 - 1,
        }
    }
}
