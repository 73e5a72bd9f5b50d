//! A tournament as JSON, which can wait for its next version.

use axum::{Json, extract::State};
use serde::{Deserialize, Serialize};

use super::{
    access,
    entries::{self, Entry},
    guesses::{GuessRecord, MyGuesses},
    model::{Phase, TournamentId},
    teams::{Team, Teams},
    view::{self, STANDINGS_SHOWN},
};
use crate::{
    db::{self, Conn, fetch_all},
    notifications::Poll,
    player::PlayerId,
    web::{App, Path, Query, Result, Viewer, Vouch, language::Language, whole_number},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct StatusQuery {
    since: String,
    /// With it, asking makes nobody present.
    watching: String,
}

#[derive(Serialize)]
pub struct TournamentStatus {
    status: Phase,
    held: bool,
    version: i64,
    code: Option<String>,
    seconds_left: i64,
    my_game: Option<String>,
    standings: Vec<Standing>,
    teams: Vec<TeamStanding>,
    me: Option<MyStanding>,
    champion: Option<PlayerId>,
    /// The path of the tournament that the host has opened after this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<String>,
}

#[derive(Serialize, sqlx::FromRow)]
struct Standing {
    rank: i64,
    player: PlayerId,
    points: i64,
    games: i64,
}

impl Standing {
    fn of(entry: &Entry) -> Option<Self> {
        let (player, tally) = (entry.player_id, entry.tally);
        Some(Self { rank: entry.rank?, player, points: tally.points, games: tally.games })
    }
}

#[derive(Serialize)]
struct MyStanding {
    #[serde(flatten)]
    standing: Standing,
    team: Option<i64>,
    guesses: GuessRecord,
}

#[derive(Serialize)]
struct TeamStanding {
    team: i64,
    name: String,
    players: i64,
    score: f64,
}

impl TeamStanding {
    fn of(team: &Team, language: Language) -> Self {
        Self {
            team: team.number,
            name: team.name(language),
            players: team.players,
            score: team.score(),
        }
    }
}

/// Answers once the version differs from `since`.
pub async fn poll(
    State(app): State<App>,
    (poll, language): (Poll, Language),
    Path(id): Path<TournamentId>,
    Query(query): Query<StatusQuery>,
) -> Result<Json<TournamentStatus>> {
    let (viewer, since) = (poll.viewer.clone(), whole_number(&query.since));
    // The request makes its player present, and the wait does not.
    let mut marks_present = query.watching.is_empty();
    let read = || read(&app, id, &viewer, language, std::mem::take(&mut marks_present));
    let poll = poll.woken_with_crowd(id.topic());
    poll.until(read, |status| since != Some(status.version)).await.map(Json)
}

/// A player's rank and record, as the bar over their game shows them.
#[derive(Serialize)]
pub struct MyRecord {
    rank: i64,
    wins: i64,
    losses: i64,
}

/// What the poll of a live page needs to know.
pub async fn version_and_standing(
    app: &App,
    id: TournamentId,
    viewer: &Viewer,
    marks_present: bool,
) -> Result<(i64, Option<MyRecord>)> {
    let (tournament, me) = access::find(&mut app.db.read().await?, id, viewer).await?;
    access::mark_present(app, &tournament, me.as_ref().filter(|_| marks_present)).await;
    let record = |Entry { rank, tally, .. }| {
        Some(MyRecord { rank: rank?, wins: tally.wins, losses: tally.losses })
    };
    Ok((tournament.version, me.and_then(record)))
}

async fn read(
    app: &App,
    id: TournamentId,
    viewer: &Viewer,
    language: Language,
    marks_present: bool,
) -> Result<TournamentStatus> {
    let mut conn = app.db.read().await?;
    let (tournament, me) = access::find(&mut conn, id, viewer).await?;
    let standings = leaders(&mut conn, id).await?;
    let champion = match tournament.phase {
        Phase::Finished => {
            entries::podium(&mut conn, id).await?.first().map(|entry| entry.player_id)
        }
        _ => None,
    };
    let my_game = view::game_to_play(&mut conn, me.as_ref()).await?;
    let teams = Teams::load(&mut conn, &tournament).await?;
    let guesses = match tournament.phase {
        Phase::Lobby | Phase::Running => MyGuesses::default(),
        _ => MyGuesses::load(&mut conn, id, viewer.id).await?,
    };
    drop(conn);
    access::note_heard(app, me.as_ref().filter(|_| marks_present), Vouch::Program);
    access::mark_present(app, &tournament, me.as_ref().filter(|_| marks_present)).await;
    Ok(TournamentStatus {
        status: tournament.phase,
        held: tournament.held,
        version: tournament.version,
        code: (!tournament.is_over()).then(|| tournament.code.to_string()),
        seconds_left: tournament.seconds_left(app.clock.site_now()),
        my_game,
        standings,
        teams: teams.ranked().into_iter().map(|team| TeamStanding::of(team, language)).collect(),
        me: me.as_ref().and_then(|me| {
            Some(MyStanding {
                standing: Standing::of(me)?,
                team: me.team,
                guesses: guesses.record(),
            })
        }),
        champion,
        next: tournament.next_id.map(TournamentId::path),
    })
}

async fn leaders(conn: &mut Conn, id: TournamentId) -> db::Result<Vec<Standing>> {
    let sql = "SELECT rank, player_id AS player, points, games FROM tournament_entries_with_names
               WHERE tournament_id = $1 AND rank > 0 AND status <> 'SUSPENDED' ORDER BY rank LIMIT $2";
    fetch_all!(conn, sql, id, STANDINGS_SHOWN)
}
