//! The counts in the header of a page, and the changes to the player's matches.

use serde::Serialize;

use super::{
    model::Match,
    view::{MatchView, NewsKind},
};
use crate::{
    db::{self, Conn, fetch_all},
    notifications::player_topic,
    player::PlayerId,
    web::{App, Message, Result, Viewer, language::Language, name_of},
};

#[derive(Serialize)]
pub struct News {
    /// Lets a page notice that another account has logged in since it was drawn.
    player: PlayerId,
    /// The number of the player's latest event.
    pub news: i64,
    waiting: i64,
    unseen: i64,
    score: i64,
    /// The part of the score that comes from unseen results.
    #[serde(skip_serializing_if = "is_zero")]
    unseen_points: i64,
    /// A final that waits for the player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<Call>,
    /// Each match that has changed, the latest first.
    changes: Vec<Change>,
}

fn is_zero(number: &i64) -> bool {
    *number == 0
}

#[derive(Serialize)]
pub struct Call {
    href: String,
    text: String,
    seconds_left: i64,
}

#[derive(Serialize)]
struct Change {
    href: String,
    /// What is worth interrupting the player for. It replaces any earlier one about the match.
    announcement: Option<Announcement>,
}

#[derive(Serialize)]
struct Announcement {
    kind: NewsKind,
    text: String,
}

pub async fn read_news(
    app: &App,
    viewer: &Viewer,
    since: Option<i64>,
    language: Language,
) -> Result<News> {
    let &Viewer { id: player, news, my_turn: waiting, unseen, score, unseen_points, .. } = viewer;
    let now = app.clock.site_now();
    let call = viewer.called_to.zip(viewer.called_until).map(|(id, until)| Call {
        href: format!("/tournaments/{id}"),
        text: Message::new("tournament-call").in_language(language).to_string(),
        seconds_left: (until.0 - now.0).max(0),
    });
    let mut changes = Vec::new();
    if since != Some(news) {
        // A page from before a restore can be ahead of the site. It gets the latest event.
        let after = since.filter(|since| *since < news).unwrap_or(news - 1);
        let changed = changed_after(&mut app.db.read().await?, player, after).await?;
        for match_ in MatchView::all(&changed, player, now) {
            let href = match_.path();
            if changes.iter().all(|later: &Change| later.href != href) {
                changes.push(Change { href, announcement: announcement(&match_, language) });
            }
        }
    }
    Ok(News { player, news, waiting, unseen, score, unseen_points, call, changes })
}

/// The matches that the player's events after this number are about, the latest first.
async fn changed_after(conn: &mut Conn, player: PlayerId, number: i64) -> db::Result<Vec<Match>> {
    let sql = "SELECT m.* FROM events e JOIN matches_with_names m ON m.id = e.subject_id
               WHERE e.topic = $1 AND e.number > $2 AND e.kind LIKE 'MATCH%' ORDER BY e.number DESC";
    fetch_all!(conn, sql, player_topic(player), number)
}

/// The line that an open page shows about a changed match. It does not give the result away.
fn announcement(match_: &MatchView, language: Language) -> Option<Announcement> {
    let kind = match_.news_kind()?;
    let message = match kind {
        NewsKind::Challenge => match_.kind.texts().news_challenge,
        NewsKind::Turn => Message::new("news-turn"),
        NewsKind::Result => match_.kind.texts().news_result,
        NewsKind::Declined => Message::new("news-declined"),
    };
    let text = message.with("name", name_of(&match_.opponent, language)).in_language(language);
    Some(Announcement { kind, text: text.to_string() })
}
