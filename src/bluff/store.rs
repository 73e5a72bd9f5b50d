//! A bluff match as it is stored, secrets included. Pages get a [`super::view::BluffView`] instead.

use super::engine::{self, GameState, IllegalMove, Level, Move, Solver, Table, choose_move};
use crate::{
    cards::{Card, Hand, Rule},
    clock::SiteTime,
    db::{self, Conn, Tx, execute, fetch_all},
    matches::{Match, MatchId, Outcome, Seat},
    player::PlayerId,
    rankings::ratings::RatingChange,
    seed::Seed,
};

pub struct Bluff {
    pub match_: Match,
    /// A challenge has none until it is accepted.
    pub deal: Option<Deal>,
    /// What a rated match did to the rating of the player who looked it up.
    pub rating: Option<RatingChange>,
}

impl Bluff {
    /// It rises with the deal, with each move and with the end. A move names the one it was made on.
    pub fn version(&self, now: SiteTime) -> i64 {
        let moves = |deal: &Deal| deal.seals.len() + deal.table().rounds.len();
        let dealt = self.deal.as_ref().map_or(0, |deal| 1 + moves(deal) as i64);
        dealt + i64::from(!self.match_.status(now).is_open())
    }
}

#[derive(Clone)]
pub struct Deal {
    pub seed: Seed,
    /// `None` between two people.
    pub bot: Option<Level>,
    /// One for each attack so far.
    pub seals: Vec<Vec<u8>>,
    state: GameState,
}

impl Deal {
    pub fn new(seed: Seed, bot: Option<Level>) -> Self {
        Self { state: GameState::new(engine::deal(&seed)), seed, bot, seals: Vec::new() }
    }

    /// A match against the easiest bot, in which the learner attacks first.
    pub fn lesson(seed: Seed) -> Self {
        let state = GameState::attacked_first_by(Seat::Challenger, engine::deal(&seed));
        Self { state, seed, bot: Some(Level::Easy), seals: Vec::new() }
    }

    pub fn table(&self) -> &Table {
        self.state.table()
    }

    /// The summary is the challenger's total and the opponent's, such as `[12,-12]`. They move no score.
    pub fn outcome(&self) -> Outcome {
        let totals = [Seat::Challenger, Seat::Opponent].map(|seat| self.table().total(seat));
        Outcome {
            winner: self.table().leader(),
            points: [0, 0],
            summary: serde_json::json!(totals).to_string(),
        }
    }

    /// Plays a move for whoever's turn it is, and seals it if it is an attack.
    pub fn play(&mut self, play: Move) -> Result<(), IllegalMove> {
        self.state.play(play)?;
        if let Move::Attack(card, rule) = play {
            self.seals.push(engine::seal(&self.seed, self.seals.len() + 1, card, rule).into());
        }
        Ok(())
    }

    /// The bot's level, if the match waits for the bot.
    pub fn bot_to_move(&self) -> Option<Level> {
        self.bot.filter(|_| self.table().turn() == Seat::Opponent && !self.table().is_over())
    }

    /// Plays for the bot until its turn is over. That takes milliseconds, so keep it off the async threads.
    pub fn with_bot_moves(mut self) -> Result<Self, IllegalMove> {
        let mut solver = Solver::for_deal(self.table().first_hand);
        while let Some(level) = self.bot_to_move() {
            self.play(choose_move(&mut solver, self.table(), level, &mut rand::rng()))?;
        }
        Ok(self)
    }

    /// The move that was made on this version of the match, if one has been.
    pub fn move_on(&self, version: i64) -> Option<Move> {
        let moves = self.attacks().flat_map(|(card, rule, counter)| {
            [Move::Attack(card, rule)].into_iter().chain(counter.map(Move::Counter))
        });
        (1..).zip(moves).find_map(|(made_on, made)| (made_on == version).then_some(made))
    }

    /// Each round's attack, and its counter if it has one. The last rule may still be secret.
    pub fn attacks(&self) -> impl Iterator<Item = (Card, Rule, Option<Card>)> {
        let finished = self.table().rounds.iter();
        let finished =
            finished.map(|round| (round.attacker_card, round.rule, Some(round.defender_card)));
        finished.chain(self.state.waiting_attack().map(|(card, rule)| (card, rule, None)))
    }
}

/// A match with one of its rounds. One statement reads them all, so that they agree.
#[derive(sqlx::FromRow)]
struct Row {
    #[sqlx(flatten)]
    match_: Match,
    seed: Option<Seed>,
    first_hand: Option<Hand>,
    challenger_attacks_first: Option<bool>,
    bot_level: Option<Level>,
    attacker_card: Option<Card>,
    rule: Option<Rule>,
    seal: Option<Vec<u8>>,
    defender_card: Option<Card>,
    score: Option<i64>,
    change: Option<i64>,
    provisional: Option<bool>,
}

