//! What a tournament asks of the bluff match. Its players use the same page and routes as any.

use super::{
    engine::{Level, ROUNDS, Round, random_move},
    play,
    store::{self, Deal},
};
use crate::{
    db::{self, Conn, Tx},
    matches::{Match, OpenRound, OpenTable, Seat, timed::NewMatch},
    seed::Seed,
    web::App,
};

/// A player who is left alone earns the same points, so the bot plays about as well as a person.
const BOT_LEVEL: Level = Level::Medium;

pub async fn deal(tx: &mut Tx, games: &[NewMatch]) -> db::Result<()> {
    let mut deals = Vec::new();
    for match_ in games {
        let bot = match_.pairing.second.is_none().then_some(BOT_LEVEL);
        let deal = Deal::new(Seed::random(&mut rand::rng()), bot);
        deals.push((match_.id, with_bot_moves(deal).await?));
    }
    store::insert_deals(tx, &deals).await?;
    // Only the bot has made a move yet.
    for (id, deal) in &deals {
        store::save_rounds(tx, *id, deal, 0).await?;
    }
    Ok(())
}

pub async fn move_at_random(app: &App, tx: &mut Tx, match_: &Match) -> db::Result<()> {
    let mut deal = stored_deal(tx, match_).await?;
    let rounds_before = deal.table().rounds.len();
    let random = random_move(deal.table(), &mut rand::rng());
    deal.play(random).map_err(fail_step)?;
    let deal = with_bot_moves(deal).await?;
    play::save(app, tx, match_, &deal, rounds_before, None).await
}

pub async fn watch(conn: &mut Conn, match_: &Match) -> db::Result<OpenTable> {
    let deal = stored_deal(conn, match_).await?;
    let table = deal.table();
    let revealed =
        |round: &Round| OpenRound::Revealed(round.rule, round.cards(Seat::Challenger).into());
    let mut rounds: Vec<_> = table.rounds.iter().map(revealed).collect();
    rounds.extend(table.shown.map(|card| OpenRound::Attacked(table.attacker(), Some(card))));
    rounds.resize(ROUNDS, OpenRound::Unplayed);
    let hands = [Seat::Challenger, Seat::Opponent].map(|seat| table.hand(seat));
    Ok(OpenTable { hands: Some(hands), rounds })
}

async fn stored_deal(conn: &mut Conn, match_: &Match) -> db::Result<Deal> {
    let bluff = store::find(conn, match_.id, match_.challenger_id).await?;
    bluff.and_then(|bluff| bluff.deal).ok_or(sqlx::Error::RowNotFound)
}

/// The tournament's step holds the whole site, so the bot does not queue behind other calculations.
async fn with_bot_moves(deal: Deal) -> db::Result<Deal> {
    if deal.bot_to_move().is_none() {
        return Ok(deal);
    }
    let answer = tokio::task::spawn_blocking(|| deal.with_bot_moves()).await;
    answer.map_err(fail_step)?.map_err(fail_step)
}

fn fail_step(error: impl std::error::Error) -> sqlx::Error {
    sqlx::Error::Protocol(error.to_string())
}
