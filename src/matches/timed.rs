//! The matches of a tournament. They start in play, move no score, and have a move clock that the
//! tournament keeps. A move is in time until the tournament has acted on the clock.

use super::{
    ending,
    kind::Kind,
    model::{Match, MatchId, Seat},
    outcome::{Ending, Forfeit},
};
use crate::{
    clock::{SiteTime, Time},
    db::{
        self, Tx,
        bulk::{self, Value},
        execute, fetch_all,
    },
    notifications::{EventKind, tell_each},
    player::PlayerId,
};

/// The `deadline` of such a match, in the year 9000, which keeps the periodic job away from it.
const NEVER: SiteTime = SiteTime(221_845_392_000);

const JUST_ENDED_SECONDS: i64 = 30;

/// The columns of `matches` that only a tournament's match has.
#[derive(Clone, Copy, sqlx::FromRow)]
pub(super) struct Timing {
    pub tournament_id: Option<i64>,
    pub move_seconds: Option<i64>,
    pub move_deadline: Option<SiteTime>,
}

/// What a page shows of a match's tournament.
#[derive(Clone, Copy)]
pub struct MoveClock {
    pub tournament_id: i64,
    pub move_seconds: i64,
    pub seconds_left: i64,
    ended_at: Option<Time>,
}

impl MoveClock {
    pub fn has_just_ended(&self, now: Time) -> bool {
        self.ended_at.is_some_and(|ended_at| ended_at.plus(JUST_ENDED_SECONDS) > now)
    }
}

impl Match {
    pub fn is_timed(&self) -> bool {
        self.timing.tournament_id.is_some()
    }

    pub fn move_clock(&self, now: SiteTime) -> Option<MoveClock> {
        Some(MoveClock {
            tournament_id: self.timing.tournament_id?,
            move_seconds: self.timing.move_seconds?,
            seconds_left: (self.timing.move_deadline?.0 - now.0).max(0),
            ended_at: self.ended_at,
        })
    }

    pub fn is_turn_of(&self, seat: Seat) -> bool {
        self.turn_id.is_some() && self.turn_id == self.player_in(seat)
    }
}

/// Who plays a match. Without a second player, it is against the bot.
#[derive(Clone, Copy, sqlx::FromRow)]
pub struct Pairing {
    /// The player who makes the first move, apart from any by the bot.
    pub first: PlayerId,
    pub second: Option<PlayerId>,
}

/// A match that its game has yet to deal.
#[derive(sqlx::FromRow)]
pub struct NewMatch {
    pub id: MatchId,
    #[sqlx(flatten)]
    pub pairing: Pairing,
}

impl Pairing {
    pub fn players(self) -> impl Iterator<Item = PlayerId> {
        self.second.into_iter().chain([self.first])
    }
}

/// Makes a match for each pairing, starts its move clock and tells its players. `first_seat` is
/// the seat that moves first between two people.
pub async fn create(
    tx: &mut Tx,
    tournament_id: i64,
    move_seconds: i64,
    kind: Kind,
    first_seat: Seat,
    pairings: &[Pairing],
) -> db::Result<Vec<NewMatch>> {
    let (now, move_deadline) = (tx.now(), tx.site_now().plus(move_seconds));
    let rows = pairings.iter().map(|&Pairing { first, second }| {
        let (challenger, opponent) = match (first_seat, second) {
            (Seat::Opponent, Some(second)) => (second, Some(first)),
            _ => (first, second),
        };
        let mut row = bulk::integers([tournament_id, challenger.0, first.0]);
        row.extend(bulk::integers([now.0, NEVER.0, move_seconds, move_deadline.0]));
        row.push(Value::Integer(opponent.map(|id| id.0)));
        row.extend([kind.as_str(), "PLAYING"].map(Value::from));
        row.extend([opponent.is_none(), false].map(Value::from));
        row
    });
    let sql = "INSERT INTO matches (tournament_id, challenger_id, turn_id, created_at, deadline, move_seconds,
                                    move_deadline, opponent_id, kind, status, against_bot, scored)
               VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)
               RETURNING id, turn_id AS first,
                         CASE WHEN turn_id = challenger_id THEN opponent_id ELSE challenger_id END AS second";
    let games: Vec<NewMatch> = bulk::write_returning(tx, sql, rows.collect::<Vec<_>>()).await?;
    let mut told = Vec::new();
    for NewMatch { id, pairing } in &games {
        told.extend(pairing.players().map(|player| (player, id.0)));
    }
    tell_each(tx, EventKind::MatchMoved, &told).await?;
    Ok(games)
}

/// The tournament's matches whose move clock has run out, each with the player who is late.
pub async fn out_of_time(
    tx: &mut Tx,
    tournament_id: i64,
    now: SiteTime,
) -> db::Result<Vec<(Match, PlayerId)>> {
    // Times are whole seconds, so waiting for the next one never cuts a player's time short.
    let sql = "SELECT * FROM matches_with_names
               WHERE tournament_id = $1 AND ended_at IS NULL AND move_deadline < $2 ORDER BY move_deadline, id";
    let late: Vec<Match> = fetch_all!(tx, sql, tournament_id, now)?;
    Ok(late
        .into_iter()
        .filter_map(|match_| match_.turn_id.map(|player| (match_, player)))
        .collect())
}

/// Ends the match as a loss for this player, unless it has ended already.
pub async fn forfeit(tx: &mut Tx, match_: &Match, loser: PlayerId, why: Forfeit) -> db::Result<()> {
    if why == Forfeit::OutOfTime {
        let now = tx.site_now();
        execute!(
            tx,
            "UPDATE matches SET deadline = $2 WHERE id = $1 AND ended_at IS NULL",
            match_.id,
            now
        )?;
    }
    ending::end(tx, None, &[(match_.id, Ending::Forfeited(match_.seat_of(loser), why))])
        .await
        .map(drop)
}

/// Calls off the tournament's open matches, and returns how many there were.
pub async fn void_all(tx: &mut Tx, tournament_id: i64) -> db::Result<usize> {
    let sql = "SELECT id FROM matches WHERE tournament_id = $1 AND ended_at IS NULL ORDER BY id";
    let open: Vec<(MatchId,)> = fetch_all!(tx, sql, tournament_id)?;
    let endings: Vec<_> = open.into_iter().map(|(id,)| (id, Ending::Voided)).collect();
    ending::end(tx, None, &endings).await
}
