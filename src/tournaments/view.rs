//! What a tournament looks like now. Every viewer gets the same, so it holds no secret.

use super::{
    awards::{self, Awarded},
    entries::{self, Entry},
    games::{self, Recent},
    guesses::{self, RoundId, Split},
    model::{Phase, Tournament},
    rules::bracket::{self, Bracket, Series},
    teams::Teams,
};
use crate::{
    clock::SiteTime,
    db::{self, Conn},
    matches::{Match, OpenTable, Seat, queries},
    player::{Participant, PlayerId},
    web::Message,
};

pub const STANDINGS_SHOWN: i64 = 20;
const ARRIVALS_SHOWN: i64 = 48;
const RESULTS_SHOWN: i64 = 4;

pub struct TournamentView {
    pub tournament: Tournament,
    pub now: SiteTime,
    pub players: i64,
    /// In the lobby, the latest to arrive. After it, the top of the standings.
    pub entries: Vec<Entry>,
    pub recent: Vec<Recent>,
    pub games_in_play: i64,
    pub bracket: Bracket,
    finalists: Vec<Entry>,
    /// The final's game in play, or the one that has just ended.
    pub final_game: Option<FinalGame>,
    pub podium: Vec<Entry>,
    pub awards: Vec<Awarded>,
    pub teams: Teams,
}

pub struct FinalGame {
    pub series: i64,
    pub match_: Match,
    pub table: OpenTable,
    /// The better seed's seat, which is drawn on top throughout the series.
    pub top: Seat,
    /// One for each round whose guesses have been counted.
    splits: Vec<Split>,
}

impl FinalGame {
    pub fn player(&self, seat: Seat) -> Participant {
        seat.mine_first(self.match_.challenger(), self.match_.opponent()).0
    }

    pub fn round_in_play(&self) -> Option<RoundId> {
        RoundId::in_play(&self.match_, &self.table).map(|(round, _)| round)
    }

    pub fn last_counted_round(&self) -> RoundId {
        RoundId(self.match_.id, self.splits.len() as i64)
    }

    /// There is none if nobody guessed.
    pub fn split(&self, index: usize) -> Option<Split> {
        self.splits.get(index).copied().filter(|split| split.high + split.low > 0)
    }
}

impl TournamentView {
    pub async fn load(conn: &mut Conn, tournament: Tournament, now: SiteTime) -> db::Result<Self> {
        let (id, phase) = (tournament.id, tournament.phase);
        let players = entries::count(conn, id).await?;
        let (skipped, shown) = match phase {
            Phase::Lobby => (players - ARRIVALS_SHOWN, ARRIVALS_SHOWN),
            _ => (0, STANDINGS_SHOWN),
        };
        let mut view = Self {
            teams: Teams::load(conn, &tournament).await?,
            awards: Vec::new(),
            tournament,
            now,
            players,
            entries: entries::ranked(conn, id, skipped, shown).await?,
            recent: Vec::new(),
            games_in_play: 0,
            bracket: Bracket::default(),
            finalists: Vec::new(),
            final_game: None,
            podium: Vec::new(),
        };
        match phase {
            Phase::Running => {
                view.recent = games::recent(conn, id, RESULTS_SHOWN).await?;
                view.games_in_play = games::count_in_play(conn, id).await?;
            }
            Phase::Final => {
                (view.bracket, view.finalists) = games::bracket(conn, id).await?;
                view.final_game = view.load_final_game(conn).await?;
            }
            Phase::Finished => {
                (view.bracket, view.finalists) = games::bracket(conn, id).await?;
                view.podium = entries::podium(conn, id).await?;
                view.awards = awards::all(conn, id).await?;
            }
            Phase::Lobby | Phase::Cancelled => {}
        }
        Ok(view)
    }

    async fn load_final_game(&self, conn: &mut Conn) -> db::Result<Option<FinalGame>> {
        let id = self.tournament.id;
        let Some((series, match_)) = games::latest_of_final(conn, id).await? else {
            return Ok(None);
        };
        let better_seed = self.series(series).and_then(|series| series.players[0]);
        Ok(Some(FinalGame {
            series,
            splits: guesses::splits(conn, id, match_.id).await?,
            table: match_.kind.watch(conn, match_.id, match_.challenger_id).await?,
            top: better_seed.map_or(Seat::Challenger, |player| match_.seat_of(player)),
            match_,
        }))
    }

    fn series(&self, number: i64) -> Option<&Series> {
        self.bracket.series.iter().find(|series| series.number == number)
    }

    /// The series that everyone is watching, or is about to.
    pub fn featured(&self) -> Option<&Series> {
        match &self.final_game {
            Some(final_game) => self.series(final_game.series),
            None => self.bracket.current().filter(|_| self.tournament.phase == Phase::Final),
        }
    }

    pub fn is_featured(&self, series: &Series) -> bool {
        self.featured() == Some(series)
    }

    pub fn series_title(&self, series: &Series) -> Message {
        match self.bracket.series.last() {
            Some(last) if last == series => Message::new("tournament-series-final"),
            _ => Message::new("tournament-series-semi").with("number", series.number + 1),
        }
    }

    /// Each seat of the series with its wins. A seat is empty until its semi-final is decided.
    pub fn seats(&self, series: &Series) -> Vec<(Option<&Entry>, usize)> {
        let entry = |player: Option<PlayerId>| {
            self.finalists.iter().find(|entry| Some(entry.player_id) == player)
        };
        series.players.into_iter().map(entry).zip(series.wins).collect()
    }

    /// Whether anyone gets something besides a place on the podium.
    pub fn has_awards(&self) -> bool {
        !self.awards.is_empty() || self.teams.0.iter().any(|team| self.teams.is_leading(team))
    }

    pub fn seconds_left(&self) -> i64 {
        self.tournament.seconds_left(self.now)
    }

    /// The arena's time is up, and its last games are being finished.
    pub fn is_closing(&self) -> bool {
        self.tournament.phase == Phase::Running && self.seconds_left() == 0
    }

    /// The finalists whom the next game waits for, each with the time at which they forfeit.
    pub fn called(&self) -> Vec<(&Entry, SiteTime)> {
        self.finalists.iter().filter_map(|entry| Some((entry, entry.called_until?))).collect()
    }

    /// Whether this entry has a seat in the final, or is on course for one.
    pub fn qualifies(&self, entry: &Entry) -> bool {
        if self.tournament.phase != Phase::Running {
            return entry.seed.is_some();
        }
        let finalists = bracket::size(self.tournament.finalists, self.players as usize);
        entry.tally.played > 0 && entry.rank.is_some_and(|rank| rank <= finalists as i64)
    }
}

/// The path of the game that the player is in, unless it has ended.
pub async fn game_to_play(conn: &mut Conn, me: Option<&Entry>) -> db::Result<Option<String>> {
    let Some(&Entry { match_id: Some(id), player_id, .. }) = me else { return Ok(None) };
    let match_ = queries::find(conn, id, player_id).await?;
    Ok(match_.filter(|match_| match_.ended_at.is_none()).map(|match_| match_.path()))
}
