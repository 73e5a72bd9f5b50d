//! Dealing a match and storing its moves, inside the caller's transaction.

use anyhow::anyhow;

use super::{
    bots_beaten, habits,
    store::{self, Bluff, Deal},
};
use crate::{
    db::{self, Tx},
    matches::{self, DailyLimit, Ending, Match, MatchId, Seat},
    player::PlayerId,
    seed::Seed,
    web::{App, Error, Result},
};

/// Finds a match among the player's own. If a move is overdue, the match is first ended, since the
/// periodic job may not have come by yet.
pub async fn load(app: &App, id: MatchId, me: PlayerId) -> Result<Bluff> {
    let found = store::find(&mut app.db.read().await?, id, me).await?;
    let bluff = found.ok_or(Error::NotFound)?;
    let Some(ending @ Ending::Forfeited(..)) =
        Ending::of_overdue(&bluff.match_, app.clock.site_now())
    else {
        return Ok(bluff);
    };
    let work = async |tx: &mut Tx| {
        matches::end(tx, None, &[(id, ending)]).await?;
        store::find(tx, id, me).await
    };
    app.db.transaction(bluff.match_.scope(), work).await?.ok_or(Error::NotFound)
}

/// Deals a challenge between two people that the caller has found waiting in this transaction.
pub async fn deal(app: &App, tx: &mut Tx, match_: &Match) -> db::Result<()> {
    matches::mark_friendly_at_limit(tx, match_, DailyLimit::new(&app.config)).await?;
    let seed = Seed::random(&mut rand::rng());
    start(app, tx, match_, &Deal::new(seed, None)).await
}

/// Stores a new deal, with the bot's first attack if there is one.
pub async fn start(app: &App, tx: &mut Tx, match_: &Match, deal: &Deal) -> db::Result<()> {
    store::insert(tx, match_.id, deal).await?;
    save(app, tx, match_, deal, 0, None).await
}

/// Stores the moves that were made since the match had `rounds_before` finished rounds, and then
/// ends the match or passes the turn. The caller has checked the match's version in this
/// transaction. `by` is the player who moved.
pub async fn save(
    app: &App,
    tx: &mut Tx,
    match_: &Match,
    deal: &Deal,
    rounds_before: usize,
    by: Option<PlayerId>,
) -> db::Result<()> {
    let table = deal.table();
    store::save_rounds(tx, match_.id, deal, rounds_before).await?;
    if let Some(opponent) = match_.opponent_id.filter(|_| match_.tournament_id.is_none()) {
        let revealed = table.rounds.get(rounds_before..).unwrap_or_default();
        habits::count(tx, [match_.challenger_id, opponent], revealed).await?;
    }
    if table.is_over() {
        if let (Some(level), Some(Seat::Challenger), None) =
            (deal.bot, table.leader(), match_.tournament_id)
        {
            bots_beaten::add(tx, match_.challenger_id, level).await?;
        }
        let ending = Ending::Finished(deal.outcome(), DailyLimit::new(&app.config));
        matches::end(tx, by, &[(match_.id, ending)]).await.map(drop)
    } else {
        matches::pass_turn(app, tx, match_, table.turn()).await
    }
}

/// Adds the bot's moves, if it is the bot's turn. They are stored with the move that they answer,
/// so no match ever waits for the bot. Call this before the transaction, since it may queue.
pub async fn with_bot_moves(app: &App, deal: Deal) -> Result<Deal> {
    if deal.bot_to_move().is_none() {
        return Ok(deal);
    }
    let answer = app.limits.calculations.run(|| deal.with_bot_moves()).await?;
    let answer = answer.ok_or_else(|| Error::Unavailable(anyhow!("too many bots are thinking")))?;
    Ok(answer.map_err(anyhow::Error::from)?)
}
