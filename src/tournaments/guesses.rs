//! The audience's guesses at the hidden rule of each round of the final.
//!
//! Nothing here can know a rule before its reveal: a guess is only ever compared with
//! `tournament_reveals`, which a step fills from the spectators' table.

use axum::{extract::State, response::Redirect};
use serde::{Deserialize, Serialize};

use super::{
    access, games,
    model::{Phase, TournamentId},
};
use crate::{
    cards::Rule,
    db::{self, Conn, Tx, execute, fetch_all, fetch_one},
    matches::{Match, MatchId, OpenTable},
    player::{PlayerId, fold},
    web::{App, Error, Form, Message, Path, Result, ViewerOrGuest},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct GuessForm {
    rule: String,
    /// A page names the round that it shows, so that a late guess cannot count for the next one.
    round: String,
}

/// A round of a game of the final. Its number counts from 1.
#[derive(Clone, Copy)]
pub struct RoundId(pub MatchId, pub i64);

impl RoundId {
    /// The round of this game that can be guessed, and whether its attack has been made.
    pub fn in_play(match_: &Match, table: &OpenTable) -> Option<(Self, bool)> {
        let (number, round) = table.round_in_play().filter(|_| match_.ended_at.is_none())?;
        Some((Self(match_.id, number), round.moves() > 0))
    }

    pub fn form_value(self) -> String {
        format!("{}-{}", self.0, self.1)
    }
}

pub async fn submit(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    Path(id): Path<TournamentId>,
    Form(form): Form<GuessForm>,
) -> Result<Redirect> {
    let mut conn = app.db.read().await?;
    let (tournament, entry) = access::find_as_player(&mut conn, id, &viewer).await?;
    if tournament.phase != Phase::Final {
        return Err(Message::new("guess-no-final").into());
    }
    if entry.seed.is_some() && games::bracket(&mut conn, id).await?.0.is_still_in(viewer.id) {
        return Err(Error::Forbidden(Message::new("guess-by-finalist")));
    }
    let rule = Rule::BOTH.into_iter().find(|rule| fold(rule.as_str()) == fold(form.rule.trim()));
    let rule = rule.ok_or(Message::new("guess-no-rule"))?;
    let is_meant = |&(round, has_attack): &(RoundId, bool)| match form.round.trim() {
        "" => has_attack,
        named => named == round.form_value(),
    };
    let open = round_in_play(&mut conn, id).await?.filter(is_meant);
    drop(conn);
    // The guess arrived before the reveal, so it need not hold up the finalists' transactions.
    let (round, _) = open.ok_or(Message::new("guess-too-late"))?;
    let work = async |tx: &mut Tx| save(tx, id, viewer.id, round, rule).await;
    match app.db.transaction([viewer.id], work).await? {
        true => Ok(Redirect::to(&id.path())),
        false => Err(Message::new("guess-too-late").into()),
    }
}

/// [`RoundId::in_play`] for the final's latest game.
pub async fn round_in_play(
    conn: &mut Conn,
    id: TournamentId,
) -> db::Result<Option<(RoundId, bool)>> {
    let Some((_, match_)) = games::latest_of_final(conn, id).await? else { return Ok(None) };
    let table = match_.kind.watch(conn, match_.id, match_.challenger_id).await?;
    Ok(RoundId::in_play(&match_, &table))
}

/// Returns false if the round's guesses have been counted meanwhile.
pub async fn save(
    tx: &mut Tx,
    id: TournamentId,
    player: PlayerId,
    RoundId(match_id, round): RoundId,
    rule: Rule,
) -> db::Result<bool> {
    let sql = "INSERT INTO tournament_guesses (tournament_id, player_id, match_id, round, rule)
               SELECT tournament_id, player_id, $3, $4, $5 FROM tournament_entries
               WHERE tournament_id = $1 AND player_id = $2 AND rank IS NOT NULL
                 AND NOT EXISTS (SELECT 1 FROM tournament_reveals WHERE tournament_id = $1 AND match_id = $3 AND round = $4)
               ON CONFLICT (player_id, tournament_id, match_id, round) DO UPDATE SET rule = excluded.rule";
    Ok(execute!(tx, sql, id, player, match_id, round, rule)? == 1)
}

/// Counts the guesses of each round that this table has newly revealed.
pub async fn count_revealed(
    tx: &mut Tx,
    id: TournamentId,
    match_id: MatchId,
    table: &OpenTable,
) -> db::Result<()> {
    let sql = "INSERT INTO tournament_reveals (tournament_id, match_id, round, rule, high, low)
               SELECT $1, $2, $3, $4, count(*) FILTER (WHERE rule = 'HIGH'), count(*) FILTER (WHERE rule = 'LOW')
               FROM tournament_guesses WHERE tournament_id = $1 AND match_id = $2 AND round = $3
               ON CONFLICT (tournament_id, match_id, round) DO NOTHING";
    let counted = splits(tx, id, match_id).await?.len();
    let rules: Vec<_> = table.rounds.iter().map_while(|round| round.rule()).collect();
    for (round, rule) in (1_i64..).zip(rules).skip(counted) {
        execute!(tx, sql, id, match_id, round, rule)?;
    }
    Ok(())
}

/// How the room had guessed a round that has been revealed.
#[derive(Clone, Copy, sqlx::FromRow)]
pub struct Split {
    pub high: i64,
    pub low: i64,
}

/// In the order of the rounds.
pub async fn splits(
    conn: &mut Conn,
    id: TournamentId,
    match_id: MatchId,
) -> db::Result<Vec<Split>> {
    let sql = "SELECT high, low FROM tournament_reveals WHERE tournament_id = $1 AND match_id = $2 ORDER BY round";
    fetch_all!(conn, sql, id, match_id)
}

pub async fn count_made(
    conn: &mut Conn,
    id: TournamentId,
    RoundId(match_id, round): RoundId,
) -> db::Result<i64> {
    let sql = "SELECT count(*) FROM tournament_guesses WHERE tournament_id = $1 AND match_id = $2 AND round = $3";
    fetch_one!(conn, sql, id, match_id, round).map(|(count,)| count)
}

#[derive(Serialize, sqlx::FromRow)]
struct Guess {
    #[serde(rename = "game")]
    match_id: MatchId,
    round: i64,
    rule: Rule,
    revealed: Option<Rule>,
}

/// One player's guesses, in the order of their rounds.
#[derive(Default, Serialize)]
pub struct MyGuesses(Vec<Guess>);

/// It counts only the rounds that have been revealed.
#[derive(Serialize)]
pub struct GuessRecord {
    pub right: usize,
    pub made: usize,
}

impl MyGuesses {
    pub async fn load(conn: &mut Conn, id: TournamentId, player: PlayerId) -> db::Result<Self> {
        let sql = "SELECT g.match_id, g.round, g.rule, r.rule AS revealed FROM tournament_guesses g
                   LEFT JOIN tournament_reveals r ON r.tournament_id = $2 AND r.match_id = g.match_id AND r.round = g.round
                   WHERE g.player_id = $1 AND g.tournament_id = $2 ORDER BY g.match_id, g.round";
        fetch_all!(conn, sql, player, id).map(Self)
    }

    pub fn record(&self) -> GuessRecord {
        let revealed = || self.0.iter().filter(|guess| guess.revealed.is_some());
        let right = revealed().filter(|guess| guess.revealed == Some(guess.rule)).count();
        GuessRecord { right, made: revealed().count() }
    }

    fn find(&self, RoundId(match_id, round): RoundId) -> Option<&Guess> {
        self.0.iter().find(|guess| (guess.match_id, guess.round) == (match_id, round))
    }

    pub fn of(&self, round: RoundId) -> Option<Rule> {
        self.find(round).map(|guess| guess.rule)
    }

    /// Whether the guess of this round was right, once that is known.
    pub fn was_right(&self, round: RoundId) -> Option<bool> {
        let guess = self.find(round)?;
        Some(guess.revealed? == guess.rule)
    }
}

/// The room's splits and the awards stay as they were counted.
pub async fn remove_all_of(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    execute!(tx, "DELETE FROM tournament_guesses WHERE player_id = $1", player).map(drop)
}
