//! A tournament as it is stored.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    clock::{MINUTE, SiteTime, Time},
    db::Topic,
    matches::Kind,
    player::ClassId,
    web::{Message, Vouch, whole_number},
};

/// What the host adds with one tap.
pub const EXTRA_MINUTES: i64 = 5;
/// A scheduled start that was missed by longer than this waits for the host, as the room may be empty.
const LATEST_START: i64 = 10 * MINUTE;
/// For this long after the end, open pages wait for the next tournament.
const NEXT_AWAITED: i64 = 60 * MINUTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, sqlx::Type)]
#[sqlx(transparent, no_pg_array)]
pub struct TournamentId(pub i64);

impl TournamentId {
    pub fn path(self) -> String {
        format!("/tournaments/{self}")
    }

    pub fn topic(self) -> Topic {
        Topic::new("tournament", self.0)
    }
}

impl fmt::Display for TournamentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The six digits by which people join. The first is never 0.
#[derive(Clone, Copy, PartialEq, Eq, sqlx::Type)]
#[sqlx(transparent, no_pg_array)]
pub struct Code(i64);

impl Code {
    const ALL: std::ops::RangeInclusive<i64> = 100_000..=999_999;

    pub(super) fn random() -> Self {
        Self(rand::random_range(Self::ALL))
    }

    /// People copy the gap that the big screen shows, or put a hyphen there.
    pub(super) fn parse(typed: &str) -> Option<Self> {
        let digits = typed.replace(|c: char| c.is_whitespace() || c == '-' || c == '－', "");
        whole_number(&digits).filter(|number| Self::ALL.contains(number)).map(Self)
    }

    /// In two groups, to be read from afar.
    pub fn spaced(self) -> String {
        format!("{} {:03}", self.0 / 1000, self.0 % 1000)
    }

    pub fn path(self) -> String {
        format!("/join/{self}")
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The `status` of a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, sqlx::Type)]
#[serde(rename_all = "UPPERCASE")]
#[sqlx(type_name = "text", rename_all = "UPPERCASE")]
pub enum Phase {
    Lobby,
    /// The arena.
    Running,
    Final,
    Finished,
    Cancelled,
}

impl Phase {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Lobby => "LOBBY",
            Self::Running => "RUNNING",
            Self::Final => "FINAL",
            Self::Finished => "FINISHED",
            Self::Cancelled => "CANCELLED",
        }
    }

    pub fn label(self) -> Message {
        match self {
            Self::Lobby => Message::new("tournament-phase-lobby"),
            Self::Running => Message::new("tournament-phase-running"),
            Self::Final => Message::new("tournament-phase-final"),
            Self::Finished => Message::new("tournament-phase-finished"),
            Self::Cancelled => Message::new("tournament-phase-cancelled"),
        }
    }
}

/// The migrations `0021`, `0029`, `0037`, and `0040` to `0042` explain the columns.
#[derive(sqlx::FromRow)]
pub struct Tournament {
    pub id: TournamentId,
    pub name: String,
    pub kind: Kind,
    #[sqlx(rename = "status")]
    pub phase: Phase,
    pub code: Code,
    /// Whoever has it has seen the QR code or the link, and is not guessing the code.
    pub(super) join_key: String,
    pub minutes: i64,
    pub move_seconds: i64,
    pub finalists: i64,
    pub teams: i64,
    pub takes_reactions: bool,
    pub guests: bool,
    pub guests_keep: bool,
    pub door_closed: bool,
    pub generated_names: bool,
    pub ranked_by_points: bool,
    /// It takes no step, and its clocks stand still.
    pub held: bool,
    pub held_by_silence: bool,
    pub(super) heard_until: SiteTime,
    pub(super) rehearsal_until: Option<SiteTime>,
    pub voided: bool,
    pub weekly: bool,
    pub has_simulated_players: bool,
    pub next_id: Option<TournamentId>,
    pub version: i64,
    pub(super) unpublished: bool,
    pub starts_at: Option<Time>,
    pub(super) due_at: Option<SiteTime>,
    pub(super) stepped_at: SiteTime,
    pub ended_at: Option<Time>,
    class_id: Option<ClassId>,
    other_class_id: Option<ClassId>,
}

