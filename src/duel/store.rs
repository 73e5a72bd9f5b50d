//! A duel as it is stored, secrets included. Pages get a [`super::view::DuelView`] instead.

use serde::{Deserialize, Serialize};

use crate::{
    cards::{Card, Hand, Rule},
    db::{self, Conn, Tx, execute, fetch_all, fetch_optional},
    matches::{self, DailyLimit, Ending, Match, MatchId, Outcome, Seat},
    player::PlayerId,
    seed::Seed,
    web::App,
};

#[derive(sqlx::FromRow)]
pub struct Duel {
    #[sqlx(flatten)]
    pub match_: Match,
    pub seed: Seed,
    salt: Option<String>,
    rule: Option<Rule>,
    defender_hand: Option<Hand>,
    attacker_card: Option<Card>,
    pub defender_card: Option<Card>,
}

/// All that an attack fixes.
pub struct Attack<'a> {
    pub card: Card,
    pub salt: &'a str,
    pub rule: Rule,
    pub defender_hand: Hand,
}

/// The rule, the attacker's card and the defender's. As JSON it reads `["HIGH",7,3]`.
#[derive(Serialize, Deserialize)]
pub struct Summary(pub Rule, pub Card, pub Card);

impl Duel {
    /// Only a live duel exists before its attack.
    pub fn attack(&self) -> Option<Attack<'_>> {
        let (card, salt) = (self.attacker_card?, self.salt.as_deref()?);
        Some(Attack { card, salt, rule: self.rule?, defender_hand: self.defender_hand? })
    }

    /// Whether the player in this seat has played the card with this number.
    pub fn has_played(&self, seat: Seat, number: Option<i64>) -> bool {
        let card = if seat == Seat::Challenger { self.attacker_card } else { self.defender_card };
        card.is_some_and(|card| Some(card.number()) == number)
    }

    /// The hand of the player whose move it is.
    pub fn hand_to_play(&self) -> Hand {
        self.defender_hand.unwrap_or_else(|| self.seed.attacker_hand())
    }
}

impl<'a> Attack<'a> {
    pub fn new(seed: &Seed, salt: &'a str, card: Card) -> Self {
        Self { card, salt, rule: seed.rule(salt), defender_hand: seed.defender_hand(salt) }
    }

    pub fn outcome(&self, counter: Card) -> Outcome {
        let attacker_points = self.rule.points(self.card, counter);
        Outcome {
            winner: match attacker_points {
                1.. => Some(Seat::Challenger),
                0 => None,
                _ => Some(Seat::Opponent),
            },
            points: [attacker_points, self.rule.points(counter, self.card)],
            summary: serde_json::json!(Summary(self.rule, self.card, counter)).to_string(),
        }
    }
}

pub async fn deal(tx: &mut Tx, id: MatchId, seed: &Seed) -> db::Result<()> {
    execute!(tx, "INSERT INTO duels (match_id, seed) VALUES ($1, $2)", id, seed).map(drop)
}

pub async fn save_attack(
    tx: &mut Tx,
    id: MatchId,
    seed: &Seed,
    attack: &Attack<'_>,
) -> db::Result<()> {
    let sql =
        "INSERT INTO duels (match_id, seed, fingerprint, salt, rule, defender_hand, attacker_card)
               VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (match_id) DO UPDATE
               SET fingerprint = $3, salt = $4, rule = $5, defender_hand = $6, attacker_card = $7";
    let Attack { card, salt, rule, defender_hand } = *attack;
    execute!(tx, sql, id, seed, seed.fingerprint().to_vec(), salt, rule, defender_hand, card)
        .map(drop)
}

/// Plays the defender's card and ends the match. Returns whether the match was still open.
pub async fn finish(
    app: &App,
    tx: &mut Tx,
    id: MatchId,
    attack: &Attack<'_>,
    counter: Card,
    by: Option<PlayerId>,
) -> db::Result<bool> {
    let ending = Ending::Finished(attack.outcome(counter), DailyLimit::new(&app.config));
    if matches::end(tx, by, &[(id, ending)]).await? == 0 {
        return Ok(false);
    }
    execute!(tx, "UPDATE duels SET defender_card = $2 WHERE match_id = $1", id, counter)?;
    Ok(true)
}

/// Leaves nothing of what the open duels hide, so they can only be called off.
pub async fn erase_open_attacks(tx: &mut Tx) -> db::Result<()> {
    let seed = Seed::random(&mut rand::rng());
    let sql = "UPDATE duels SET seed = $1, fingerprint = NULL, salt = NULL, rule = NULL,
                                defender_hand = NULL, attacker_card = NULL
               WHERE match_id IN (SELECT id FROM matches WHERE status IN ('WAITING', 'PLAYING'))";
    execute!(tx, sql, seed).map(drop)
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
