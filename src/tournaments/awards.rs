//! The awards besides the podium. They are worked out once, when a tournament finishes.

use super::model::TournamentId;
use crate::{
    db::{self, Conn, Tx, execute, fetch_all, fetch_optional},
    player::{Avatar, Participant, PlayerId},
    web::Message,
};

/// In the order that they are shown. All but the last are named after a kind of moment.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, sqlx::Type)]
#[serde(rename_all = "UPPERCASE")]
#[sqlx(type_name = "text", rename_all = "UPPERCASE")]
pub enum Award {
    Bluff,
    Read,
    Streak,
    Upset,
    Guess,
}

#[derive(sqlx::FromRow)]
pub struct Awarded {
    pub award: Award,
    pub player_id: PlayerId,
    name: Option<String>,
    avatar: Option<Avatar>,
    amount: i64,
}

impl Awarded {
    pub fn participant(&self) -> Participant {
        Participant::new(self.player_id, self.name.clone(), self.avatar)
    }

    pub fn title(&self) -> Message {
        match self.award {
            Award::Bluff => Message::new("award-bluff"),
            Award::Read => Message::new("award-read"),
            Award::Streak => Message::new("award-streak"),
            Award::Upset => Message::new("award-upset"),
            Award::Guess => Message::new("award-guess"),
        }
    }

    pub fn reason(&self) -> Message {
        let reason = match self.award {
            Award::Bluff => Message::new("award-bluff-reason"),
            Award::Read => Message::new("award-read-reason"),
            Award::Streak => Message::new("award-streak-reason"),
            Award::Upset => Message::new("award-upset-reason"),
            Award::Guess => Message::new("award-guess-reason"),
        };
        reason.with("count", self.amount)
    }
}

/// A tie goes to whoever ranks lower, so that more people take something home.
pub async fn give(tx: &mut Tx, id: TournamentId) -> db::Result<()> {
    // Only the arena counts, or the finalists would win by having had more games.
    let by_moments = "SELECT m.player_id, CASE WHEN $2 = 'STREAK' THEN max(m.size) ELSE count(*) END AS amount
                      FROM tournament_moments m JOIN tournament_entries e ON e.tournament_id = $1 AND e.player_id = m.player_id
                      WHERE m.tournament_id = $1 AND m.kind = $2 AND e.rank IS NOT NULL
                        AND (SELECT series FROM tournament_games WHERE match_id = m.match_id) IS NULL
                      GROUP BY m.player_id, e.rank ORDER BY amount DESC, e.rank DESC LIMIT 1";
    // Among guessers, fewer wrong guesses come before that.
    let by_guesses = "SELECT g.player_id, count(*) FILTER (WHERE g.rule = r.rule) AS amount
                      FROM tournament_reveals r
                      JOIN tournament_guesses g ON g.tournament_id = $1 AND g.match_id = r.match_id AND g.round = r.round
                      JOIN tournament_entries e ON e.tournament_id = $1 AND e.player_id = g.player_id
                      WHERE r.tournament_id = $1 AND e.rank IS NOT NULL
                      GROUP BY g.player_id, e.rank ORDER BY amount DESC, count(*), e.rank DESC LIMIT 1";
    let sql = "INSERT INTO tournament_awards (tournament_id, award, player_id, amount) VALUES ($1, $2, $3, $4)";
    for award in [Award::Bluff, Award::Read, Award::Streak, Award::Upset, Award::Guess] {
        let best: Option<(PlayerId, i64)> = match award {
            Award::Guess => fetch_optional!(tx, by_guesses, id)?,
            _ => fetch_optional!(tx, by_moments, id, award)?,
        };
        if let Some((player, amount)) = best.filter(|(_, amount)| *amount > 0) {
            execute!(tx, sql, id, award, player, amount)?;
        }
    }
    Ok(())
}

/// That of a suspended player is left out.
pub async fn all(conn: &mut Conn, id: TournamentId) -> db::Result<Vec<Awarded>> {
    let sql = "SELECT a.award, a.player_id, e.name, e.avatar, a.amount FROM tournament_awards a
               JOIN tournament_entries_with_names e ON e.tournament_id = $1 AND e.player_id = a.player_id
               WHERE a.tournament_id = $1 AND e.status <> 'SUSPENDED'";
    let mut awards: Vec<Awarded> = fetch_all!(conn, sql, id)?;
    awards.sort_by_key(|awarded| awarded.award);
    Ok(awards)
}
