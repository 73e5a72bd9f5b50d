//! A finished match as others than its players see it: in the lobby, and behind a shared link.

use super::{
    game::Kind,
    model::Match,
    types::{MatchId, Seat},
    view::{MatchResult, MatchView},
};
use crate::{
    clock::Time,
    db::{self, Conn, fetch_all},
    player::{Participant, PlayerId},
    rankings::scoring::Verdict,
    web::{Layout, Message},
};

/// How many of the site's latest results are read, so that those left out cannot slow the lobby.
const LATEST_READ: i64 = 30;

pub struct PublicResult {
    pub id: MatchId,
    pub kind: Kind,
    /// In a draw, this is the challenger.
    pub winner: Participant,
    pub loser: Participant,
    pub is_draw: bool,
    pub ended_at: Time,
}

impl PublicResult {
    /// `game` must be finished.
    pub(super) fn new(match_: &Match) -> Self {
        let seat = match_.winner.unwrap_or(Seat::Challenger);
        let (winner, loser) = seat.mine_first(match_.challenger(), match_.opponent());
        let ended_at = match_.ended_at.unwrap_or(match_.created_at);
        Self {
            id: match_.id,
            kind: match_.kind,
            winner,
            loser,
            is_draw: match_.winner.is_none(),
            ended_at,
        }
    }

    /// Who won, in one line.
    pub fn headline(&self, layout: &Layout) -> Message {
        let message =
            if self.is_draw { Message::new("result-drew") } else { Message::new("result-beat") };
        message.with("winner", layout.name(&self.winner)).with("loser", layout.name(&self.loser))
    }

    pub fn game_name(&self) -> Message {
        self.kind.texts().title
    }
}

impl MatchView {
    /// What others would see of this player's result.
    pub fn public_result(&self, result: &MatchResult) -> PublicResult {
        let is_draw = result.verdict == Verdict::Draw;
        let (me, opponent) = (self.me.clone(), self.opponent.clone());
        let comes_first = result.is_win() || (is_draw && self.seat == Seat::Challenger);
        let (winner, loser) = if comes_first { (me, opponent) } else { (opponent, me) };
        let (id, kind, ended_at) = (self.id, self.kind, result.ended_at);
        PublicResult { id, kind, winner, loser, is_draw, ended_at }
    }
}

/// The latest games between two members, newest first. It leaves out a result that `viewer` has
/// yet to reveal, and any game of someone whom they may not see.
pub async fn recent_results(
    conn: &mut Conn,
    viewer: PlayerId,
    limit: i64,
) -> db::Result<Vec<PublicResult>> {
    let games: Vec<Match> = fetch_all!(
        conn,
        "SELECT m.* FROM (
             SELECT id, ended_at FROM matches
             WHERE status = 'FINISHED' AND NOT against_bot AND tournament_id IS NULL
             ORDER BY ended_at DESC, id DESC LIMIT $2) AS latest
         JOIN matches_with_names m ON m.id = latest.id
         WHERE NOT (m.challenger_id = $1 AND m.challenger_unseen)
           AND NOT (m.opponent_id = $1 AND m.opponent_unseen)
           AND (m.challenger_id = $1 OR (SELECT count(*) FROM visible_players WHERE viewer_id = $1 AND id = m.challenger_id) = 1)
           AND (m.opponent_id = $1 OR (SELECT count(*) FROM visible_players WHERE viewer_id = $1 AND id = m.opponent_id) = 1)
         ORDER BY latest.ended_at DESC, latest.id DESC LIMIT $3",
        viewer,
        LATEST_READ,
        limit,
    )?;
    Ok(games.iter().map(PublicResult::new).collect())
}
