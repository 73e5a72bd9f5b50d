//! A tournament's duel. Its players are paired before the attack, so the attack is a move too.

use super::store::{self, Attack};
use crate::{
    cards::Card,
    db::{self, Conn, Tx, bulk, execute, fetch_optional},
    matches::{
        self, DailyLimit, Kind, Match, MatchId, OpenRound, OpenTable, Seat, queries,
        timed::NewMatch,
    },
    player::PlayerId,
    seed::Seed,
    web::{App, Error, Result},
};

/// The clock leaves no time to type a salt.
const SALT: &str = "tournament";

pub async fn deal(tx: &mut Tx, games: &[NewMatch]) -> db::Result<()> {
    let mut rows = Vec::new();
    for game in games {
        rows.push(vec![game.id.0.into(), Seed::random(&mut rand::rng()).bytes().into()]);
    }
    bulk::write(tx, "INSERT INTO duel_deals (match_id, seed) VALUES ($1, $2)", rows).await
}

pub async fn move_at_random(app: &App, tx: &mut Tx, game: &Match) -> db::Result<()> {
    if let Some(seed) = seed_before_attack(tx, game.id).await? {
        let card = seed.attacker_hand().any_card(&mut rand::rng());
        return attack(app, tx, game, seed, card, None).await;
    }
    counter_at_random(app, tx, game, None).await
}

pub async fn watch(conn: &mut Conn, game: &Match) -> db::Result<OpenTable> {
    let round = match store::find(conn, game.id, game.challenger_id).await? {
        None => OpenRound::Unplayed,
        Some(duel) => match duel.defender_card {
            None => OpenRound::Attacked(Seat::Challenger, None),
            Some(counter) => OpenRound::Revealed(duel.rule, [duel.attacker_card, counter]),
        },
    };
    Ok(OpenTable { hands: None, rounds: vec![round] })
}

pub(super) async fn seed_before_attack(conn: &mut Conn, id: MatchId) -> db::Result<Option<Seed>> {
    let found = fetch_optional!(conn, "SELECT seed FROM duel_deals WHERE match_id = $1", id)?;
    Ok(found.map(|(seed,)| seed))
}

pub(super) async fn attack(
    app: &App,
    tx: &mut Tx,
    game: &Match,
    seed: Seed,
    card: Card,
    by: Option<PlayerId>,
) -> db::Result<()> {
    execute!(tx, "DELETE FROM duel_deals WHERE match_id = $1", game.id)?;
    let attack = Attack { id: game.id, seed, salt: SALT.into(), card, defender_card: None };
    store::insert(tx, [attack]).await?;
    match game.against_bot {
        true => counter_at_random(app, tx, game, by).await,
        false => matches::pass_turn(tx, game, Seat::Opponent, game.deadline).await,
    }
}

async fn counter_at_random(
    app: &App,
    tx: &mut Tx,
    game: &Match,
    by: Option<PlayerId>,
) -> db::Result<()> {
    let duel =
        store::find(tx, game.id, game.challenger_id).await?.ok_or(sqlx::Error::RowNotFound)?;
    let cards = [duel.attacker_card, duel.defender_hand.any_card(&mut rand::rng())];
    store::finish(tx, game.id, by, duel.rule, cards, DailyLimit::new(&app.config)).await.map(drop)
}

/// One of the player's own duels in a tournament.
pub(super) async fn find(conn: &mut Conn, id: MatchId, me: PlayerId) -> Result<Match> {
    let game = queries::find(conn, id, me).await?;
    game.filter(|game| game.kind == Kind::Duel && game.is_timed()).ok_or(Error::NotFound)
}
