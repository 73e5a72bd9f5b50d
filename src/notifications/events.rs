//! The table `events`.

use crate::{
    db::{self, Topic, Tx, execute, write_returning_all},
    player::PlayerId,
};

/// A topic keeps at least this many of its newest events, and at most twice as many.
const KEPT: i64 = 50;

#[derive(Clone, Copy, sqlx::Type)]
#[sqlx(type_name = "text", rename_all = "SCREAMING_SNAKE_CASE")]
#[expect(clippy::enum_variant_names, reason = "the prefix says what the subject's id refers to")]
pub enum EventKind {
    MatchCreated,
    /// Someone has taken the empty seat of a challenge link.
    MatchAccepted,
    /// A match of several moves has started, or a move has been made in it.
    MatchMoved,
    MatchEnded,
}

/// The topic of everything that concerns one player.
pub fn player_topic(player: PlayerId) -> Topic {
    Topic::new("player", player.0)
}

/// Stores an event for each of one or two players, and wakes their polls once the transaction has
/// committed.
pub async fn tell_players(
    tx: &mut Tx,
    (first, second): (PlayerId, Option<PlayerId>),
    kind: EventKind,
    subject_id: i64,
) -> db::Result<()> {
    // A player's lock keeps two transactions from taking the same number.
    second.into_iter().chain([first]).try_for_each(|player| tx.require_in_scope(player))?;
    let now = tx.now();
    let stored: Vec<(Topic, i64)> = write_returning_all!(
        tx,
        "INSERT INTO events (topic, number, kind, subject_id, created_at)
         SELECT told.topic, (SELECT coalesce(max(number), 0) + 1 FROM events WHERE topic = told.topic), $3, $4, $5
         FROM (SELECT $1 AS topic UNION ALL SELECT $2) AS told WHERE told.topic IS NOT NULL
         RETURNING topic, number",
        player_topic(first),
        second.map(player_topic),
        kind,
        subject_id,
        now,
    )?;
    for (topic, number) in stored {
        if number % KEPT == 0 {
            remove_up_to(tx, &topic, number - KEPT).await?;
        }
        tx.wake(topic);
    }
    Ok(())
}

pub(super) async fn remove_up_to(tx: &mut Tx, topic: &Topic, number: i64) -> db::Result<()> {
    execute!(tx, "DELETE FROM events WHERE topic = $1 AND number <= $2", topic, number).map(drop)
}
