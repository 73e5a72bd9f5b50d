//! The table `events`.

use crate::{
    db::{self, Topic, Tx, execute, write_returning_all},
    player::PlayerId,
};

/// A topic keeps at least this many of its newest events, and at most twice as many.
const KEPT: i64 = 50;

#[derive(Clone, Copy)]
#[expect(clippy::enum_variant_names, reason = "the prefix says what the subject's id refers to")]
pub enum EventKind {
    MatchCreated,
    /// Someone has taken the empty seat of a challenge link.
    MatchAccepted,
    /// A match of several moves has started, or a move has been made in it.
    MatchMoved,
    MatchEnded,
}

impl EventKind {
    fn as_str(self) -> &'static str {
        match self {
            Self::MatchCreated => "MATCH_CREATED",
            Self::MatchAccepted => "MATCH_ACCEPTED",
            Self::MatchMoved => "MATCH_MOVED",
            Self::MatchEnded => "MATCH_ENDED",
        }
    }
}

/// The topic of everything that concerns one player.
pub fn player_topic(player: PlayerId) -> Topic {
    Topic::of_player(player)
}

/// Stores an event about the subject for one player or two, and wakes their polls once the
/// transaction has committed.
pub async fn tell_players(
    tx: &mut Tx,
    (first, second): (PlayerId, Option<PlayerId>),
    kind: EventKind,
    subject_id: i64,
) -> db::Result<()> {
    // A player's lock keeps two transactions from taking the same number.
    second.into_iter().chain([first]).try_for_each(|player| tx.require_in_scope(player))?;
    let sql = "INSERT INTO events (topic, number, kind, subject_id, created_at)
               SELECT column1, (SELECT coalesce(max(number), 0) + 1 FROM events WHERE topic = column1), $3, $4, $5
               FROM (VALUES ($1), ($2)) AS told WHERE column1 IS NOT NULL RETURNING topic, number";
    let (first, second, now) = (player_topic(first), second.map(player_topic), tx.now());
    let stored: Vec<(Topic, i64)> =
        write_returning_all!(tx, sql, first, second, kind.as_str(), subject_id, now)?;
    for (topic, number) in stored {
        if number % KEPT == 0 {
            remove_up_to(tx, &topic, number - KEPT).await?;
        }
        tx.wake(topic);
    }
    Ok(())
}

pub async fn remove_all_of(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    remove_up_to(tx, &player_topic(player), i64::MAX).await
}

async fn remove_up_to(tx: &mut Tx, topic: &Topic, number: i64) -> db::Result<()> {
    execute!(tx, "DELETE FROM events WHERE topic = $1 AND number <= $2", topic, number).map(drop)
}
