//! A match as it is stored. It holds no secret of any game.

use super::{
    game::Kind,
    types::{MatchId, Seat, Status},
};
use crate::{
    clock::{SiteTime, Time},
    db::Scope,
    player::{Avatar, Participant, PlayerId},
    token::Token,
};

/// A row of the view `matches_with_names`. The migrations `0007`, `0035` and `0037` explain the columns.
#[derive(sqlx::FromRow)]
pub struct Match {
    pub id: MatchId,
    pub kind: Kind,
    status: Status,
    pub challenger_id: PlayerId,
    challenger_name: Option<String>,
    challenger_avatar: Option<Avatar>,
    pub opponent_id: Option<PlayerId>,
    opponent_name: Option<String>,
    opponent_avatar: Option<Avatar>,
    pub against_bot: bool,
    /// Such a match is never shared, and an alert about it names nobody.
    pub has_pupil: bool,
    pub(super) link_token: Option<Token>,
    pub(super) turn_id: Option<PlayerId>,
    pub deadline: SiteTime,
    pub scored: bool,
    pub winner: Option<Seat>,
    pub challenger_points: i64,
    pub opponent_points: i64,
    pub summary: Option<String>,
    pub(super) challenger_unseen: bool,
    pub(super) opponent_unseen: bool,
    pub created_at: Time,
    pub ended_at: Option<Time>,
    pub tournament_id: Option<i64>,
    pub(super) move_seconds: Option<i64>,
    pub(super) challenger_missed: bool,
    pub(super) opponent_missed: bool,
    pub(super) challenger_moved: bool,
    pub(super) opponent_moved: bool,
    pub(super) held: bool,
}

impl Match {
    /// An overdue challenge has expired, whether or not the periodic job has marked it yet.
    pub fn status(&self, now: SiteTime) -> Status {
        match self.status {
            Status::Waiting if self.deadline <= now => Status::Expired,
            status => status,
        }
    }

    pub(super) fn is_in_play(&self) -> bool {
        self.status == Status::Playing
    }

    /// A live match has a move clock, whose rule is in `live.rs`.
    pub fn is_live(&self) -> bool {
        self.move_seconds.is_some()
    }

    /// A match against the teaching bot in a tournament's lobby.
    pub fn is_warm_up(&self) -> bool {
        self.tournament_id.is_some() && !self.is_live()
    }

    /// Whether it is too late to move. In a live match, a move is in time until the clock has acted.
    pub fn is_overdue(&self, now: SiteTime) -> bool {
        !self.is_live() && self.deadline <= now
    }

    /// The seat of the player who loses at the deadline, since the clock made their last move too.
    pub fn seat_on_last_chance(&self) -> Option<Seat> {
        let seat = self.seat_of(self.turn_id?);
        seat.mine_first(self.challenger_missed, self.opponent_missed).0.then_some(seat)
    }

    pub fn is_turn_of(&self, seat: Seat) -> bool {
        self.turn_id.is_some() && self.turn_id == self.player_in(seat)
    }

    pub fn path(&self) -> String {
        self.kind.path(self.id)
    }

    pub fn has_player(&self, player: PlayerId) -> bool {
        self.challenger_id == player || self.opponent_id == Some(player)
    }

    /// `player` must be one of the match's two.
    pub fn seat_of(&self, player: PlayerId) -> Seat {
        if self.challenger_id == player { Seat::Challenger } else { Seat::Opponent }
    }

    /// The bot, and the empty seat of a link, have no id.
    pub fn player_in(&self, seat: Seat) -> Option<PlayerId> {
        seat.mine_first(Some(self.challenger_id), self.opponent_id).0
    }

    /// The number that JSON gives for whoever is in the seat. No player has the bot's, which is 0.
    pub fn number_of(&self, seat: Seat) -> PlayerId {
        self.player_in(seat).unwrap_or(PlayerId(0))
    }

    pub fn challenger(&self) -> Participant {
        Participant::new(self.challenger_id, self.challenger_name.clone(), self.challenger_avatar)
    }

    pub fn opponent(&self) -> Participant {
        match self.opponent_id {
            Some(id) => Participant::new(id, self.opponent_name.clone(), self.opponent_avatar),
            None if self.against_bot => Participant::Bot,
            None => Participant::Anyone,
        }
    }

    /// The scope of a transaction that changes this match.
    pub fn scope(&self) -> Scope {
        match self.opponent_id {
            Some(opponent) => [self.challenger_id, opponent].into(),
            None if self.against_bot => [self.challenger_id].into(),
            // Anyone may accept the link before the transaction begins.
            None => Scope::WholeSite,
        }
    }
}
