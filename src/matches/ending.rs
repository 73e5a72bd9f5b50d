//! The one way that a match ends.

use super::{
    friendly::DailyLimit,
    model::{Match, MatchId, Seat, Status},
    queries,
};
use crate::{
    clock::Time,
    db::{self, Tx, execute, update_returning},
    notifications::{EventKind, tell_player},
    player::PlayerId,
    rankings::scoring::{self, PlayerResult, ScoredGame},
};

/// How many overdue matches one transaction expires, so that players' moves get a turn between.
const EXPIRY_BATCH: i64 = 200;

pub enum Ending {
    /// The limit decides whether the outcome is scored.
    Finished(Outcome, DailyLimit),
    Cancelled,
    Declined,
    Expired,
}

/// What a game decided about its match.
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Seat>,
    /// The challenger's points, and then the opponent's.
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

#[derive(sqlx::FromRow)]
struct Ended {
    challenger_id: PlayerId,
    opponent_id: Option<PlayerId>,
    scored: bool,
}

/// Ends each match that is still open, tells its players, and scores it if it was finished.
/// Returns how many it ended. `by` is the player who caused this, and so knows already.
///
/// Of any endings that race, exactly one finds the match open. An overdue challenge can only expire.
pub async fn end(
    tx: &mut Tx,
    by: Option<PlayerId>,
    endings: &[(MatchId, Ending)],
) -> db::Result<usize> {
    let mut count = 0;
    for (id, ending) in endings {
        let Some(ended) = close(tx, *id, ending, by).await? else { continue };
        count += 1;
        for player in [ended.challenger_id].into_iter().chain(ended.opponent_id) {
            tell_player(tx, player, EventKind::MatchEnded, id.0).await?;
        }
        if let (Ending::Finished(outcome, limit), Some(opponent), true) =
            (ending, ended.opponent_id, ended.scored)
        {
            score(tx, *id, [ended.challenger_id, opponent], outcome, *limit).await?;
        }
    }
    Ok(count)
}

/// Counts a finished match, or marks it as a friendly if the pair has reached today's limit.
async fn score(
    tx: &mut Tx,
    id: MatchId,
    players @ [challenger, opponent]: [PlayerId; 2],
    outcome: &Outcome,
    limit: DailyLimit,
) -> db::Result<()> {
    let now = tx.now();
    let today = tx.clock().calendar.day(now);
    if limit.reached_with(tx, challenger, today).await?.contains(&opponent) {
        execute!(tx, "UPDATE matches SET scored = FALSE WHERE id = $1", id).map(drop)
    } else {
        scoring::record(tx, &[outcome.to_scored_game(players, now)]).await
    }
}

async fn close(
    tx: &mut Tx,
    id: MatchId,
    ending: &Ending,
    by: Option<PlayerId>,
) -> db::Result<Option<Ended>> {
    let (status, outcome) = match ending {
        Ending::Finished(outcome, _) => (Status::Finished, Some(outcome)),
        Ending::Cancelled => (Status::Cancelled, None),
        Ending::Declined => (Status::Declined, None),
        Ending::Expired => (Status::Expired, None),
    };
    let [challenger_points, opponent_points] = outcome.map_or([0, 0], |outcome| outcome.points);
    let now = tx.now();
    // The ending is marked unseen for a challenger who did not cause it. For the opponent, only
    // a result is, since a challenge that was withdrawn is no news to them.
    update_returning!(
        tx,
        "UPDATE matches SET status = $2, turn_id = NULL, winner = $4, summary = $5,
                            challenger_points = $6, opponent_points = $7,
                            ended_at = CASE WHEN deadline < $3 THEN deadline ELSE $3 END,
                            challenger_unseen = challenger_id IS DISTINCT FROM $8,
                            opponent_unseen = ($2 = 'FINISHED' AND NOT against_bot
                                               AND opponent_id IS DISTINCT FROM $8)
         WHERE id = $1 AND ended_at IS NULL AND (status = 'WAITING' AND deadline <= $3) = ($2 = 'EXPIRED')
         RETURNING challenger_id, opponent_id, scored",
        id,
        status,
        now,
        outcome.and_then(|outcome| outcome.winner),
        outcome.map(|outcome| outcome.summary.as_str()),
        challenger_points,
        opponent_points,
        by,
    )
}

/// Ends every open match of a player, or only those against `other`. `ending` decides how each
/// one ends, unless it is overdue.
pub(super) async fn end_all_of(
    tx: &mut Tx,
    player: PlayerId,
    other: Option<PlayerId>,
    ending: fn(Seat) -> Ending,
) -> db::Result<()> {
    let open = match other {
        Some(other) => queries::open_between(tx, player, other).await?,
        None => queries::open_of(tx, player).await?,
    };
    let now = tx.now();
    let decide = |game: &Match| match game.status(now) {
        Status::Expired => (game.id, Ending::Expired),
        _ => (game.id, ending(game.seat_of(player))),
    };
    let endings: Vec<_> = open.iter().map(decide).collect();
    end(tx, Some(player), &endings).await.map(drop)
}

/// Expires every overdue match, a batch at a time.
pub async fn expire_overdue(db: &db::Db) -> db::Result<()> {
    loop {
        let overdue =
            queries::overdue(&mut db.read().await?, db.clock().now(), EXPIRY_BATCH).await?;
        let endings: Vec<_> = overdue.into_iter().map(|id| (id, Ending::Expired)).collect();
        let work = async |tx: &mut Tx| end(tx, None, &endings).await;
        if endings.is_empty() || db.transaction(db::Scope::WholeSite, work).await? == 0 {
            return Ok(());
        }
    }
}
