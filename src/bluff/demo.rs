//! Made-up bluff matches with real seeds, played by the bots, for `cardduel demo`.

use std::ops::Range;

use rand::{RngExt, rngs::StdRng};

use super::{
    KIND,
    engine::{IllegalMove, Level, Solver, choose_move},
    habits,
    store::{self, Deal},
};
use crate::{
    clock::Time,
    db::{self, Tx},
    matches::{self, FinishedMatch, MatchId},
    player::PlayerId,
    rankings::ratings,
    seed::Seed,
};

/// Only this many players take part, so that some of them play enough for a settled rating.
const MOST_PLAYERS: u32 = 200;

pub struct DemoMatches {
    matches: Vec<FinishedMatch>,
    deals: Vec<Deal>,
}

impl DemoMatches {
    /// There must be two players or more, unless `count` is 0.
    pub fn new(players: u32, count: u32, period: Range<Time>) -> Result<Self, IllegalMove> {
        let (players, count) = (i64::from(players.min(MOST_PLAYERS)), i64::from(count));
        let (mut rng, mut solver): (StdRng, _) = (rand::make_rng(), Solver::default());
        let mut demo = Self { matches: Vec::new(), deals: Vec::new() };
        for number in 0..count {
            let challenger = number % players + 1;
            let opponent = (challenger + rng.random_range(0..players - 1)) % players + 1;
            let mut deal = Deal::new(Seed::random(&mut rng), None);
            while !deal.table().is_over() {
                let level = match deal.table().turn().mine_first(challenger, opponent).0 % 3 {
                    0 => Level::Easy,
                    1 => Level::Medium,
                    _ => Level::Best,
                };
                deal.play(choose_move(&mut solver, deal.table(), level, &mut rng))?;
            }
            demo.matches.push(FinishedMatch {
                players: [challenger, opponent].map(PlayerId),
                outcome: deal.outcome(),
                ended_at: period.start.plus((period.end.0 - period.start.0) * number / count),
            });
            demo.deals.push(deal);
        }
        Ok(demo)
    }

    /// Stores the matches, numbered from 1.
    pub async fn store(&self, tx: &mut Tx) -> db::Result<()> {
        matches::create_finished(tx, KIND, MatchId(1), &self.matches).await?;
        for (id, (game, deal)) in (1..).zip(self.matches.iter().zip(&self.deals)) {
            store::insert(tx, MatchId(id), deal).await?;
            store::save_rounds(tx, MatchId(id), deal, 0).await?;
            habits::count(tx, game.players, &deal.table().rounds).await?;
            ratings::record(tx, KIND.name(), id, &game.to_scored_game(), true).await?;
        }
        Ok(())
    }
}
