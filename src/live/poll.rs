//! The one poll that a page holds.

use axum::{Extension, Json, extract::State, http::request::Parts};
use tower_sessions::Session;

use super::{
    Live,
    answer::{Answer, LiveQuery},
};
use crate::{
    bluff::seeks::{self, Seekers},
    matches,
    notifications::Poll,
    tournaments::{self, TournamentId, holding},
    viewers,
    web::{App, Error, LiveAnswer, Query, Result, ReturnTo, language::Language, whole_number},
};

/// Answers once the player has an event after `since`, or the tournament has another version.
pub async fn wait_for_news(
    State(app): State<App>,
    Extension(live): Extension<Live>,
    (poll, session, language): (Poll, Session, Language),
    Query(query): Query<LiveQuery>,
    mut request: Parts,
) -> Result<Json<Answer>> {
    let (me, version) = (poll.viewer.id, whole_number(&query.version));
    let mut poll = poll.without_login_check();
    let tournament = whole_number(&query.tournament).map(TournamentId);
    if let Some(id) = tournament.filter(|_| version.is_some()) {
        poll = poll.woken_with_crowd(id.topic());
    }
    let seeker = whole_number(&query.seeker);
    if seeker.is_some() {
        poll = poll.woken_with_crowd(seeks::topic());
    }
    let tab = live.tabs.wait(&session, &query.tab, whole_number(&query.since));
    let read_once = async |marks_present| {
        let since = *tab.since.lock().await;
        let viewer = viewers::find(&app, &session).await?.ok_or(Error::Unauthorized)?;
        let news = matches::read_news(&app, &viewer, since, language).await?;
        let (latest, standing) = match tournament {
            Some(id) => tournaments::version_and_standing(&app, id, &viewer, marks_present).await?,
            None => (0, None),
        };
        let offered = match seeker {
            Some(_) => Some(
                Seekers::load(&mut app.db.read().await?, viewer.id, app.clock.site_now())
                    .await?
                    .first_id(),
            ),
            None => None,
        };
        let has_changed = offered != seeker
            || since != Some(news.news)
            || version.is_some_and(|seen| seen != latest)
            || whole_number(&query.called).is_some_and(|shown| (shown > 0) != news.call.is_some());
        Ok((has_changed, viewer, Answer { news: Some(news), standing, page: None }))
    };
    // The request makes its player present, and the wait does not.
    let mut marks_present = query.watching.is_empty();
    let read = || read_once(std::mem::take(&mut marks_present));
    let room = match whole_number(&query.room).map(TournamentId) {
        Some(id) => holding::note_page(&app, id, me).await?.then_some(id),
        None => None,
    };
    if let Some(id) = room {
        let app = app.clone();
        poll = poll.ended_by(async move { holding::until_quiet(&app, id).await });
    }
    let (_, viewer, mut answer) = poll.until(read, |(has_changed, ..)| *has_changed).await?;

    let is_mine = whole_number(&query.me).is_none_or(|drawn_for| drawn_for == me.0);
    if is_mine && !query.page.is_empty() && !app.shutdown.is_cancelled() {
        // A whole room is woken at once, and takes turns so that moves do not wait behind it.
        let crowd = &app.limits.crowd_poll_reads;
        let _turn = if version.or(seeker).is_some() { crowd.acquire().await.ok() } else { None };
        if whole_number(&query.wait) > Some(0) {
            request.extensions.insert(LiveAnswer::AfterWaiting);
        }
        let address = ReturnTo::parse(&query.page);
        let page = live.pages.draw(&app, &request, Some(&viewer), address, &query.known);
        answer.page = Some(Box::pin(page).await?);
    }
    Ok(Json(answer))
}
