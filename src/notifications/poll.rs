//! Holding a request open until its player has a new event.

use std::time::Duration;

use axum::{extract::FromRequestParts, http::request::Parts};
use futures_util::future::{BoxFuture, pending, select_all};
use serde::Deserialize;
use tokio::time::{Instant, timeout_at};
use tower_sessions::Session;

use crate::{
    accounts::logins,
    db::{Subscription, Topic},
    web::{App, Error, Message, Place, Query, Result, Viewer, whole_number},
};

/// Shorter than the time after which proxies give up on a quiet request.
const LONGEST_WAIT: i64 = 25;
const POLLS_PER_PLAYER: usize = 32;

#[derive(Default, Deserialize)]
#[serde(default)]
struct PollQuery {
    /// The number of seconds. With none, the poll never waits.
    wait: String,
}

/// The extractor of a long poll. It takes a login, which may be a guest's.
pub struct Poll {
    /// The player as they were when the request arrived.
    pub viewer: Viewer,
    app: App,
    session: Session,
    deadline: Instant,
    subscriptions: Vec<Subscription>,
    /// A poll that may wait has one of the site's limited places.
    _place: Option<Place>,
    is_in_crowd: bool,
    checks_login: bool,
    /// It brings the deadline forward when it completes.
    early_end: BoxFuture<'static, ()>,
}

impl FromRequestParts<App> for Poll {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let session = parts.extensions.get::<Session>().cloned();
        let (viewer, session) = Viewer::of(parts).zip(session).ok_or(Error::Unauthorized)?;
        let Query(PollQuery { wait }) = Query::from_request_parts(parts, app).await?;
        let seconds = whole_number(&wait).unwrap_or(0).clamp(0, LONGEST_WAIT).unsigned_abs();
        let (mut place, mut subscriptions) = (None, Vec::new());
        if seconds > 0 {
            // Only a page that is in view waits.
            app.seen_players.note(viewer.id, app.clock.now());
            let (wakeups, topic) = (app.db.wakeups(), Topic::of_player(viewer.id));
            place = app.limits.polls.take();
            let open = wakeups.subscriptions(&topic);
            if place.is_none() || app.config.rate_limits && open >= POLLS_PER_PLAYER {
                return Err(Error::TooMany(Message::new("error-too-many-polls"), 10));
            }
            subscriptions.push(wakeups.subscribe(topic));
        }
        Ok(Self {
            viewer,
            app: app.clone(),
            session,
            deadline: Instant::now() + Duration::from_secs(seconds),
            subscriptions,
            _place: place,
            is_in_crowd: false,
            checks_login: true,
            early_end: Box::pin(pending()),
        })
    }
}

impl Poll {
    /// Makes the poll read again whenever this topic is woken, together with many others. Such
    /// polls read a few at a time, so that moves and their news do not wait behind them.
    pub fn woken_with_crowd(mut self, topic: Topic) -> Self {
        self.subscriptions.push(self.app.db.wakeups().subscribe(topic));
        Self { is_in_crowd: true, ..self }
    }

    /// For a poll whose own reading fails once the login has ended.
    pub fn without_login_check(self) -> Self {
        Self { checks_login: false, ..self }
    }

    pub fn ended_by(self, early_end: impl Future<Output = ()> + Send + 'static) -> Self {
        Self { early_end: Box::pin(early_end), ..self }
    }

    /// Calls `read` now, after each wake-up and at the deadline, until its result `is_news`.
    /// Gives the last result.
    pub async fn until<T, Read: Future<Output = Result<T>>>(
        mut self,
        mut read: impl FnMut() -> Read,
        is_news: impl Fn(&T) -> bool,
    ) -> Result<T> {
        // The boxes keep a reading out of the memory that the poll holds while it waits.
        let mut found = Box::pin(read()).await?;
        // A site that is stopping has no time for a query from every poll.
        while !is_news(&found) && Instant::now() < self.deadline && self.wait().await.is_some() {
            let crowd = &self.app.limits.crowd_poll_reads;
            let _turn = if self.is_in_crowd { crowd.acquire().await.ok() } else { None };
            found = Box::pin(read()).await?;
            // This comes second, so that nothing is sent which happened after a logout.
            if self.checks_login && logins::has_ended(&self.app, &self.session).await? {
                return Err(Error::Unauthorized);
            }
        }
        Ok(found)
    }

    /// Waits for a wake-up or the deadline. Returns `None` if the site is stopping.
    async fn wait(&mut self) -> Option<()> {
        let any = select_all(self.subscriptions.iter_mut().map(|each| Box::pin(each.woken())));
        tokio::select! {
            () = self.app.shutdown.cancelled() => return None,
            _ = timeout_at(self.deadline, any) => {}
            () = &mut self.early_end => self.deadline = Instant::now(),
        }
        Some(())
    }
}
