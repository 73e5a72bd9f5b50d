//! Making a match, and seating the player who accepts a challenge link.

use super::{
    game::Kind,
    limits,
    model::Match,
    outcome::Outcome,
    types::{Against, MatchId, Opponent},
};
use crate::{
    accounts::queries::mark_active,
    clock::Time,
    db::{
        self, Tx,
        bulk::{self, Value},
        execute, write_returning_one,
    },
    notifications::{EventKind, tell_players},
    player::PlayerId,
    rankings::scoring,
    token::Token,
    web::Result,
};

/// Makes a challenge that waits `lifetime` seconds for its opponent, or refuses if the limits or a
/// block forbid it. The transaction's scope must be [`Opponent::scope`].
pub async fn create(
    tx: &mut Tx,
    lifetime: i64,
    kind: Kind,
    challenger: PlayerId,
    opponent: Opponent,
) -> Result<MatchId> {
    let (now, deadline) = (tx.now(), tx.site_now().plus(lifetime));
    limits::check(tx, kind, challenger, opponent).await?;
    let (id,): (MatchId,) = write_returning_one!(
        tx,
        "INSERT INTO matches (kind, status, challenger_id, opponent_id, turn_id, against_bot, scored,
                              link_token, created_at, deadline, challenger_moved, opponent_moved)
         VALUES ($1, 'WAITING', $2, $3, $3, $4, $8, $5, $6, $7, FALSE, FALSE) RETURNING id",
        kind.name(),
        challenger,
        opponent.player(),
        opponent == Opponent::Bot,
        (opponent == Opponent::Link).then(Token::random),
        now,
        deadline,
        opponent != Opponent::Bot && kind.info().scoring.is_some(),
    )?;
    mark_active(tx, challenger).await?;
    // The bot answers at once, so a match against it is news only when it ends.
    if opponent != Opponent::Bot {
        tell_players(tx, (challenger, opponent.player()), EventKind::MatchCreated, id.0).await?;
    }
    Ok(id)
}

/// Makes and deals a match against the teaching bot, which belongs to a tournament and has no clock.
pub async fn create_warm_up(
    tx: &mut Tx,
    lifetime: i64,
    kind: Kind,
    tournament_id: i64,
    player: PlayerId,
) -> db::Result<MatchId> {
    let (now, deadline) = (tx.now(), tx.site_now().plus(lifetime));
    let sql = "INSERT INTO matches (kind, status, challenger_id, turn_id, against_bot, scored, created_at, deadline,
                                    tournament_id, challenger_moved, opponent_moved)
               VALUES ($1, 'PLAYING', $2, $2, TRUE, FALSE, $3, $4, $5, FALSE, FALSE) RETURNING id";
    let (id,) = write_returning_one!(tx, sql, kind.name(), player, now, deadline, tournament_id)?;
    kind.deal_live(tx, id, Against::TeachingBot).await?;
    Ok(id)
}

/// Seats the opponent of a link that the caller has found open in this transaction.
pub(super) async fn accept_link(tx: &mut Tx, match_: &Match, opponent: PlayerId) -> db::Result<()> {
    let sql = "UPDATE matches SET opponent_id = $2, turn_id = $2 WHERE id = $1";
    execute!(tx, sql, match_.id, opponent)?;
    mark_active(tx, opponent).await?;
    tell_players(tx, (match_.challenger_id, Some(opponent)), EventKind::MatchAccepted, match_.id.0)
        .await
}

/// A finished match of the past, for `cardduel demo`.
pub struct FinishedMatch {
    pub players: [PlayerId; 2],
    pub outcome: Outcome,
    pub ended_at: Time,
}

/// Stores these matches, numbered from `first`.
pub async fn create_finished(
    tx: &mut Tx,
    kind: Kind,
    first: MatchId,
    games: &[FinishedMatch],
) -> db::Result<()> {
    let rows = (first.0..).zip(games).map(|(id, FinishedMatch { players, outcome, ended_at })| {
        let ([challenger, opponent], [challenger_points, opponent_points]) =
            (players, outcome.points);
        let mut row =
            bulk::integers([id, challenger.0, opponent.0, challenger_points, opponent_points]);
        row.extend([ended_at.0; 3].map(Value::from));
        row.extend([kind.name(), "FINISHED", &outcome.summary].map(Value::from));
        row.extend([false, true].map(Value::from));
        row.push(Value::Text(outcome.winner.map(|seat| seat.as_str().into())));
        row
    });
    let table = "matches (id, challenger_id, opponent_id, challenger_points, opponent_points, created_at, deadline,
                          ended_at, kind, status, summary, against_bot, scored, winner)";
    bulk::insert(tx, table, rows).await?;
    bulk::resume_ids(tx, "matches").await
}

impl FinishedMatch {
    pub fn to_scored_game(&self) -> scoring::ScoredGame {
        self.outcome.to_scored_game(self.players, self.ended_at)
    }
}
