//! Holding a request open until its player has a new event.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use axum::{
    Extension, Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use futures_util::future::{BoxFuture, select_all};
use serde::Serialize;
use tokio::{
    sync::OwnedSemaphorePermit,
    time::{Instant, timeout_at},
};

use super::player_topic;
use crate::{
    db::{Subscription, Topic},
    player::PlayerId,
    web::{App, Error, Message, Result, whole_number},
};

/// Shorter than the time after which proxies give up on a quiet request.
const LONGEST_WAIT: i64 = 25;
const POLLS_PER_PLAYER: usize = 32;

/// What a poll finds when it reads the database.
pub enum Reading {
    /// The poll answers with this at once.
    News(Response),
    /// The poll answers with this only when its time is up.
    Unchanged(Response),
}

impl Reading {
    pub fn json(is_news: bool, body: impl Serialize) -> Self {
        let response = Json(body).into_response();
        if is_news { Self::News(response) } else { Self::Unchanged(response) }
    }

    /// The response to send now, unless the poll should go on waiting.
    fn into_answer(self, may_wait: bool) -> Option<Response> {
        match self {
            Self::Unchanged(_) if may_wait => None,
            Self::News(response) | Self::Unchanged(response) => Some(response),
        }
    }
}

pub struct Poll {
    app: App,
    deadline: Instant,
    subscriptions: Vec<Subscription>,
    /// A poll that may wait has one of the site's limited places.
    place: Option<OwnedSemaphorePermit>,
}

impl Poll {
    /// `wait` is the request's number of seconds. With none, the poll never waits.
    pub fn open(app: &App, player: PlayerId, wait: &str) -> Result<Self> {
        let seconds = whole_number(wait).unwrap_or(0).clamp(0, LONGEST_WAIT).unsigned_abs();
        let deadline = Instant::now() + Duration::from_secs(seconds);
        let poll = Self { app: app.clone(), deadline, subscriptions: Vec::new(), place: None };
        if seconds == 0 {
            return Ok(poll);
        }
        // Only a page that is in view waits.
        app.sightings.note(player, app.clock.now());
        let topic = player_topic(player);
        let too_many =
            app.config.rate_limits && app.db.wakeups().subscriptions(&topic) >= POLLS_PER_PLAYER;
        match Arc::clone(&app.limits.polls).try_acquire_owned() {
            Ok(place) if !too_many => Ok(Self { place: Some(place), ..poll }.woken_by(topic)),
            _ => Err(Error::TooMany(Message::new("error-too-many-polls"), 10)),
        }
    }

    /// Makes the poll read again whenever this topic is woken.
    pub fn woken_by(mut self, topic: Topic) -> Self {
        if self.place.is_some() {
            self.subscriptions.push(self.app.db.wakeups().subscribe(topic));
        }
        self
    }

    /// Calls `read` now, and again after each wake-up, until it finds news or the time is up.
    pub async fn answer<Read: Future<Output = Result<Reading>> + Send>(
        mut self,
        mut read: impl FnMut(App) -> Read + Send + 'static,
    ) -> Result<Response> {
        if let Some(response) = read(self.app.clone()).await?.into_answer(self.place.is_some()) {
            return Ok(response);
        }
        let waiting = Box::pin(async move {
            loop {
                let may_wait = self.woken().await;
                // Boxed, so that the poll keeps no room for the queries while it waits.
                let reading = Box::pin(read(self.app.clone())).await?;
                if let Some(response) = reading.into_answer(may_wait) {
                    return Ok(response);
                }
            }
        });
        Ok(Extension(WaitingPoll(Arc::new(Mutex::new(Some(waiting))))).into_response())
    }

    /// Waits for a wake-up. Returns false if the time ran out first, or the site is stopping.
    async fn woken(&mut self) -> bool {
        let any = select_all(self.subscriptions.iter_mut().map(|each| Box::pin(each.woken())));
        let waiting = self.app.shutdown.run_until_cancelled(any);
        // A stream of wake-ups must not keep the poll past its time.
        matches!(timeout_at(self.deadline, waiting).await, Ok(Some(_)))
            && Instant::now() < self.deadline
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
