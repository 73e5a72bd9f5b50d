//! Picking an opponent for a bluff match.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;

use super::{KIND, engine::Level, messages, play, play_now, seeks, store::Deal};
use crate::{
    accounts::queries::active_member,
    db::{self, Tx},
    matches::{self, MatchId, Opponent, Picker, SCORED_GAMES_A_DAY, Status, queries},
    player::PlayerId,
    seed::Seed,
    web::{App, Error, Form, Layout, Message, Query, Result, Viewer, notice, render, whole_number},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ChallengeForm {
    /// A player's id, or `random`, `link`, `bot` or `live`.
    opponent: String,
    /// With `live`, the id of the one seeker to join.
    seeker: String,
    /// The bot's level. Without one, it is the easiest.
    level: String,
    /// With it, the player attacks the easiest bot first.
    lesson: String,
    /// Set by the button under a finished match.
    rematch: String,
    q: String,
}

impl ChallengeForm {
    fn level(&self) -> Option<Level> {
        if self.level.trim().is_empty() {
            return Some(Level::Easy);
        }
        Level::ALL.into_iter().find(|level| Some(level.number()) == whole_number(&self.level))
    }
}

#[derive(Template)]
#[template(path = "bluff/challenge.html")]
struct ChallengePage {
    layout: Layout,
    form: ChallengeForm,
    picker: Picker,
    error: Option<Message>,
}

pub async fn show(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    Query(form): Query<ChallengeForm>,
) -> Result<Response> {
    render(&page(&app, viewer.id, layout, form).await?)
}

pub async fn submit(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    Form(form): Form<ChallengeForm>,
) -> Result<Response> {
    match challenge(&app, viewer.id, &form).await {
        Ok(answer) => Ok(answer),
        Err(error @ (Error::Invalid(_) | Error::TooMany(..))) => {
            let page = page(&app, viewer.id, layout, form).await?;
            error.show_on_form(|why| ChallengePage { error: Some(why), ..page })
        }
        Err(error) => Err(error),
    }
}

async fn challenge(app: &App, me: PlayerId, form: &ChallengeForm) -> Result<Response> {
    app.limits.challenges.check(&me)?;
    if form.opponent.trim() == "live" {
        return play_now::join_or_seek(app, me, PlayerId::parse(&form.seeker)).await;
    }
    let opponent = Opponent::choose(app, me, &form.opponent).await?;
    let mut bot_deal = None;
    if opponent == Opponent::Bot {
        let level = form.level().ok_or(Message::new("bluff-bad-level"))?;
        let seed = Seed::random(&mut rand::rng());
        bot_deal = Some(match level {
            Level::Easy if !form.lesson.is_empty() => Deal::lesson(seed),
            _ => play::with_bot_moves(app, Deal::new(seed, Some(level))).await?,
        });
    }
    let work = async |tx: &mut Tx| {
        active_member(tx, me).await?.ok_or(Error::NotFound)?;
        if let Some(other) = opponent.player().filter(|_| !form.rematch.is_empty())
            && let Some(id) = join_rematch(app, tx, me, other).await?
        {
            return Ok(notice::redirect(&KIND.path(id), "notice-bluff-already-open"));
        }
        let id = matches::create(tx, app.config.game_lifetime, KIND, me, opponent).await?;
        if let Some(deal) = &bot_deal {
            seeks::end(tx, me).await?;
            let match_ = queries::find(tx, id, me).await?.ok_or(Error::NotFound)?;
            play::start(app, tx, &match_, deal).await?;
        }
        Ok(Redirect::to(&KIND.path(id)).into_response())
    };
    app.db.transaction(opponent.scope(me), work).await
}

/// When both players ask for a rematch, they get one match and not two. So this finds the pair's
/// latest open match, and accepts it if it waits for `me`.
async fn join_rematch(
    app: &App,
    tx: &mut Tx,
    me: PlayerId,
    other: PlayerId,
) -> db::Result<Option<MatchId>> {
    let (open, now) = (queries::open_between(tx, me, other).await?, tx.site_now());
    let latest = open
        .into_iter()
        .rfind(|match_| match_.kind == KIND && !match_.is_live() && match_.deadline > now);
    let Some(match_) = latest else { return Ok(None) };
    if match_.status(now) == Status::Waiting && match_.challenger_id == other {
        play::deal(app, tx, &match_).await?;
    }
    Ok(Some(match_.id))
}

async fn page(
    app: &App,
    me: PlayerId,
    layout: Layout,
    form: ChallengeForm,
) -> Result<ChallengePage> {
    let mut picker = Picker::load(&mut app.db.read().await?, me, &form.opponent, &form.q).await?;
    Ok(ChallengePage { layout, form, error: picker.error.take(), picker })
}
