//! Reading the revealed rounds of a tournament's games.

use crate::{
    bluff::{
        self,
        engine::{Position, Solver},
    },
    cards::{Card, Hand, Rule},
    db::{self, Conn, fetch_all},
    matches::{Match, OpenRound, OpenTable, Seat},
    player::Participant,
    tournaments::model::{Tournament, TournamentId},
};

pub struct Round {
    /// Both count from 1.
    pub game: usize,
    pub number: usize,
    pub attack: Move,
    pub counter: Move,
    pub rule: Rule,
    /// A half in a duel. In a bluff match, it is how often best play chooses HIGH with that card.
    pub chance_of_high: f64,
    /// A duel has no bluffs.
    pub is_bluff: Option<bool>,
}

pub struct Move {
    pub player: Participant,
    pub card: Card,
    pub against: Card,
}

impl Move {
    pub fn points(&self, rule: Rule) -> i64 {
        rule.points(self.card, self.against)
    }
}

/// In the order that their games ended.
pub async fn load(conn: &mut Conn, tournament: &Tournament) -> db::Result<Vec<Round>> {
    let mut rounds = Vec::new();
    for (game, match_) in (1..).zip(finished(conn, tournament.id).await?) {
        let table = match_.kind.watch(conn, match_.id, match_.challenger_id).await?;
        let mut best_play = BestPlay::of(&table).filter(|_| match_.kind == bluff::KIND);
        for (number, round) in (1..).zip(&table.rounds) {
            let OpenRound::Revealed { attacker, rule, cards: [one, other], bluffer } = *round
            else {
                break;
            };
            let (card, against) = attacker.mine_first(one, other);
            let (player, defender) = attacker.mine_first(match_.challenger(), match_.opponent());
            rounds.push(Round {
                game,
                number,
                attack: Move { player, card, against },
                counter: Move { player: defender, card: against, against: card },
                rule,
                is_bluff: best_play.as_ref().map(|_| bluffer.is_some()),
                chance_of_high: best_play
                    .as_mut()
                    .map_or(0.5, |best| best.follow(card, rule, against)),
            });
        }
    }
    Ok(rounds)
}

/// Every game that has been counted, in the order that they ended.
async fn finished(conn: &mut Conn, id: TournamentId) -> db::Result<Vec<Match>> {
    let sql = "SELECT m.* FROM tournament_games g JOIN matches_with_names m ON m.id = g.match_id
               WHERE g.tournament_id = $1 AND g.ended_at IS NOT NULL AND m.status = 'FINISHED' ORDER BY g.ended_at, g.id";
    fetch_all!(conn, sql, id)
}

/// The solver, as it follows a bluff match.
struct BestPlay(Solver, Position);

impl BestPlay {
    fn of(table: &OpenTable) -> Option<Self> {
        let OpenRound::Revealed { attacker, .. } = *table.rounds.first()? else { return None };
        let first_hand = dealt_hand(table, attacker)?;
        Some(Self(Solver::for_deal(first_hand), Position::opening(first_hand)))
    }

    /// Plays the round, and gives the chance that best play would have chosen HIGH in it.
    fn follow(&mut self, card: Card, rule: Rule, counter: Card) -> f64 {
        let Self(solver, position) = self;
        let chance = solver.chance_of_high(*position, card);
        *position = position.after(card, rule, counter);
        chance
    }
}

fn dealt_hand(table: &OpenTable, seat: Seat) -> Option<Hand> {
    let played = table.rounds.iter().filter_map(|round| round.card(seat));
    Some(table.hand(seat)?.cards().chain(played).collect())
}
