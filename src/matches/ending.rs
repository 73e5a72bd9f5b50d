//! The one way that a match ends.

use super::{
    friendly::DailyLimit,
    game::{Kind, Scoring},
    model::Match,
    outcome::{Ending, Outcome},
    queries,
    types::{MatchId, Seat, Status},
};
use crate::{
    db::{self, Tx, execute, fetch_all, write_returning_optional},
    notifications::{EventKind, tell_players},
    player::PlayerId,
    rankings::{ratings, scoring, seasons},
};

/// How many matches one transaction ends when there are many, so that players' moves get a turn
/// between.
pub(super) const BATCH: i64 = 20;

#[derive(sqlx::FromRow)]
struct Ended {
    kind: Kind,
    challenger_id: PlayerId,
    opponent_id: Option<PlayerId>,
    scored: bool,
    /// Both players have moved.
    had_a_round: bool,
}

/// Ends each match that is still open, tells its players, and scores or rates it if it was finished.
/// Returns how many it ended. `by` is the player who caused this, and so knows already.
///
/// Of any endings that race, exactly one finds the match open. An [overdue](Match::is_overdue) match
/// can only end by its deadline, or be voided.
pub async fn end(
    tx: &mut Tx,
    by: Option<PlayerId>,
    endings: &[(MatchId, Ending)],
) -> db::Result<usize> {
    let mut count = 0;
    for (id, ending) in endings {
        let outcome = ending.outcome();
        let Some(ended) = close(tx, *id, ending, outcome.as_ref(), by).await? else { continue };
        count += 1;
        tell_players(tx, (ended.challenger_id, ended.opponent_id), EventKind::MatchEnded, id.0)
            .await?;
        let (Some(outcome), Some(opponent), true) = (outcome, ended.opponent_id, ended.scored)
        else {
            continue;
        };
        let players = [ended.challenger_id, opponent];
        match (ended.kind.info().scoring, ending) {
            (Some(Scoring::Points), Ending::Finished(_, limit)) => {
                score(tx, *id, players, &outcome, *limit).await?;
            }
            // A forfeit has no points.
            (Some(Scoring::Points) | None, _) => {}
            (Some(Scoring::Rating), _) => {
                let game = outcome.to_scored_game(players, tx.now());
                // Otherwise, accounts that are made only to resign would raise a rating.
                let winner_gains = ended.had_a_round;
                ratings::record(tx, ended.kind.name(), id.0, &game, winner_gains).await?;
            }
        }
    }
    Ok(count)
}

/// Counts a result in points, or marks it as a friendly if the pair has reached today's limit.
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
        let season = seasons::counting_for(tx, players).await?;
        scoring::record(tx, season, &[outcome.to_scored_game(players, now)]).await
    }
}

async fn close(
    tx: &mut Tx,
    id: MatchId,
    ending: &Ending,
    outcome: Option<&Outcome>,
    by: Option<PlayerId>,
) -> db::Result<Option<Ended>> {
    let (status, status_before, overdue) = ending.conditions();
    let [challenger_points, opponent_points] = outcome.map_or([0, 0], |outcome| outcome.points);
    let (now, site_now) = (tx.now(), tx.site_now());
    // The ending is marked unseen for a challenger who did not cause it. For the opponent, only
    // a result is, since a challenge that was withdrawn is no news to them.
    write_returning_optional!(
        tx,
        "UPDATE matches SET status = $2, turn_id = NULL, winner = $4, summary = $5,
                            challenger_points = $6, opponent_points = $7,
                            ended_at = CASE WHEN deadline < $11 AND move_seconds IS NULL
                                            THEN $3 - ($11 - deadline) ELSE $3 END,
                            challenger_moved = challenger_moved OR ($12 AND challenger_id IS NOT DISTINCT FROM turn_id),
                            opponent_moved = opponent_moved OR ($12 AND opponent_id IS NOT DISTINCT FROM turn_id),
                            challenger_missed = challenger_missed AND challenger_id IS DISTINCT FROM $8,
                            opponent_missed = opponent_missed AND opponent_id IS DISTINCT FROM $8,
                            challenger_unseen = challenger_id IS DISTINCT FROM $8,
                            opponent_unseen = ($2 = 'FINISHED' AND NOT against_bot
                                               AND opponent_id IS DISTINCT FROM $8)
         WHERE id = $1 AND ended_at IS NULL AND status = coalesce($9, status)
           AND (move_seconds IS NOT NULL OR (deadline <= $11) = coalesce($10, deadline <= $11))
         RETURNING kind, challenger_id, opponent_id, scored, challenger_moved AND opponent_moved AS had_a_round",
        id,
        status,
        now,
        outcome.and_then(|outcome| outcome.winner),
        outcome.map(|outcome| outcome.summary.as_str()),
        challenger_points,
        opponent_points,
        by,
        status_before,
        overdue,
        site_now,
        matches!(ending, Ending::Finished(..)),
    )
}

/// Ends these open matches of a player. `ending` decides how each one ends, unless it is overdue.
pub(super) async fn end_for(
    tx: &mut Tx,
    player: PlayerId,
    open: &[Match],
    ending: impl Fn(Status, Seat) -> Ending,
) -> db::Result<()> {
    let now = tx.site_now();
    let decide = |match_: &Match| {
        let in_time = || ending(match_.status(now), match_.seat_of(player));
        (match_.id, Ending::of_overdue(match_, now).unwrap_or_else(in_time))
    };
    let endings: Vec<_> = open.iter().map(decide).collect();
    end(tx, Some(player), &endings).await.map(drop)
}

/// Calls off the tournament's open matches, and returns how many there were.
pub async fn void_tournament(tx: &mut Tx, tournament_id: i64) -> db::Result<usize> {
    let sql = "SELECT id FROM matches WHERE tournament_id = $1 AND ended_at IS NULL ORDER BY id";
    let open: Vec<(MatchId,)> = fetch_all!(tx, sql, tournament_id)?;
    let endings: Vec<_> = open.into_iter().map(|(id,)| (id, Ending::Voided)).collect();
    end(tx, None, &endings).await
}

/// Ends every overdue match, a batch at a time.
pub async fn end_overdue(db: &db::Db) -> db::Result<()> {
    loop {
        let now = db.clock().site_now();
        let overdue = queries::overdue(&mut db.read().await?, now, BATCH).await?;
        let ending = |match_: &Match| Some((match_.id, Ending::of_overdue(match_, now)?));
        let endings: Vec<_> = overdue.iter().filter_map(ending).collect();
        let work = async |tx: &mut Tx| end(tx, None, &endings).await;
        if endings.is_empty() || db.transaction(db::Scope::WholeSite, work).await? == 0 {
            return Ok(());
        }
    }
}
