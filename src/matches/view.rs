//! A match as one of its two players sees it.

use serde::Serialize;

use super::{
    game::Kind,
    model::Match,
    types::{Forfeit, MatchId, Seat, Status},
};
use crate::{
    clock::{SiteTime, Time},
    player::{Participant, PlayerId},
    rankings::scoring::Verdict,
    token::Token,
    web::{Layout, Message, QrCode},
};

/// The result of a match that ended this many seconds ago is still revealed step by step.
const REVEAL_SECONDS: i64 = 10;

/// For this many seconds, the page of a live match that has ended still leads on to the next.
const JUST_ENDED_SECONDS: i64 = 30;

pub struct MatchView {
    pub id: MatchId,
    pub kind: Kind,
    pub status: Status,
    pub seat: Seat,
    pub me: Participant,
    /// Whoever is in the other seat.
    pub opponent: Participant,
    pub my_turn: bool,
    /// A move came too late, and the periodic job has yet to end the match.
    pub is_overdue: bool,
    /// The challenge link, for as long as someone could accept it.
    pub link: Option<Token>,
    /// The match has ended, and this player has yet to look.
    pub unseen: bool,
    pub created_at: Time,
    pub ended_at: Option<Time>,
    pub deadline: SiteTime,
    /// Whether the result moves a score or a rating. One for points can still become a friendly as it ends.
    pub scored: bool,
    pub tournament_id: Option<i64>,
    pub is_warm_up: bool,
    pub has_pupil: bool,
    /// Only a live match has one.
    pub clock: Option<MoveClock>,
    /// It is there once the match is finished.
    pub result: Option<MatchResult>,
}

#[derive(Clone, Copy)]
pub struct MoveClock {
    pub move_seconds: i64,
    pub seconds_left: i64,
    pub held: bool,
    /// The viewer loses when it runs out.
    pub is_last_chance: bool,
}

pub struct MatchResult {
    pub verdict: Verdict,
    pub my_points: i64,
    pub their_points: i64,
    pub summary: Option<String>,
    pub ended_at: Time,
}

/// Why a match is worth interrupting its player for, on an open page or with an alert.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum NewsKind {
    Challenge,
    Turn,
    Result,
    Declined,
}

impl MatchView {
    /// `player` is one of the match's two. The queries find a match only among a player's own.
    pub fn new(match_: &Match, player: PlayerId, now: SiteTime) -> Self {
        let (status, seat) = (match_.status(now), match_.seat_of(player));
        let (me, opponent) = seat.mine_first(match_.challenger(), match_.opponent());
        let (my_points, their_points) =
            seat.mine_first(match_.challenger_points, match_.opponent_points);
        let result =
            match_.ended_at.filter(|_| status == Status::Finished).map(|ended_at| MatchResult {
                verdict: seat.verdict(match_.winner),
                my_points,
                their_points,
                summary: match_.summary.clone(),
                ended_at,
            });
        let is_open = status.is_open();
        let is_overdue = is_open && match_.is_overdue(now);
        Self {
            id: match_.id,
            kind: match_.kind,
            status,
            seat,
            me,
            opponent,
            my_turn: is_open && !is_overdue && match_.turn_id == Some(player),
            is_overdue,
            link: match_.link_token.clone().filter(|_| is_open && match_.opponent_id.is_none()),
            unseen: seat.mine_first(match_.challenger_unseen, match_.opponent_unseen).0,
            created_at: match_.created_at,
            deadline: match_.deadline,
            scored: match_.scored,
            ended_at: match_.ended_at,
            tournament_id: match_.tournament_id,
            has_pupil: match_.has_pupil,
            is_warm_up: match_.is_warm_up(),
            clock: match_.move_seconds.map(|move_seconds| MoveClock {
                move_seconds,
                seconds_left: match match_.held {
                    true => move_seconds,
                    false => (match_.deadline.0 - now.0).max(0),
                },
                held: match_.held && is_open,
                is_last_chance: match_.seat_on_last_chance() == Some(seat),
            }),
            result,
        }
    }

    pub fn all(games: &[Match], player: PlayerId, now: SiteTime) -> Vec<Self> {
        games.iter().map(|match_| Self::new(match_, player, now)).collect()
    }

    pub fn path(&self) -> String {
        self.kind.path(self.id)
    }

    /// When it ended, or else when it began.
    pub fn date(&self) -> Time {
        self.ended_at.unwrap_or(self.created_at)
    }

    pub fn is_held(&self) -> bool {
        self.clock.is_some_and(|clock| clock.held)
    }

    pub fn has_just_ended(&self, now: Time) -> bool {
        self.unseen || self.ended_at.is_some_and(|ended_at| ended_at.plus(JUST_ENDED_SECONDS) > now)
    }

    /// The match is finished, and nothing but its own page may tell this player how.
    pub fn has_unseen_result(&self) -> bool {
        self.unseen && self.result.is_some()
    }

    pub fn news_kind(&self) -> Option<NewsKind> {
        match self.status {
            Status::Waiting if self.my_turn => Some(NewsKind::Challenge),
            Status::Playing if self.my_turn && !self.is_practice() && !self.is_held() => {
                Some(NewsKind::Turn)
            }
            Status::Finished if self.unseen => Some(NewsKind::Result),
            Status::Declined if self.unseen => Some(NewsKind::Declined),
            _ => None,
        }
    }

    pub fn moved_my_score(&self) -> bool {
        self.scored && self.result.as_ref().is_some_and(|result| result.my_points != 0)
    }

    /// Whether the page should reveal the result step by step.
    pub fn is_fresh_result(&self, now: Time) -> bool {
        let just_ended = |result: &MatchResult| result.ended_at.plus(REVEAL_SECONDS) > now;
        self.result.as_ref().is_some_and(|result| self.unseen || just_ended(result))
    }

    /// The address of the open challenge link, and its QR code.
    pub fn share(&self, layout: &Layout) -> anyhow::Result<Option<(String, QrCode)>> {
        let Some(token) = &self.link else { return Ok(None) };
        let address = layout.absolute(&format!("/challenges/{token}"));
        Ok(Some((address.clone(), QrCode::new(&address)?)))
    }

    /// The `opponent` field that challenges the same one again.
    pub fn rematch(&self) -> Option<String> {
        match &self.opponent {
            Participant::Player(id, ..) => Some(id.to_string()),
            Participant::Bot => Some("bot".into()),
            Participant::Anyone => Some("link".into()),
            Participant::Former => None,
        }
    }

    pub fn is_practice(&self) -> bool {
        self.opponent == Participant::Bot
    }
}

impl MatchResult {
    pub fn forfeit(&self) -> Option<Forfeit> {
        Forfeit::from_summary(self.summary.as_deref()?)
    }

    pub fn is_win(&self) -> bool {
        self.verdict == Verdict::Win
    }

    pub fn css_class(&self) -> &'static str {
        match self.verdict {
            Verdict::Win => "win",
            Verdict::Draw => "draw",
            Verdict::Loss => "loss",
        }
    }

    pub fn label(&self) -> Message {
        self.verdict.label()
    }
}