/// Finds a bluff match only among the player's own.
pub async fn find(conn: &mut Conn, id: MatchId, player: PlayerId) -> db::Result<Option<Bluff>> {
    let sql = "SELECT m.*, b.seed, b.first_hand, b.challenger_attacks_first, b.bot_level,
                      r.attacker_card, r.rule, r.seal, r.defender_card, h.score, h.change, h.provisional
               FROM matches_with_names m LEFT JOIN bluffs b ON b.match_id = m.id
               LEFT JOIN rating_history h ON h.match_id = m.id AND h.player_id = $2
               LEFT JOIN bluff_rounds r ON r.match_id = m.id
               WHERE m.id = $1 AND m.kind = 'BLUFF' AND $2 IN (m.challenger_id, m.opponent_id)
               ORDER BY r.number";
    Ok(replay(fetch_all!(conn, sql, id, player)?)?.pop())
}

/// The player's bluff matches whose ids are below `before`, newest first.
pub async fn older_than(
    conn: &mut Conn,
    player: PlayerId,
    before: MatchId,
    limit: i64,
) -> db::Result<Vec<Bluff>> {
    let sql = "SELECT m.*, b.seed, b.first_hand, b.challenger_attacks_first, b.bot_level,
                      r.attacker_card, r.rule, r.seal, r.defender_card, h.score, h.change, h.provisional
               FROM matches_with_names m LEFT JOIN bluffs b ON b.match_id = m.id
               LEFT JOIN rating_history h ON h.match_id = m.id AND h.player_id = $1
               LEFT JOIN bluff_rounds r ON r.match_id = m.id
               WHERE m.id IN (
                   SELECT match_id FROM match_seats WHERE player_id = $1 AND match_id < $2
                     AND (SELECT kind FROM matches WHERE id = match_id) = 'BLUFF'
                   ORDER BY match_id DESC LIMIT $3)
               ORDER BY m.id DESC, r.number";
    replay(fetch_all!(conn, sql, player, before, limit)?)
}

/// Plays the stored moves again. The rows of a match come together, in the order of its rounds.
fn replay(rows: Vec<Row>) -> db::Result<Vec<Bluff>> {
    let mut bluffs: Vec<Bluff> = Vec::new();
    for row in rows {
        let id = row.match_.id;
        if bluffs.last().is_none_or(|bluff| bluff.match_.id != id) {
            let first_attacker = match row.challenger_attacks_first {
                Some(true) => Seat::Challenger,
                _ => Seat::Opponent,
            };
            let deal = row.seed.zip(row.first_hand).map(|(seed, first_hand)| Deal {
                seed,
                bot: row.bot_level,
                seals: Vec::new(),
                state: GameState::attacked_first_by(first_attacker, first_hand),
            });
            let rating = (row.score.zip(row.change).zip(row.provisional))
                .map(|((score, change), provisional)| RatingChange { score, change, provisional });
            bluffs.push(Bluff { match_: row.match_, deal, rating });
        }
        let Some(deal) = bluffs.last_mut().and_then(|bluff| bluff.deal.as_mut()) else { continue };
        let attack = row.attacker_card.zip(row.rule).map(|(card, rule)| Move::Attack(card, rule));
        for play in attack.into_iter().chain(row.defender_card.map(Move::Counter)) {
            deal.state.play(play).map_err(|IllegalMove| {
                sqlx::Error::Decode(format!("bluff match {id} has an illegal move").into())
            })?;
        }
        deal.seals.extend(row.seal);
    }
    Ok(bluffs)
}

pub async fn insert(tx: &mut Tx, id: MatchId, deal: &Deal) -> db::Result<()> {
    let sql = "INSERT INTO bluffs (match_id, seed, first_hand, challenger_attacks_first, bot_level)
               VALUES ($1, $2, $3, $4, $5)";
    let &Table { first_hand, first_attacker, .. } = deal.table();
    execute!(tx, sql, id, deal.seed, first_hand, first_attacker == Seat::Challenger, deal.bot)
        .map(drop)
}

/// Stores the rounds after the first `skipped`. An attack that is stored already never changes.
pub async fn save_rounds(tx: &mut Tx, id: MatchId, deal: &Deal, skipped: usize) -> db::Result<()> {
    let sql =
        "INSERT INTO bluff_rounds (match_id, number, attacker_card, rule, seal, defender_card)
               VALUES ($1, $2, $3, $4, $5, $6)
               ON CONFLICT (match_id, number) DO UPDATE SET defender_card = excluded.defender_card";
    let rounds: Vec<_> = (1_i64..).zip(deal.attacks()).zip(&deal.seals).skip(skipped).collect();
    for ((number, (card, rule, counter)), seal) in rounds {
        execute!(tx, sql, id, number, card, rule, seal, counter)?;
    }
    Ok(())
}

/// Leaves only the finished rounds of the matches in play, so they can only be called off.
pub async fn erase_open_secrets(tx: &mut Tx) -> db::Result<()> {
    let sql = "DELETE FROM bluff_rounds WHERE defender_card IS NULL
               AND match_id IN (SELECT id FROM matches WHERE status = 'PLAYING')";
    execute!(tx, sql)?;
    let seed = Seed::random(&mut rand::rng());
    let sql = "UPDATE bluffs SET seed = $1 WHERE match_id IN (SELECT id FROM matches WHERE status = 'PLAYING')";
    execute!(tx, sql, seed).map(drop)
}
