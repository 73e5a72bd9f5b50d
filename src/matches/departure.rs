//! Ending and removing the matches of an account that is suspended, reset or deleted.

use super::{
    ending::{self, BATCH},
    model::Match,
    outcome::Ending,
    queries,
    types::Status,
};
use crate::{
    db::{self, Tx, execute},
    feature::AccountChange,
    player::PlayerId,
};

/// How many matches against the bot one transaction removes.
const PRACTICE_BATCH: i64 = 50;

/// Does one batch of the work of a coming change, and returns whether there was any. Repeated in
/// transactions of its own, it lets other players move between them. It leaves the last few matches
/// to the change itself, and so does nothing for most accounts. Every batch leaves valid data, so
/// a change that is interrupted can simply be asked for again.
pub async fn shorten_backlog(
    tx: &mut Tx,
    player: PlayerId,
    change: AccountChange,
) -> db::Result<bool> {
    let mut open = queries::open_of(tx, player, BATCH).await?;
    let is_full = open.len() as i64 == BATCH;
    // A tournament's match ends together with the player's part in the tournament.
    open.retain(|match_| is_full && match_.tournament_id.is_none() && is_ended_by(match_, change));
    match change {
        _ if !open.is_empty() => end_open(tx, player, &open, change).await.map(|()| true),
        AccountChange::Deleted => {
            let sql = "DELETE FROM matches WHERE id IN (
                           SELECT id FROM matches WHERE challenger_id = $1 AND against_bot
                           ORDER BY id DESC LIMIT $2 OFFSET $2)";
            Ok(execute!(tx, sql, player, PRACTICE_BATCH)? > 0)
        }
        _ => Ok(false),
    }
}

/// An admin who suspends an opponent, or whose reset link opens either account of a match that they
/// are playing, loses that match. They could otherwise get out of it, or resign for the other.
pub async fn forfeit_for_admin(tx: &mut Tx, admin: PlayerId, player: PlayerId) -> db::Result<()> {
    let mut open = queries::open_of(tx, admin, i64::MAX).await?;
    open.retain(|match_| match_.has_player(player) && match_.is_in_play());
    ending::end_for(tx, admin, &open, Ending::of_leaving).await
}

/// A match in play outlasts a new password, or asking for a reset link would get out of a loss.
fn is_ended_by(match_: &Match, change: AccountChange) -> bool {
    !matches!(change, AccountChange::PasswordReset) || !match_.is_in_play()
}

/// Ends the player's open matches.
pub(super) async fn end_all(
    tx: &mut Tx,
    player: PlayerId,
    change: AccountChange,
) -> db::Result<()> {
    let mut open = queries::open_of(tx, player, i64::MAX).await?;
    open.retain(|match_| is_ended_by(match_, change));
    end_open(tx, player, &open, change).await
}

/// A deleted player's other matches stay, since they are their opponents' history too.
pub(super) async fn remove_practice(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    execute!(tx, "DELETE FROM matches WHERE challenger_id = $1 AND against_bot", player).map(drop)
}

async fn end_open(
    tx: &mut Tx,
    player: PlayerId,
    open: &[Match],
    change: AccountChange,
) -> db::Result<()> {
    let ending = |status, seat| match (change, status) {
        (AccountChange::Deleted, Status::Playing) => Ending::of_leaving(status, seat),
        (AccountChange::Deleted, _) => Ending::Cancelled,
        _ => Ending::Voided,
    };
    ending::end_for(tx, player, open, ending).await
}
