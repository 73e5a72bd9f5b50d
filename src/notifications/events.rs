//! The table `events`.

use crate::{
    db::{self, Topic, Tx, bulk, execute},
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

/// Like [`tell_each`], for the one or two players of a match.
pub async fn tell_players(
    tx: &mut Tx,
    (first, second): (PlayerId, Option<PlayerId>),
    kind: EventKind,
    subject_id: i64,
) -> db::Result<()> {
    let told: Vec<_> = second.into_iter().chain([first]).map(|id| (id, subject_id)).collect();
    tell_each(tx, kind, &told).await
}

/// Stores an event for each of these different players, about the subject whose id is beside them.
/// It wakes their polls once the transaction has committed.
pub async fn tell_each(tx: &mut Tx, kind: EventKind, told: &[(PlayerId, i64)]) -> db::Result<()> {
    let mut rows = Vec::new();
    for &(player, subject_id) in told {
        // A player's lock keeps two transactions from taking the same number.
        tx.require_in_scope(player)?;
        let topic = player_topic(player);
        rows.push(vec![
            topic.name().into(),
            kind.as_str().into(),
            subject_id.into(),
            tx.now().0.into(),
        ]);
    }
    let sql = "INSERT INTO events (topic, number, kind, subject_id, created_at)
               SELECT column1, (SELECT coalesce(max(number), 0) + 1 FROM events WHERE topic = column1),
                      column2, CAST(column3 AS BIGINT), CAST(column4 AS BIGINT)
               FROM (VALUES ($1, $2, $3, $4)) AS told RETURNING topic, number";
    let stored: Vec<(Topic, i64)> = bulk::write_returning(tx, sql, rows).await?;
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
