//! A duel as it is stored, secrets included. Pages get a [`super::view::DuelView`] instead.

use super::summary;
use crate::{
    cards::{Card, Hand, Rule},
    db::{
        self, Conn, Tx,
        bulk::{self, Value},
        execute, fetch_all, fetch_optional,
    },
    matches::{self, DailyLimit, Ending, Match, MatchId},
    player::PlayerId,
    seed::Seed,
};

#[derive(sqlx::FromRow)]
pub struct Duel {
    #[sqlx(flatten)]
    pub match_: Match,
    pub seed: Seed,
    pub salt: String,
    pub rule: Rule,
    pub defender_hand: Hand,
    pub attacker_card: Card,
    pub defender_card: Option<Card>,
}

/// All that an attack fixes.
pub struct Attack {
    pub id: MatchId,
    pub seed: Seed,
    pub salt: String,
    pub card: Card,
    /// Only the demo's duels are stored with their counter already made.
    pub defender_card: Option<Card>,
}

pub async fn insert(tx: &mut Tx, attacks: impl IntoIterator<Item = Attack>) -> db::Result<()> {
    let rows = attacks.into_iter().map(|Attack { id, seed, salt, card, defender_card }| {
        let salt = salt.as_str();
        let mut row = bulk::integers([id.0, card.number(), seed.defender_hand(salt).bits()]);
        row.push(Value::Integer(defender_card.map(Card::number)));
        row.extend([salt, seed.rule(salt).as_str()].map(Value::from));
        row.extend([seed.bytes(), &seed.fingerprint()].map(Value::from));
        row
    });
    let sql = "INSERT INTO duels (match_id, attacker_card, defender_hand, defender_card, salt, rule, seed, fingerprint)
               VALUES ($1, $2, $3, $4, $5, $6, $7, $8)";
    bulk::write(tx, sql, rows).await
}

/// Plays the defender's card and ends the match. Returns whether the match was still open.
pub async fn finish(
    tx: &mut Tx,
    id: MatchId,
    by: Option<PlayerId>,
    rule: Rule,
    [attacker_card, defender_card]: [Card; 2],
    limit: DailyLimit,
) -> db::Result<bool> {
    let ending = Ending::Finished(summary::outcome(rule, attacker_card, defender_card), limit);
    if matches::end(tx, by, &[(id, ending)]).await? == 0 {
        return Ok(false);
    }
    execute!(tx, "UPDATE duels SET defender_card = $2 WHERE match_id = $1", id, defender_card)?;
    Ok(true)
}

/// Finds a duel only among the player's own.
pub async fn find(conn: &mut Conn, id: MatchId, player: PlayerId) -> db::Result<Option<Duel>> {
    let sql = "SELECT m.*, d.* FROM matches_with_names m JOIN duels d ON d.match_id = m.id
               WHERE m.id = $1 AND $2 IN (m.challenger_id, m.opponent_id)";
    fetch_optional!(conn, sql, id, player)
}

/// The duel that the player made from a hand, if they have played it.
pub async fn by_fingerprint(
    conn: &mut Conn,
    attacker: PlayerId,
    fingerprint: &[u8],
) -> db::Result<Option<MatchId>> {
    let sql = "SELECT m.id FROM duels d JOIN matches m ON m.id = d.match_id
               WHERE d.fingerprint = $1 AND m.challenger_id = $2";
    Ok(fetch_optional!(conn, sql, fingerprint, attacker)?.map(|(id,)| id))
}

/// The player's duels whose ids are below `before`, newest first.
pub async fn older_than(
    conn: &mut Conn,
    player: PlayerId,
    before: MatchId,
    limit: i64,
) -> db::Result<Vec<Duel>> {
    let sql = "SELECT m.*, d.* FROM matches_with_names m JOIN duels d ON d.match_id = m.id
               WHERE m.id IN (
                   SELECT match_id FROM match_seats WHERE player_id = $1 AND match_id < $2
                     AND (SELECT kind FROM matches WHERE id = match_id) = 'DUEL'
                   ORDER BY match_id DESC LIMIT $3)
               ORDER BY m.id DESC";
    fetch_all!(conn, sql, player, before, limit)
}
