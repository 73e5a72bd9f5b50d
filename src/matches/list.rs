//! A player's games of every kind, sent and received.

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;

use super::{
    model::Match,
    queries,
    types::{Seat, Status},
    view::MatchView,
};
use crate::{
    clock::SiteTime,
    db::{self, Conn, fetch_all, fetch_one, fetch_optional},
    player::PlayerId,
    web::{App, Layout, Message, Pages, Query, Result, Viewer, render},
};

const PAGE_SIZE: i64 = 4;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ListQuery {
    status: String,
    page: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Filter {
    All,
    MyTurn,
    /// Results that the player has yet to look at.
    Unseen,
    Waiting,
    Ended,
}

#[derive(Template)]
#[template(path = "matches/list.html")]
struct ListPage {
    layout: Layout,
    filter: Filter,
    matches: Vec<MatchView>,
    pages: Pages,
}

impl ListPage {
    fn address(&self) -> &'static str {
        match self.filter {
            Filter::All => "/games?",
            Filter::MyTurn => "/games?status=my-turn&",
            Filter::Unseen => "/games?status=unseen&",
            Filter::Waiting => "/games?status=waiting&",
            Filter::Ended => "/games?status=finished&",
        }
    }

    fn empty_message(&self) -> Message {
        match self.filter {
            Filter::MyTurn => Message::new("list-none-my-turn"),
            Filter::Unseen => Message::new("list-none-unseen"),
            Filter::Waiting => Message::new("list-none-waiting"),
            Filter::All | Filter::Ended => Message::new("list-none"),
        }
    }
}

pub async fn show(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    Query(query): Query<ListQuery>,
) -> Result<Response> {
    let filter = match query.status.trim().to_ascii_lowercase().as_str() {
        "my-turn" => Filter::MyTurn,
        "unseen" => Filter::Unseen,
        "waiting" => Filter::Waiting,
        "finished" => Filter::Ended,
        _ => Filter::All,
    };
    let (mut conn, now) = (app.db.read().await?, app.clock.site_now());
    let pages = Pages::new(&query.page, count(&mut conn, filter, viewer.id, now).await?, PAGE_SIZE);
    let found = page(&mut conn, filter, viewer.id, now, pages).await?;
    drop(conn);
    render(&ListPage { layout, filter, matches: MatchView::all(&found, viewer.id, now), pages })
}

async fn count(
    conn: &mut Conn,
    filter: Filter,
    player: PlayerId,
    now: SiteTime,
) -> db::Result<i64> {
    match filter {
        Filter::All => count_all(conn, player).await,
        Filter::MyTurn => queries::count_my_turn(conn, player, now).await,
        Filter::Unseen => queries::count_unseen_results(conn, player).await,
        Filter::Waiting => count_waiting(conn, player, now).await,
        Filter::Ended => {
            Ok(count_all(conn, player).await? - count_waiting(conn, player, now).await?)
        }
    }
}

async fn count_all(conn: &mut Conn, player: PlayerId) -> db::Result<i64> {
    let found =
        fetch_optional!(conn, "SELECT matches FROM match_counts WHERE player_id = $1", player)?;
    Ok(found.map_or(0, |(count,)| count))
}

async fn count_waiting(conn: &mut Conn, player: PlayerId, now: SiteTime) -> db::Result<i64> {
    let sql = "SELECT (SELECT count(*) FROM matches WHERE challenger_id = $1 AND ended_at IS NULL AND deadline > $2)
                    + (SELECT count(*) FROM matches WHERE opponent_id = $1 AND ended_at IS NULL AND deadline > $2)";
    fetch_one!(conn, sql, player, now).map(|(count,)| count)
}

/// Newest first.
async fn page(
    conn: &mut Conn,
    filter: Filter,
    player: PlayerId,
    now: SiteTime,
    pages: Pages,
) -> db::Result<Vec<Match>> {
    let (limit, offset) = (pages.size, pages.offset());
    match filter {
        Filter::All => fetch_all!(
            conn,
            "SELECT * FROM matches_with_names WHERE id IN (
                 SELECT match_id FROM match_seats WHERE player_id = $1
                 ORDER BY match_id DESC LIMIT $2 OFFSET $3)
             ORDER BY id DESC",
            player,
            limit,
            offset,
        ),
        Filter::MyTurn => fetch_all!(
            conn,
            "SELECT * FROM matches_with_names WHERE turn_id = $1 AND deadline > $4
             ORDER BY id DESC LIMIT $2 OFFSET $3",
            player,
            limit,
            offset,
            now,
        ),
        Filter::Unseen => fetch_all!(
            conn,
            "SELECT * FROM matches_with_names WHERE id IN (
                 SELECT id FROM matches WHERE challenger_id = $1 AND challenger_unseen AND status = 'FINISHED'
                 UNION ALL SELECT id FROM matches WHERE opponent_id = $1 AND opponent_unseen
                 ORDER BY id DESC LIMIT $2 OFFSET $3)
             ORDER BY id DESC",
            player,
            limit,
            offset,
        ),
        Filter::Waiting => fetch_all!(
            conn,
            "SELECT * FROM matches_with_names WHERE id IN (
                 SELECT id FROM matches WHERE challenger_id = $1 AND ended_at IS NULL AND deadline > $4
                 UNION ALL
                 SELECT id FROM matches WHERE opponent_id = $1 AND ended_at IS NULL AND deadline > $4
                 ORDER BY id DESC LIMIT $2 OFFSET $3)
             ORDER BY id DESC",
            player,
            limit,
            offset,
            now,
        ),
        Filter::Ended => fetch_all!(
            conn,
            "SELECT * FROM matches_with_names WHERE id IN (
                 SELECT match_id FROM match_seats WHERE player_id = $1 AND match_id NOT IN (
                     SELECT id FROM matches WHERE challenger_id = $1 AND ended_at IS NULL AND deadline > $4
                     UNION ALL
                     SELECT id FROM matches WHERE opponent_id = $1 AND ended_at IS NULL AND deadline > $4)
                 ORDER BY match_id DESC LIMIT $2 OFFSET $3)
             ORDER BY id DESC",
            player,
            limit,
            offset,
            now,
        ),
    }
}
