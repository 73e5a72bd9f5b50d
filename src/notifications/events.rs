//! The table `events`.

use crate::{
    db::{self, Topic, Tx, execute, insert_returning},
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

/// Stores an event for the player, and wakes their polls once the transaction has committed.
pub async fn tell_player(
    tx: &mut Tx,
    player: PlayerId,
    kind: EventKind,
    subject_id: i64,
) -> db::Result<()> {
    // The player's lock keeps two transactions from taking the same number.
    tx.require_in_scope(player)?;
    let (topic, now) = (player_topic(player), tx.now());
    let (number,): (i64,) = insert_returning!(
        tx,
        "INSERT INTO events (topic, number, kind, subject_id, created_at)
         VALUES ($1, (SELECT coalesce(max(number), 0) + 1 FROM events WHERE topic = $1), $2, $3, $4)
         RETURNING number",
        &topic,
        kind,
        subject_id,
        now,
    )?;
    if number % KEPT == 0 {
        remove_up_to(tx, &topic, number - KEPT).await?;
    }
    tx.wake(topic);
    Ok(())
}

pub(super) async fn remove_up_to(tx: &mut Tx, topic: &Topic, number: i64) -> db::Result<()> {
    execute!(tx, "DELETE FROM events WHERE topic = $1 AND number <= $2", topic, number).map(drop)
}
