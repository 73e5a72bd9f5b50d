//! Calling a tournament off.

use super::{
    calls, counting,
    model::{Phase, Tournament},
    store,
};
use crate::{
    db::{self, Tx},
    matches,
    player::ClassId,
};

/// A weekly one then no longer repeats. Save the tournament afterwards.
pub async fn cancel(tx: &mut Tx, tournament: &mut Tournament) -> db::Result<()> {
    matches::void_tournament(tx, tournament.id.0).await?;
    counting::count_results(tx, tournament).await?;
    (tournament.phase, tournament.ended_at) = (Phase::Cancelled, Some(tx.now()));
    (tournament.held, tournament.held_by_silence, tournament.weekly) = (false, false, false);
    calls::end_all(tx, tournament.id).await
}

pub async fn cancel_all_of(tx: &mut Tx, class: ClassId) -> db::Result<()> {
    for mut tournament in store::open_of_class(tx, class).await? {
        cancel(tx, &mut tournament).await?;
        store::save_change(tx, &mut tournament).await?;
    }
    Ok(())
}
