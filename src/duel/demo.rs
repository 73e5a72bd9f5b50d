//! Eight weeks of made-up duels with real seeds, for `cardduel demo`.

use rand::{RngExt, rngs::StdRng};

use super::{
    store::{self, Attack},
    summary,
};
use crate::{
    cards::Card,
    clock::{DAY, Time},
    db::{self, Tx},
    matches::{self, FinishedMatch, Kind, MatchId},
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
            let outcome = summary::outcome(seed.rule(""), attacker_card, defender_card);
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
        matches::create_finished(tx, Kind::Duel, first, &self.matches).await?;
        step_done();
        let attacks =
            (first.0..).zip(&self.duels).map(|(id, (seed, card, defender_card))| Attack {
                id: MatchId(id),
                seed: seed.clone(),
                salt: String::new(),
                card: *card,
                defender_card: Some(*defender_card),
            });
        store::insert(tx, attacks).await?;
        step_done();
        let games: Vec<_> = self.matches.iter().map(FinishedMatch::to_scored_game).collect();
        scoring::record(tx, &games).await?;
        step_done();
        Ok(())
    }
}
