//! Holding a request open until its player has a new event.

use std::time::Duration;

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use tokio::{
    sync::SemaphorePermit,
    time::{Instant, sleep_until},
};

use super::player_topic;
use crate::{
    db::Subscription,
    player::PlayerId,
    web::{App, Error, Message, Result, whole_number},
};

/// Shorter than the time after which proxies give up on a quiet request.
const LONGEST_WAIT: i64 = 25;
const POLLS_PER_PLAYER: usize = 32;

/// Open it before the first read, so that a change between the two is not missed.
pub struct Poll<'a> {
    app: &'a App,
    deadline: Instant,
    waiting: Option<(Subscription, SemaphorePermit<'a>)>,
}

impl<'a> Poll<'a> {
    /// `wait` is the request's number of seconds. With none, the poll never waits.
    pub fn open(app: &'a App, player: PlayerId, wait: &str) -> Result<Self> {
        let seconds = whole_number(wait).unwrap_or(0).clamp(0, LONGEST_WAIT).unsigned_abs();
        let deadline = Instant::now() + Duration::from_secs(seconds);
        if seconds == 0 {
            return Ok(Self { app, deadline, waiting: None });
        }
        // Only a page that is in view waits.
        app.sightings.note(player, app.clock.now());
        let (wakeups, topic) = (app.db.wakeups(), player_topic(player));
        let too_many = app.config.rate_limits && wakeups.subscriptions(&topic) >= POLLS_PER_PLAYER;
        match app.limits.polls.try_acquire() {
            Ok(permit) if !too_many => {
                Ok(Self { app, deadline, waiting: Some((wakeups.subscribe(topic), permit)) })
            }
            _ => Err(Error::TooMany(Message::new("error-too-many-polls"), 10)),
        }
    }

    /// Waits, and says whether to look again. If not, it is time to answer with what is known.
    pub async fn woken(&mut self) -> bool {
        let Some((subscription, _)) = &mut self.waiting else { return false };
        tokio::select! {
            biased;
            () = self.app.shutdown.cancelled() => false,
            () = sleep_until(self.deadline) => false,
            () = subscription.woken() => true,
        }
    }
}

/// A script cannot use the login page that other requests are sent to, so a poll answers 401.
pub fn login_required() -> Response {
    let body = serde_json::json!({ "error": "login_required" });
    (StatusCode::UNAUTHORIZED, Json(body)).into_response()
}
