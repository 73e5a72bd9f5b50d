//! What the header of a page shows about a player's matches, and the poll that keeps it current.

use axum::{
    Json,
    extract::State,
    response::{IntoResponse, Response},
};
use serde::{Deserialize, Serialize};
use tower_sessions::Session;

use super::{Match, MatchView, Status};
use crate::{
    accounts::logins::{self, Login},
    clock::Time,
    db::{self, Conn, fetch_all, fetch_optional},
    notifications::{Poll, login_required, player_topic},
    player::PlayerId,
    web::{App, Message, Query, Result, Viewer, language::Language, name_of, whole_number},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct NewsQuery {
    wait: String,
    since: String,
}

#[derive(Serialize)]
struct News {
    news: i64,
    waiting: i64,
    score: i64,
    headline: Option<Headline>,
}

#[derive(Serialize)]
struct Headline {
    text: String,
    href: String,
}

/// Answers once the number of the player's latest event differs from `since`.
pub async fn poll(
    State(app): State<App>,
    session: Session,
    language: Language,
    Query(query): Query<NewsQuery>,
) -> Result<Response> {
    let Some(login) = logins::current(&app, &session).await? else { return Ok(login_required()) };
    let since = whole_number(&query.since);
    let mut poll = Poll::open(&app, player_topic(login.player), &query.wait)?;
    loop {
        let Some(news) = read_news(&app, &login, since, language).await? else {
            return Ok(login_required());
        };
        if since != Some(news.news) || !poll.woken().await {
            return Ok(Json(news).into_response());
        }
    }
}

async fn read_news(
    app: &App,
    login: &Login,
    since: Option<i64>,
    language: Language,
) -> db::Result<Option<News>> {
    let (mut conn, now) = (app.db.read().await?, app.clock.now());
    let Some(viewer) = load_viewer(&mut conn, login, now).await? else { return Ok(None) };
    let mut headline = None;
    if since != Some(viewer.news) {
        // A page from before a restore can be ahead of the site. It gets the latest event.
        let after = since.filter(|since| *since < viewer.news).unwrap_or(viewer.news - 1);
        let changed =
            MatchView::all(&changed_after(&mut conn, viewer.id, after).await?, viewer.id, now);
        headline = changed.iter().find_map(|game| headline_for(game, language));
    }
    Ok(Some(News { news: viewer.news, waiting: viewer.waiting, score: viewer.score, headline }))
}

/// The logged-in player, unless they have just been suspended or deleted.
pub async fn load_viewer(conn: &mut Conn, login: &Login, now: Time) -> db::Result<Option<Viewer>> {
    fetch_optional!(
        conn,
        "SELECT p.id, p.name, p.is_admin, s.score, CAST($4 AS BIGINT) AS logged_in_at,
                (SELECT count(*) FROM matches WHERE turn_id = $1 AND deadline > $2) AS waiting,
                (SELECT coalesce(max(number), 0) FROM events WHERE topic = $3) AS news
         FROM players p JOIN scores s ON s.player_id = p.id WHERE p.id = $1 AND p.status = 'ACTIVE'",
        login.player,
        now,
        player_topic(login.player),
        login.started_at(),
    )
}

/// The matches that the player's events after this number are about, the latest first.
async fn changed_after(conn: &mut Conn, player: PlayerId, number: i64) -> db::Result<Vec<Match>> {
    let sql = "SELECT m.* FROM events e JOIN matches_with_names m ON m.id = e.subject_id
               WHERE e.topic = $1 AND e.number > $2 AND e.kind LIKE 'MATCH%' ORDER BY e.number DESC";
    fetch_all!(conn, sql, player_topic(player), number)
}

/// What is worth interrupting the player for. It does not give the result away.
fn headline_for(game: &MatchView, language: Language) -> Option<Headline> {
    let message = match game.status {
        Status::Waiting if game.my_turn => Message::new("news-challenge"),
        Status::Finished if game.unseen => Message::new("news-result"),
        Status::Declined if game.unseen => Message::new("news-declined"),
        _ => return None,
    };
    let text = message.with("name", name_of(&game.opponent, language)).in_language(language);
    Some(Headline { text: text.to_string(), href: game.path() })
}