impl Tournament {
    /// Whether it is on, or could start within the hour.
    pub fn is_due_soon(&self, now: Time) -> bool {
        self.phase != Phase::Lobby || self.starts_at <= Some(now.plus(60 * MINUTE))
    }

    /// The one or two classes that it is for. With none, it is for the whole site.
    pub fn classes(&self) -> Vec<ClassId> {
        self.class_id.into_iter().chain(self.other_class_id).collect()
    }

    pub fn is_over(&self) -> bool {
        self.ended_at.is_some()
    }

    /// The arena or the final is on, though it may be on hold.
    pub fn is_under_way(&self) -> bool {
        matches!(self.phase, Phase::Running | Phase::Final)
    }

    pub fn is_rehearsal(&self) -> bool {
        self.rehearsal_until.is_some()
    }

    /// Whether its pages can still change: it is not over, or the host may yet open the next one.
    pub fn may_change(&self, now: Time) -> bool {
        self.ended_at.is_none_or(|end| self.next_id.is_none() && now < end.plus(NEXT_AWAITED))
    }

    /// What the QR code and the shared link lead to.
    pub fn join_link(&self) -> String {
        format!("{}?key={}", self.code.path(), self.join_key)
    }

    pub fn takes_newcomers(&self) -> bool {
        matches!(self.phase, Phase::Lobby | Phase::Running) && !self.door_closed
    }

    pub(super) fn is_due(&self, now: SiteTime) -> bool {
        self.due_at.is_some_and(|due_at| due_at <= now)
    }

    /// Whether it runs, or is due to start by itself, and has not taken this second's step.
    pub(super) fn needs_step(&self, now: Time, site_now: SiteTime) -> bool {
        let is_running = match self.phase {
            Phase::Lobby => self
                .starts_at
                .is_some_and(|start| (start..=start.plus(LATEST_START)).contains(&now)),
            Phase::Running | Phase::Final => !self.held,
            Phase::Finished | Phase::Cancelled => false,
        };
        is_running && self.stepped_at < site_now
    }

    /// What remains of the arena.
    pub fn seconds_left(&self, now: SiteTime) -> i64 {
        match (self.phase, self.due_at) {
            (Phase::Lobby, _) => self.minutes * MINUTE,
            (Phase::Running, Some(end)) if self.held => (end.0 - self.stepped_at.0).max(0),
            (Phase::Running, Some(end)) => (end.0 - now.0).max(0),
            _ => 0,
        }
    }

    pub(super) fn start(&mut self, now: SiteTime) {
        (self.phase, self.stepped_at) = (Phase::Running, now);
        self.due_at = Some(now.plus(self.minutes * MINUTE));
        self.heard_until = now.plus(Vouch::Page as i64);
        self.unpublished = true;
    }

    /// Ends a hold, whose time does not count.
    pub(super) fn go_on(&mut self, now: SiteTime) {
        self.due_at = self.due_at.map(|due_at| due_at.plus(now.0 - self.stepped_at.0));
        (self.held, self.held_by_silence) = (false, false);
        (self.stepped_at, self.unpublished) = (now, true);
    }

    /// How the standings are ordered, in a line.
    pub fn scoring(&self) -> Message {
        match self.ranked_by_points {
            true => Message::new("tournament-scoring-points"),
            false => Message::new("tournament-scoring"),
        }
    }

    /// The rules of its game, in a few sentences.
    pub fn how_to_play(&self) -> Message {
        self.kind.texts().tournament_rules
    }

    /// The game and the length, in a line.
    pub fn summary(&self) -> Message {
        let line = self.kind.texts().tournament_summary;
        line.with("minutes", self.minutes).with("seconds", self.move_seconds)
    }
}
