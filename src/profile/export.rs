//! A player's data as JSON. Games come from their views, which hold no secret.

use axum::{
    body::Body,
    extract::State,
    http::header::{CONTENT_DISPOSITION, CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use super::page;
use crate::{
    accounts::{queries::password_hash, social::identities},
    blackjack,
    db::{self, Db},
    games::{
        GameId, blocks, queries,
        view::{GameView, Stage},
    },
    player::PlayerId,
    web::{App, Error, Result, Viewer},
};

const BATCH: i64 = 500;

pub async fn download(State(app): State<App>, viewer: Viewer) -> Result<Response> {
    app.limits.exports.spend(&viewer.id)?;
    let mut conn = app.db.read().await?;
    let career = page::career(&mut conn, viewer.id).await?.ok_or(Error::NotFound)?;
    let blocked = blocks::list(&mut conn, viewer.id).await?;
    let account = json!({
        "id": viewer.id,
        "name": career.player.name,
        "joined_at": career.created_at,
        "has_password": password_hash(&mut conn, viewer.id).await?.is_some(),
        "identities": identities::of(&mut conn, viewer.id).await?,
        "blocked": blocked.iter().map(|player| player.id).collect::<Vec<_>>(),
        "score": career.player.score,
        "wins": career.record.wins,
        "losses": career.record.losses,
        "draws": career.record.draws,
        "streak": career.streak,
        "best_streak": career.best_streak,
    });
    let tables = json!(blackjack::export(&mut conn, viewer.id).await?);

    // The games are sent a batch at a time, since a long career would not fit in memory.
    let head = format!("{{\"account\":{account},\n\"blackjack\":{tables},\n\"games\":[");
    let (db, me) = (app.db.clone(), viewer.id);
    let games = stream::try_unfold(None, move |before| next_batch(db.clone(), me, before));
    let body = stream::iter([Ok(head)]).chain(games).chain(stream::iter([Ok("\n]}\n".into())]));
    let headers = [
        (CONTENT_TYPE, "application/json"),
        (CONTENT_DISPOSITION, "attachment; filename=\"cardduel.json\""),
    ];
    Ok((headers, Body::from_stream(body)).into_response())
}

/// The next elements of the JSON array, and the id to go on from.
async fn next_batch(
    db: Db,
    player: PlayerId,
    before: Option<GameId>,
) -> db::Result<Option<(String, Option<GameId>)>> {
    let games = queries::history(&mut db.read().await?, player, before, BATCH).await?;
    let lines: Vec<_> = games.iter().map(|view| format!("\n{}", game(view))).collect();
    let comma = if before.is_some() { "," } else { "" };
    Ok(games.last().map(|last| (format!("{comma}{}", lines.join(",")), Some(last.id))))
}

fn game(view: &GameView) -> Value {
    let (my_card, result) = match &view.stage {
        Stage::Waiting { my_card, .. } => (Some(my_card), None),
        Stage::MyTurn { .. } | Stage::Unplayed(_) => (None, None),
        Stage::Finished(outcome) => {
            let result = json!({
                "rule": outcome.rule,
                "their_card": outcome.their_card,
                "points": if view.is_practice() { 0 } else { outcome.my_points() },
                "ended_at": outcome.ended_at,
                "seed": outcome.receipt.seed,
                "seal": view.commitment.seal,
                "salt": outcome.receipt.salt,
            });
            (Some(&outcome.my_card), Some(result))
        }
    };
    json!({
        "id": view.id,
        "status": view.status(),
        "side": view.side,
        "practice": view.is_practice(),
        "opponent": view.opponent.id(),
        "created_at": view.created_at,
        "fingerprint": view.commitment.hand_id,
        "my_card": my_card,
        "result": result,
    })
}
