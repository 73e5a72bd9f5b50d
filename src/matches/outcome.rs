//! The ways in which a match can end.

use super::{
    friendly::DailyLimit,
    model::Match,
    types::{Forfeit, Seat, Status},
};
use crate::{
    clock::{SiteTime, Time},
    player::PlayerId,
    rankings::scoring::{PlayerResult, ScoredGame},
};

pub enum Ending {
    /// The limit decides whether its points are scored.
    Finished(Outcome, DailyLimit),
    /// The player in this seat loses a match in play.
    Forfeited(Seat, Forfeit),
    /// The challenger takes back a challenge that is still waiting.
    Cancelled,
    Declined,
    Expired,
    /// The site calls off a match, even one in play. Players see it as cancelled.
    Voided,
}

impl Ending {
    /// How an open match ends if its deadline has passed.
    pub fn of_overdue(match_: &Match, now: SiteTime) -> Option<Self> {
        match (match_.status(now), match_.turn_id) {
            (Status::Expired, _) if match_.ended_at.is_none() => Some(Self::Expired),
            (Status::Playing, Some(late)) if match_.is_overdue(now) => {
                Some(Self::Forfeited(match_.seat_of(late), Forfeit::OutOfTime))
            }
            _ => None,
        }
    }

    /// How a match ends when the player in `seat` walks away from it.
    pub(super) fn of_leaving(status: Status, seat: Seat) -> Self {
        match (status, seat) {
            (Status::Playing, _) => Self::Forfeited(seat, Forfeit::Resigned),
            (_, Seat::Challenger) => Self::Cancelled,
            (_, Seat::Opponent) => Self::Declined,
        }
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        match self {
            Self::Finished(outcome, _) => Some(outcome.clone()),
            Self::Forfeited(loser, why) => Some(Outcome {
                winner: Some(loser.other()),
                points: [0, 0],
                summary: why.summary(),
            }),
            Self::Cancelled | Self::Declined | Self::Expired | Self::Voided => None,
        }
    }

    /// The status after this ending, the one needed before it, and whether the match must be
    /// overdue or must not be. `None` allows either.
    pub(super) fn conditions(&self) -> (Status, Option<Status>, Option<bool>) {
        match self {
            Self::Finished(..) => (Status::Finished, None, Some(false)),
            Self::Forfeited(_, why) => {
                (Status::Finished, Some(Status::Playing), Some(*why == Forfeit::OutOfTime))
            }
            Self::Cancelled => (Status::Cancelled, Some(Status::Waiting), Some(false)),
            Self::Declined => (Status::Declined, Some(Status::Waiting), Some(false)),
            Self::Expired => (Status::Expired, Some(Status::Waiting), Some(true)),
            Self::Voided => (Status::Cancelled, None, None),
        }
    }
}

/// What a game decided about its match.
#[derive(Clone)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Seat>,
    /// What the challenger's score gains, and then the opponent's.
    pub points: [i64; 2],
    /// JSON for the game's own [`super::Game::describe`]. It must hold no secret.
    pub summary: String,
}

impl Outcome {
    pub(super) fn to_scored_game(&self, players: [PlayerId; 2], ended_at: Time) -> ScoredGame {
        let result = |seat: Seat| {
            let ([challenger, opponent], [challengers, opponents]) = (players, self.points);
            let (player, points) =
                seat.mine_first((challenger, challengers), (opponent, opponents)).0;
            PlayerResult { player, verdict: seat.verdict(self.winner), points }
        };
        ScoredGame { results: [Seat::Challenger, Seat::Opponent].map(result), ended_at }
    }
}
