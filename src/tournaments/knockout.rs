//! The final's part of a step, and the podium. One game is played at a time, for all to watch.

use super::{
    awards, calls,
    entries::{self, Entry},
    games::{self, Pairing},
    guesses,
    model::{Phase, Tournament},
    rules::bracket,
};
use crate::{
    db::{self, Tx},
    player::PlayerId,
};

/// How long the big screen shows the bracket or a game's result before the final goes on.
const INTERVAL_SECONDS: i64 = 6;
const PODIUM_PLACES: i64 = 3;

/// Seeds the final once the arena's last game has ended, or finishes a tournament that has no final.
pub async fn begin(tx: &mut Tx, tournament: &mut Tournament) -> db::Result<()> {
    let (mut finalists, now) =
        (entries::ranked(tx, tournament.id, 0, i64::MAX).await?, tx.site_now());
    finalists.retain(|entry| entry.may_be_seeded(now));
    finalists.truncate(bracket::size(tournament.finalists, finalists.len()));
    if finalists.is_empty() {
        return finish(tx, tournament, Vec::new()).await;
    }
    let seeded = (1..).zip(finalists).map(|(seed, entry)| Entry { seed: Some(seed), ..entry });
    entries::save_progress(tx, seeded).await?;
    tournament.phase = Phase::Final;
    start_interval(tx, tournament);
    Ok(())
}

/// Returns the next game, once it is due and both of its players are ready.
pub async fn go_on(
    tx: &mut Tx,
    tournament: &mut Tournament,
    game_ended: bool,
) -> db::Result<Option<Pairing>> {
    let now = tx.site_now();
    if game_ended {
        start_interval(tx, tournament);
    }
    if games::count_in_play(tx, tournament.id).await? > 0 {
        return publish_moves(tx, tournament).await.map(|()| None);
    }
    if !tournament.is_due(now) {
        return Ok(None);
    }
    let (bracket, finalists) = games::bracket(tx, tournament.id).await?;
    let next = bracket.current().and_then(|series| Some((series, series.next_game()?)));
    let Some((series, [first, second])) = next else {
        return finish(tx, tournament, bracket.order()).await.map(|()| None);
    };
    let mut pair: Vec<_> = finalists.iter().filter(|entry| series.has(entry.player_id)).collect();
    for entry in &pair {
        tournament.unpublished |= calls::update(tx, entry).await?;
    }
    if pair.iter().all(|entry| entry.is_free(now)) {
        let series = Some(series.number);
        return Ok(Some(Pairing { first, second: Some(second), series, rematch_gap: 0 }));
    }
    // If both forfeit, the better seed goes through.
    pair.sort_by_key(|entry| (entry.is_removed(), calls::has_run_out(entry, now)));
    if let [winner, absent] = pair.as_slice()
        && (absent.is_removed() || calls::has_run_out(absent, now))
    {
        let players = [winner.player_id, absent.player_id];
        games::record_walkover(tx, tournament.id, series.number, players).await?;
        calls::end_all(tx, tournament.id).await?;
        start_interval(tx, tournament);
    }
    Ok(None)
}

fn start_interval(tx: &Tx, tournament: &mut Tournament) {
    tournament.due_at = Some(tx.site_now().plus(INTERVAL_SECONDS));
    tournament.unpublished = true;
}

async fn publish_moves(tx: &mut Tx, tournament: &mut Tournament) -> db::Result<()> {
    if let Some((_, match_)) = games::latest_of_final(tx, tournament.id).await? {
        let table = match_.kind.watch(tx, match_.id, match_.challenger_id).await?;
        if games::note_moves(tx, match_.id, table.moves()).await? {
            guesses::count_revealed(tx, tournament.id, match_.id, &table).await?;
            tournament.unpublished = true;
        }
    }
    Ok(())
}

/// The podium has the finalists in this order, and then the best of those who have played.
pub async fn finish(
    tx: &mut Tx,
    tournament: &mut Tournament,
    finalists: Vec<PlayerId>,
) -> db::Result<()> {
    let mut best = entries::ranked(tx, tournament.id, 0, i64::MAX).await?;
    best.retain(|entry| entry.tally.played > 0 || entry.seed.is_some());
    best.sort_by_key(|entry| {
        finalists.iter().position(|player| *player == entry.player_id).unwrap_or(usize::MAX)
    });
    let podium = (1..=PODIUM_PLACES).zip(best);
    let placed = podium.map(|(place, entry)| Entry { place: Some(place), ..entry });
    entries::save_progress(tx, placed).await?;
    awards::give(tx, tournament.id).await?;
    (tournament.phase, tournament.ended_at) = (Phase::Finished, Some(tx.now()));
    tournament.unpublished = true;
    Ok(())
}
