//! A player's profile. It reads totals and a sample of the history, never the games themselves.

use askama::Template;
use axum::{extract::State, response::Response};

use super::chart::Chart;
use crate::{
    accounts::admission::Spectator,
    clock::Time,
    db::{self, Conn, fetch_optional},
    games::{
        blocks,
        tally::{self, HistoryPoint, Record},
    },
    player::{Player, PlayerId, Standing},
    rankings::Board,
    web::{App, Error, Layout, Path, Result, render},
};

#[derive(sqlx::FromRow)]
pub struct Career {
    #[sqlx(flatten)]
    pub player: Player,
    #[sqlx(flatten)]
    pub record: Record,
    pub standing: Standing,
    pub streak: i64,
    pub best_streak: i64,
    pub created_at: Time,
}

/// How the viewer stands with the player.
enum Relation {
    Visitor,
    Myself,
    Opponent { record: Record, blocked: bool },
}

#[derive(Template)]
#[template(path = "profile/profile.html")]
struct ProfilePage {
    layout: Layout,
    career: Career,
    rank: i64,
    history: Vec<HistoryPoint>,
    chart: Chart,
    relation: Relation,
}

pub async fn show(
    State(app): State<App>,
    _: Spectator,
    layout: Layout,
    Path(id): Path<PlayerId>,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let career = career(&mut conn, id).await?.ok_or(Error::NotFound)?;
    let rank = Board::AllTime.placing(&mut conn, career.player.score).await?.rank;
    let history = tally::history(&mut conn, id, career.record.games()).await?;
    let relation = match &layout.viewer {
        None => Relation::Visitor,
        Some(viewer) if viewer.id == id => Relation::Myself,
        Some(viewer) => Relation::Opponent {
            record: tally::head_to_head(&mut conn, viewer.id, id).await?,
            blocked: blocks::exists(&mut conn, viewer.id, id).await?,
        },
    };
    drop(conn);
    render(&ProfilePage { layout, career, rank, chart: Chart::new(&history), history, relation })
}

pub async fn career(conn: &mut Conn, player: PlayerId) -> db::Result<Option<Career>> {
    fetch_optional!(
        conn,
        "SELECT id, name, score, wins, losses, draws, standing, streak, best_streak, created_at
         FROM players WHERE id = $1 AND standing <> 'DELETED'",
        player,
    )
}
