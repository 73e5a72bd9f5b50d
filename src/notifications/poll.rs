//! Holding a request open until its player has a new event.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use axum::{
    Extension, Json,
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use futures_util::future::{BoxFuture, select_all};
use serde::Serialize;
use tokio::{
    sync::Semaphore,
    time::{Instant, timeout_at},
};
use tower_sessions::{Session, session::Id};

use super::player_topic;
use crate::{
    accounts::logins,
    db::{Subscription, Topic},
    player::PlayerId,
    web::{App, Error, Message, Place, Result, whole_number},
};

/// Shorter than the time after which proxies give up on a quiet request.
const LONGEST_WAIT: i64 = 25;
const POLLS_PER_PLAYER: usize = 32;

/// What a poll finds when it reads the database.
pub enum Reading {
    /// The poll answers with this at once.
    News(Response),
    /// The poll answers with this JSON only when it may wait no longer.
    Unchanged(String),
}

impl Reading {
    pub fn json(is_news: bool, body: impl Serialize) -> Result<Self> {
        let json = serde_json::to_string(&body).map_err(anyhow::Error::from)?;
        Ok(if is_news { Self::News(json_response(json)) } else { Self::Unchanged(json) })
    }
}

fn json_response(json: String) -> Response {
    ([(CONTENT_TYPE, "application/json")], json).into_response()
}

pub struct Poll {
    app: App,
    login: Option<Id>,
    deadline: Instant,
    subscriptions: Vec<Subscription>,
    /// A poll that may wait has one of the site's limited places.
    place: Option<Place>,
    is_in_crowd: bool,
}

impl Poll {
    /// `wait` is the request's number of seconds. With none, the poll never waits.
    pub fn open(app: &App, session: &Session, player: PlayerId, wait: &str) -> Result<Self> {
        let seconds = whole_number(wait).unwrap_or(0).clamp(0, LONGEST_WAIT).unsigned_abs();
        let deadline = Instant::now() + Duration::from_secs(seconds);
        let poll = Self {
            app: app.clone(),
            login: session.id(),
            deadline,
            subscriptions: Vec::new(),
            place: None,
            is_in_crowd: false,
        };
        if seconds == 0 {
            return Ok(poll);
        }
        // Only a page that is in view waits.
        app.sightings.note(player, app.clock.now());
        let topic = player_topic(player);
        let too_many =
            app.config.rate_limits && app.db.wakeups().subscriptions(&topic) >= POLLS_PER_PLAYER;
        match app.limits.polls.take() {
            Some(place) if !too_many => Ok(Self { place: Some(place), ..poll }.woken_by(topic)),
            _ => Err(Error::TooMany(Message::new("error-too-many-polls"), 10)),
        }
    }

    /// Makes the poll read again whenever this topic is woken, together with many others. Such
    /// polls have a queue of their own, so that the news of a move does not wait behind them.
    pub fn woken_with_crowd(self, topic: Topic) -> Self {
        Self { is_in_crowd: true, ..self.woken_by(topic) }
    }

    fn woken_by(mut self, topic: Topic) -> Self {
        if self.place.is_some() {
            self.subscriptions.push(self.app.db.wakeups().subscribe(topic));
        }
        self
    }

    /// Calls `read` now, after each wake-up and at the deadline, until it finds news.
    pub async fn answer<Read: Future<Output = Result<Reading>> + Send>(
        mut self,
        mut read: impl FnMut(App) -> Read + Send + 'static,
    ) -> Result<Response> {
        let mut known = match read(self.app.clone()).await? {
            Reading::Unchanged(json) if self.place.is_some() => json,
            Reading::Unchanged(json) => return Ok(json_response(json)),
            Reading::News(response) => return Ok(response),
        };
        let waiting = Box::pin(async move {
            // A site that is stopping has no time for a query from every poll.
            while Instant::now() < self.deadline && self.wait().await.is_some() {
                let _turn = self.reads().acquire().await;
                // Boxed, so that the poll keeps no room for the queries while it waits.
                let reading = Box::pin(read(self.app.clone())).await?;
                // This comes second, so that nothing is sent which happened after a logout.
                if Box::pin(self.is_logged_out()).await? {
                    return Ok(login_required());
                }
                match reading {
                    Reading::Unchanged(json) => known = json,
                    Reading::News(response) => return Ok(response),
                }
            }
            Ok(json_response(known))
        });
        Ok(Extension(WaitingPoll(Arc::new(Mutex::new(Some(waiting))))).into_response())
    }

    async fn is_logged_out(&self) -> Result<bool> {
        let Some(login) = &self.login else { return Ok(true) };
        Ok(logins::has_ended(&self.app, login).await?)
    }

    fn reads(&self) -> &Semaphore {
        let limits = &self.app.limits;
        if self.is_in_crowd { &limits.crowd_poll_reads } else { &limits.poll_reads }
    }

    /// Waits for a wake-up or the deadline. Returns `None` if the site is stopping.
    async fn wait(&mut self) -> Option<()> {
        let any = select_all(self.subscriptions.iter_mut().map(|each| Box::pin(each.woken())));
        self.app.shutdown.run_until_cancelled(timeout_at(self.deadline, any)).await.map(drop)
    }
}

/// The rest of a poll that has to wait. Its handler returns it inside an empty response, and an
/// outer layer awaits it. The request, its session and the inner layers are freed meanwhile, which
/// matters when thousands wait. The mutex is there only because an extension must be `Clone`.
#[derive(Clone)]
pub struct WaitingPoll(Arc<Mutex<Option<BoxFuture<'static, Result<Response>>>>>);

impl WaitingPoll {
    pub fn take_from(response: &mut Response) -> Option<BoxFuture<'static, Result<Response>>> {
        response.extensions_mut().remove::<Self>()?.0.lock().ok()?.take()
    }
}

/// A script cannot use the login page that other requests are sent to, so a poll answers 401.
pub fn login_required() -> Response {
    let body = serde_json::json!({ "error": "login_required" });
    (StatusCode::UNAUTHORIZED, Json(body)).into_response()
}
