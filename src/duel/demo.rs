//! Eight weeks of made-up duels with real seeds, for `cardduel demo`.

use rand::{RngExt, rngs::StdRng};

use super::{KIND, store::Attack};
use crate::{
    cards::Card,
    clock::{DAY, Time},
    db::{
        self, Tx,
        bulk::{self, Value},
    },
    matches::{self, FinishedMatch, MatchId},
    player::PlayerId,
    rankings::scoring,
    seed::Seed,
};

const LENGTH: i64 = 56 * DAY;

pub struct DemoData {
    /// A time before the first duel.
    pub start: Time,
    /// When each player last played, in the order of their ids.
    pub active_at: Vec<Time>,
    matches: Vec<FinishedMatch>,
    /// Each match's seed, with the attacker's card and the defender's.
    duels: Vec<(Seed, Card, Card)>,
}

impl DemoData {
    /// How many times [`Self::store`] reports progress.
    pub const STEPS: u64 = 3;

    pub fn new(players: u32, games: u32, now: Time) -> Self {
        let start = now.plus(-LENGTH);
        let active_at = vec![start; players as usize];
        let mut data = Self { start, active_at, matches: Vec::new(), duels: Vec::new() };
        let (players, games) = (i64::from(players), i64::from(games));
        let mut rng: StdRng = rand::make_rng();
        for number in 1..=games {
            let attacker = rng.random_range(1..=players);
            let defender = (attacker + rng.random_range(0..players - 1)) % players + 1;
            let seed = Seed::random(&mut rng);
            let attacker_card = seed.attacker_hand().any_card(&mut rng);
            let defender_card = seed.defender_hand("").any_card(&mut rng);
            let ended_at = start.plus((LENGTH - 60) * number / games);
            for player in [attacker, defender] {
                if let Some(active_at) = data.active_at.get_mut(player as usize - 1) {
                    *active_at = ended_at;
                }
            }
            let outcome = Attack::new(&seed, "", attacker_card).outcome(defender_card);
            data.matches.push(FinishedMatch {
                players: [attacker, defender].map(PlayerId),
                outcome,
                ended_at,
            });
            data.duels.push((seed, attacker_card, defender_card));
        }
        data
    }

    /// Stores the duels, numbered from `first`.
    pub async fn store(&self, tx: &mut Tx, first: MatchId, step_done: impl Fn()) -> db::Result<()> {
        matches::create_finished(tx, KIND, first, &self.matches).await?;
        step_done();
        let rows = (first.0..).zip(&self.duels).map(|(id, (seed, card, counter))| {
            let mut row = bulk::integers([
                id,
                card.number(),
                counter.number(),
                seed.defender_hand("").bits(),
            ]);
            row.extend(["", seed.rule("").as_str()].map(Value::from));
            row.extend([seed.bytes(), &seed.fingerprint()].map(Value::from));
            row
        });
        let table = "duels (match_id, attacker_card, defender_card, defender_hand, salt, rule, seed, fingerprint)";
        bulk::insert(tx, table, rows).await?;
        step_done();
        let games: Vec<_> = self.matches.iter().map(FinishedMatch::to_scored_game).collect();
        scoring::record(tx, None, &games).await?;
        step_done();
        Ok(())
    }
}
