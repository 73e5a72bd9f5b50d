//! Teams: dealing players into them, their names, and their scores.

use std::ops::RangeInclusive;

use super::model::{Tournament, TournamentId};
use crate::{
    db::{self, Conn, Tx, execute, fetch_all},
    player::PlayerId,
    web::{Message, language::Language},
};

pub const COUNTS: RangeInclusive<i64> = 2..=8;
/// `tournament-teams.css` has them in the same order.
const COLOURS: [&str; 8] = ["red", "blue", "yellow", "green", "purple", "orange", "pink", "mint"];

#[derive(Default, sqlx::FromRow)]
pub struct Team {
    #[sqlx(rename = "team")]
    pub number: i64,
    /// What the host has called it.
    #[sqlx(skip)]
    pub own_name: Option<String>,
    pub players: i64,
    players_with_a_game: i64,
    wins_less_losses: i64,
}

impl Team {
    pub fn name(&self, language: Language) -> String {
        self.own_name.clone().unwrap_or_else(|| self.colour_name(language))
    }

    pub fn colour_name(&self, language: Language) -> String {
        let colour = (1..).zip(COLOURS).find(|(number, _)| *number == self.number);
        Message::new("team-colour")
            .with("team", colour.map_or("", |(_, colour)| colour))
            .in_language(language)
            .to_string()
    }

    /// It is per player, so that size is no advantage. A team that has not played has none.
    fn exact_score(&self) -> Option<f64> {
        (self.players_with_a_game > 0)
            .then(|| self.wins_less_losses as f64 / self.players_with_a_game as f64)
    }

    pub fn score(&self) -> f64 {
        // Adding zero turns a negative zero into a plain one.
        (self.exact_score().unwrap_or(0.0) * 100.0).round() / 100.0 + 0.0
    }

    pub fn signed_score(&self) -> String {
        format!("{:+.2}", self.score()).replace('-', "−")
    }
}

/// In the order of their numbers.
#[derive(Default)]
pub struct Teams(pub Vec<Team>);

impl Teams {
    pub async fn load(conn: &mut Conn, tournament: &Tournament) -> db::Result<Self> {
        if tournament.teams == 0 {
            return Ok(Self::default());
        }
        let sql = "SELECT team, count(*) AS players, count(*) FILTER (WHERE games > 0) AS players_with_a_game,
                          CAST(sum(wins - losses) AS BIGINT) AS wins_less_losses
                   FROM tournament_entries WHERE tournament_id = $1 AND rank IS NOT NULL AND team IS NOT NULL GROUP BY team";
        let mut counted: Vec<Team> = fetch_all!(conn, sql, tournament.id)?;
        let sql = "SELECT team, name FROM tournament_team_names WHERE tournament_id = $1";
        let names: Vec<(i64, String)> = fetch_all!(conn, sql, tournament.id)?;
        let team = |number| {
            let found = counted.extract_if(.., |team| team.number == number).next();
            let own_name =
                names.iter().find(|(team, _)| *team == number).map(|(_, name)| name.clone());
            Team { number, own_name, ..found.unwrap_or_default() }
        };
        Ok(Self((1..=tournament.teams).map(team).collect()))
    }

    pub fn get(&self, number: Option<i64>) -> Option<&Team> {
        self.0.iter().find(|team| Some(team.number) == number)
    }

    /// The best first. A team that has not played comes last.
    pub fn ranked(&self) -> Vec<&Team> {
        let score = |team: &Team| team.exact_score().unwrap_or(f64::MIN);
        let mut ranked: Vec<_> = self.0.iter().collect();
        ranked.sort_by(|one, other| score(other).total_cmp(&score(one)));
        ranked
    }

    /// Teams that are level share a rank, and the crown.
    pub fn rank(&self, team: &Team) -> usize {
        1 + self.0.iter().filter(|other| other.exact_score() > team.exact_score()).count()
    }

    pub fn is_leading(&self, team: &Team) -> bool {
        team.exact_score().is_some() && self.rank(team) == 1
    }

    /// The length of the team's bar in the race, from 1 to 10.
    pub fn progress(&self, team: &Team) -> i64 {
        let scores = || self.0.iter().map(Team::score);
        let (lowest, highest) = (scores().fold(-0.5, f64::min), scores().fold(0.5, f64::max));
        (1.0 + 9.0 * (team.score() - lowest) / (highest - lowest)).round() as i64
    }
}

/// Puts a newcomer in the smallest team, if there are teams.
pub async fn deal(tx: &mut Tx, tournament: &Tournament, player: PlayerId) -> db::Result<()> {
    let teams = Teams::load(tx, tournament).await?;
    match teams.0.iter().min_by_key(|team| team.players) {
        Some(smallest) => put(tx, tournament.id, player, smallest.number).await,
        None => Ok(()),
    }
}

/// Deals everyone again, after the number of teams has changed.
pub async fn deal_all(tx: &mut Tx, tournament: &Tournament) -> db::Result<()> {
    let sql = "UPDATE tournament_entries AS e SET team = (dealt.turn - 1) % nullif($2, 0) + 1
               FROM (SELECT player_id, row_number() OVER (ORDER BY rank IS NULL, number) AS turn
                     FROM tournament_entries WHERE tournament_id = $1) AS dealt
               WHERE e.tournament_id = $1 AND e.player_id = dealt.player_id";
    execute!(tx, sql, tournament.id, tournament.teams)?;
    let sql = "DELETE FROM tournament_team_names WHERE tournament_id = $1 AND team > $2";
    execute!(tx, sql, tournament.id, tournament.teams).map(drop)
}

pub async fn put(tx: &mut Tx, id: TournamentId, player: PlayerId, team: i64) -> db::Result<()> {
    let sql = "UPDATE tournament_entries SET team = $3 WHERE tournament_id = $1 AND player_id = $2";
    execute!(tx, sql, id, player, team).map(drop)
}

/// With `None`, the team is named after its colour again.
pub async fn set_name(
    tx: &mut Tx,
    id: TournamentId,
    team: i64,
    name: Option<&str>,
) -> db::Result<()> {
    execute!(
        tx,
        "DELETE FROM tournament_team_names WHERE tournament_id = $1 AND team = $2",
        id,
        team
    )?;
    let sql = "INSERT INTO tournament_team_names (tournament_id, team, name) VALUES ($1, $2, $3)";
    match name {
        Some(name) => execute!(tx, sql, id, team, name).map(drop),
        None => Ok(()),
    }
}

pub async fn copy_names(tx: &mut Tx, from: TournamentId, to: TournamentId) -> db::Result<()> {
    let sql = "INSERT INTO tournament_team_names (tournament_id, team, name)
               SELECT $2, team, name FROM tournament_team_names WHERE tournament_id = $1";
    execute!(tx, sql, from, to).map(drop)
}
