//! The two long polls: one game's status, and news of any of a player's games.

use axum::{
    Json,
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{
    access,
    game::{GameId, Status},
    rules::{Card, Rule},
    view::{GameView, Receipt, Stage},
};
use crate::{
    clock::Time,
    db::{self, Db, fetch_one},
    player::PlayerId,
    web::{
        App, Message, Path, Poll, Query, Result, Viewer, language::Language, name_of, whole_number,
    },
};

/// Stands for the practice bot in `winner`. No player has this id.
const BOT: PlayerId = PlayerId(0);

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PollQuery {
    wait: String,
    since: String,
}

#[derive(Serialize)]
struct GameStatus {
    status: Status,
    #[serde(flatten)]
    result: Option<GameResult>,
}

#[derive(Serialize)]
struct GameResult {
    rule: Rule,
    attacker_card: Card,
    defender_card: Card,
    winner: Option<PlayerId>,
}

impl GameStatus {
    fn new(game: &GameView, me: PlayerId) -> Self {
        let Stage::Finished(outcome) = &game.stage else {
            return Self { status: game.status(), result: None };
        };
        let winner = match outcome.my_points() {
            1.. => Some(me),
            0 => None,
            _ => Some(game.opponent_id.unwrap_or(BOT)),
        };
        let Receipt { attacker_card, defender_card, .. } = outcome.receipt;
        let result = GameResult { rule: outcome.rule, attacker_card, defender_card, winner };
        Self { status: Status::Finished, result: Some(result) }
    }
}

pub async fn status(
    State(app): State<App>,
    viewer: Option<Viewer>,
    Path(id): Path<GameId>,
    Query(query): Query<PollQuery>,
) -> Result<Response> {
    let Some(Viewer { id: me, .. }) = viewer else { return Ok(unauthorized()) };
    let mut poll = Poll::open(&app, me, &query.wait)?;
    loop {
        let status = GameStatus::new(&access::view(&app, id, me).await?, me);
        if status.status != Status::Waiting || !poll.woken().await {
            return Ok(Json(status).into_response());
        }
    }
}

#[derive(Serialize, sqlx::FromRow)]
struct News {
    news: i64,
    waiting: i64,
    score: i64,
    #[serde(skip)]
    news_game_id: Option<GameId>,
    #[sqlx(skip)]
    headline: Option<Headline>,
}

#[derive(Serialize)]
struct Headline {
    text: String,
    href: String,
}

/// Answers once the player's count of changes differs from `since`.
pub async fn poll(
    State(app): State<App>,
    viewer: Option<Viewer>,
    language: Language,
    Query(query): Query<PollQuery>,
) -> Result<Response> {
    let Some(Viewer { id: me, .. }) = viewer else { return Ok(unauthorized()) };
    let since = whole_number(&query.since);
    let mut poll = Poll::open(&app, me, &query.wait)?;
    loop {
        let mut news = latest(&app.db, me).await?;
        let changed = since != Some(news.news);
        if changed && let Some(id) = news.news_game_id {
            news.headline = headline(&access::view(&app, id, me).await?, language);
        }
        if changed || !poll.woken().await {
            return Ok(Json(news).into_response());
        }
    }
}

async fn latest(db: &Db, player: PlayerId) -> db::Result<News> {
    fetch_one!(
        &mut db.read().await?,
        "SELECT news, news_game_id, score,
                (SELECT count(*) FROM games
                 WHERE defender_id = $1 AND status = 'WAITING' AND expires_at > $2) AS waiting
         FROM players WHERE id = $1",
        player,
        Time::now(),
    )
}

/// What is worth interrupting the player for. It does not give the result away.
fn headline(game: &GameView, language: Language) -> Option<Headline> {
    let message = match game.stage {
        Stage::MyTurn { .. } => Message::new("news-challenge"),
        Stage::Finished(_) if game.unseen => Message::new("news-result"),
        Stage::Unplayed(Status::Declined) if game.unseen => Message::new("news-declined"),
        _ => return None,
    };
    let text = message.with("name", name_of(&game.opponent, language)).in_language(language);
    Some(Headline { text: text.to_string(), href: game.id.path() })
}

fn unauthorized() -> Response {
    (StatusCode::UNAUTHORIZED, Json(json!({ "error": "login_required" }))).into_response()
}
