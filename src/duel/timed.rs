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
    for match_ in games {
        rows.push(vec![match_.id.0.into(), Seed::random(&mut rand::rng()).bytes().into()]);
    }
    bulk::write(tx, "INSERT INTO duel_deals (match_id, seed) VALUES ($1, $2)", rows).await
}

pub async fn move_at_random(app: &App, tx: &mut Tx, match_: &Match) -> db::Result<()> {
    if let Some(seed) = seed_before_attack(tx, match_.id).await? {
        let card = seed.attacker_hand().any_card(&mut rand::rng());
        return attack(app, tx, match_, seed, card, None).await;
    }
    counter_at_random(app, tx, match_, None).await
}

pub async fn watch(conn: &mut Conn, match_: &Match) -> db::Result<OpenTable> {
    let round = match store::find(conn, match_.id, match_.challenger_id).await? {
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
    match_: &Match,
    seed: Seed,
    card: Card,
    by: Option<PlayerId>,
) -> db::Result<()> {
    execute!(tx, "DELETE FROM duel_deals WHERE match_id = $1", match_.id)?;
    let attack = Attack { id: match_.id, seed, salt: SALT.into(), card, defender_card: None };
    store::insert(tx, [attack]).await?;
    match match_.against_bot {
        true => counter_at_random(app, tx, match_, by).await,
        false => matches::pass_turn(tx, match_, Seat::Opponent, match_.deadline).await,
    }
}

async fn counter_at_random(
    app: &App,
    tx: &mut Tx,
    match_: &Match,
    by: Option<PlayerId>,
) -> db::Result<()> {
    let duel =
        store::find(tx, match_.id, match_.challenger_id).await?.ok_or(sqlx::Error::RowNotFound)?;
    let cards = [duel.attacker_card, duel.defender_hand.any_card(&mut rand::rng())];
    store::finish(tx, match_.id, by, duel.rule, cards, DailyLimit::new(&app.config)).await.map(drop)
}

/// One of the player's own duels in a tournament.
pub(super) async fn find(conn: &mut Conn, id: MatchId, me: PlayerId) -> Result<Match> {
    let match_ = queries::find(conn, id, me).await?;
    match_.filter(|match_| match_.kind == Kind::Duel && match_.is_timed()).ok_or(Error::NotFound)
}
