//! What has happened since a device's last alert, and the one alert that says so.
//!
//! An event only points to a match. The alert is made from the match as it is now, so one that no
//! longer needs the player is left out.
//!
//! Safari keeps earlier alerts on the screen, so each text must still be true when it is read later.

use super::{
    devices::Device,
    preferences::{self, Preferences},
};
use crate::{
    clock::{Clock, DAY, HOUR, SiteTime},
    db::{self, Conn, fetch_all, fetch_one},
    matches::{Match, MatchView, NewsKind, queries},
    notifications::player_topic,
    tournaments::Tournament,
    web::{Message, language::Language, name_of},
};

/// A player is warned this many seconds before a deadline. That is longer than a night, so a
/// warning which waits out the quiet hours still comes in time.
pub const DEADLINE_WARNING: i64 = 12 * HOUR;

pub struct Alert {
    pub text: String,
    /// The page that a tap opens.
    pub path: String,
    /// For how many seconds the push service may keep it for a device that is offline.
    pub lifetime: i64,
}

/// Everything that a device has not been alerted of.
pub struct Unread {
    /// The device's `last_event` and `last_deadline`, once this has been dealt with.
    pub last_event: i64,
    pub last_deadline: SiteTime,
    pub tournaments: Vec<Tournament>,
    /// The soonest first.
    near_deadline: Vec<MatchView>,
    /// The latest first.
    changed: Vec<MatchView>,
}

/// From the most urgent to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    Tournament,
    Deadline,
    Turn,
    Challenge,
    Result,
    Declined,
}

struct Line {
    reason: Reason,
    message: Message,
    path: String,
    lifetime: i64,
}

impl Unread {
    pub async fn load(conn: &mut Conn, device: &Device, now: SiteTime) -> db::Result<Self> {
        let (player, topic) = (device.player_id, player_topic(device.player_id));
        let sql = "SELECT coalesce(max(number), 0) FROM events WHERE topic = $1";
        let (last_event,): (i64,) = fetch_one!(conn, sql, &topic)?;
        let changed: Vec<Match> = fetch_all!(
            conn,
            "SELECT m.* FROM events e JOIN matches_with_names m ON m.id = e.subject_id
             WHERE e.topic = $1 AND e.number > $2 AND e.number <= $3 AND e.kind LIKE 'MATCH%'
             ORDER BY e.number DESC",
            &topic,
            device.last_event,
            last_event,
        )?;
        let last_deadline = now.plus(DEADLINE_WARNING);
        let near_deadline: Vec<Match> = fetch_all!(
            conn,
            "SELECT * FROM matches_with_names WHERE turn_id = $1 AND deadline > $2 AND deadline <= $3
             ORDER BY deadline, id",
            player,
            device.last_deadline.max(now),
            last_deadline,
        )?;
        let tournaments = fetch_all!(
            conn,
            "SELECT t.* FROM push_due_tournaments due JOIN tournaments t ON t.id = due.tournament_id
             WHERE due.device_id = $1 ORDER BY t.code",
            device.id,
        )?;
        // A live match's clock runs out before an alert could help, and the bot can wait.
        let views = |games: &[Match]| {
            let mut views = MatchView::all(games, player, now);
            views.retain(|match_| match_.clock.is_none() && !match_.is_practice());
            views
        };
        let (near_deadline, changed) = (views(&near_deadline), views(&changed));
        Ok(Self { last_event, last_deadline, tournaments, near_deadline, changed })
    }

    /// The most urgent thing that the player wants to hear of. The alert may replace an earlier one
    /// on the device, so it also counts the other games that wait for the player.
    pub async fn to_alert(
        &self,
        conn: &mut Conn,
        device: &Device,
        clock: &Clock,
    ) -> db::Result<Option<Alert>> {
        let (player, language, now) = (device.player_id, device.language, clock.site_now());
        let preferences = preferences::of(conn, player).await?;
        let lines = (self.tournaments.iter().map(|tournament| tournament_line(tournament, now)))
            .chain(self.near_deadline.iter().map(|match_| deadline_line(match_, language, clock)))
            .chain(self.changed.iter().filter_map(|match_| change_line(match_, language, now)));
        let wanted = lines.filter(|line| line.reason.is_wanted(&preferences));
        let Some(line) = wanted.min_by_key(|line| line.reason) else { return Ok(None) };

        let waiting = queries::count_my_turn(conn, player, now).await?
            + queries::count_unseen_results(conn, player).await?;
        let mut text = line.message.in_language(language).to_string();
        let others = match line.reason {
            Reason::Tournament | Reason::Declined => waiting,
            _ => waiting - 1,
        };
        if others > 0 {
            let time = clock.calendar.local(clock.now()).strftime("%H:%M");
            let more = Message::new("alert-more").with("count", others).with("time", time);
            text = format!("{text}\n{}", more.in_language(language));
        }
        // A phone that comes back online in the quiet hours must stay quiet too.
        let until_quiet = preferences.quiet.seconds_until_start(clock.calendar.local(clock.now()));
        let lifetime = line.lifetime.min(until_quiet.unwrap_or(DAY)).max(1);
        Ok(Some(Alert { text, path: line.path, lifetime }))
    }
}

impl Reason {
    fn is_wanted(self, preferences: &Preferences) -> bool {
        match self {
            Self::Tournament => preferences.tournaments,
            Self::Deadline => preferences.deadlines,
            Self::Turn => preferences.turns,
            Self::Challenge => preferences.challenges,
            Self::Result | Self::Declined => preferences.results,
        }
    }
}

fn tournament_line(tournament: &Tournament, now: SiteTime) -> Line {
    Line {
        reason: Reason::Tournament,
        message: Message::new("alert-tournament").with("name", &tournament.name),
        path: tournament.id.path(),
        lifetime: tournament.seconds_left(now),
    }
}

fn deadline_line(match_: &MatchView, language: Language, clock: &Clock) -> Line {
    let deadline =
        clock.calendar.local(clock.time_of(match_.deadline)).strftime(language.time_format());
    let message = Message::new("alert-deadline").with("time", deadline);
    match_line(match_, Reason::Deadline, message, language, clock.site_now())
}

/// A result's line is the same for a win, a loss and a draw.
fn change_line(match_: &MatchView, language: Language, now: SiteTime) -> Option<Line> {
    let (reason, message) = match match_.news_kind()? {
        NewsKind::Challenge => (Reason::Challenge, match_.kind.texts().alert_challenge),
        // It is too late to move, although the match has yet to be forfeited.
        NewsKind::Turn if match_.deadline <= now => return None,
        NewsKind::Turn => (Reason::Turn, Message::new("alert-turn")),
        NewsKind::Result => (Reason::Result, match_.kind.texts().alert_result),
        NewsKind::Declined => (Reason::Declined, Message::new("alert-declined")),
    };
    Some(match_line(match_, reason, message, language, now))
}

fn match_line(
    match_: &MatchView,
    reason: Reason,
    message: Message,
    language: Language,
    now: SiteTime,
) -> Line {
    // Anyone can read a lock screen.
    let name = match match_.has_pupil {
        true => Message::new("alert-classmate").in_language(language).to_string(),
        false => name_of(&match_.opponent, language).to_string(),
    };
    Line {
        reason,
        message: message.with("name", name),
        path: match_.path(),
        lifetime: if match_.my_turn { (match_.deadline.0 - now.0).min(DAY) } else { DAY },
    }
}
