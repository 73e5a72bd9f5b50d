//! The few fixed reactions that players can send up the big screen.

use axum::{extract::State, response::Redirect};
use serde::Deserialize;

use super::{
    access,
    model::{Phase, Tournament, TournamentId},
};
use crate::{
    clock::{SiteTime, Time},
    db::{self, Conn, Tx, execute, fetch_all},
    player::PlayerId,
    web::{App, Error, Form, Message, Path, Result, ViewerOrGuest},
};

/// Longer than a reaction takes to float up.
const SECONDS_SHOWN: i64 = 5;
const MOST_SHOWN: i64 = 60;
const LANES: i64 = 12;

#[derive(Clone, Copy, sqlx::Type)]
#[sqlx(type_name = "text", rename_all = "lowercase")]
pub enum Reaction {
    Clap,
    Laugh,
    Gasp,
    Fire,
}

impl Reaction {
    pub const ALL: [Self; 4] = [Self::Clap, Self::Laugh, Self::Gasp, Self::Fire];

    pub fn form_value(self) -> &'static str {
        match self {
            Self::Clap => "clap",
            Self::Laugh => "laugh",
            Self::Gasp => "gasp",
            Self::Fire => "fire",
        }
    }

    pub fn emoji(self) -> char {
        match self {
            Self::Clap => '👏',
            Self::Laugh => '😂',
            Self::Gasp => '😮',
            Self::Fire => '🔥',
        }
    }

    pub fn label(self) -> Message {
        Message::new("reaction").with("reaction", self.form_value())
    }
}

pub fn are_taken(tournament: &Tournament, now: Time) -> bool {
    tournament.takes_reactions && tournament.phase != Phase::Cancelled && tournament.may_change(now)
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ReactionForm {
    reaction: String,
}

/// It wakes no poll, since only the big screen shows it, which asks each second.
pub async fn submit(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    Path(id): Path<TournamentId>,
    Form(form): Form<ReactionForm>,
) -> Result<Redirect> {
    app.limits.reactions.check(&viewer.id)?;
    let (tournament, _) = access::find_as_player(&mut app.db.read().await?, id, &viewer).await?;
    if !are_taken(&tournament, app.clock.now()) {
        return Err(Error::Forbidden(Message::new("reactions-are-off")));
    }
    let reaction = Reaction::ALL.into_iter().find(|each| each.form_value() == form.reaction.trim());
    let reaction = reaction.ok_or(Message::new("reaction-unknown"))?;
    app.db.transaction([viewer.id], async |tx| save(tx, id, viewer.id, reaction).await).await?;
    Ok(Redirect::to(&id.path()))
}

pub async fn save(
    tx: &mut Tx,
    id: TournamentId,
    player: PlayerId,
    reaction: Reaction,
) -> db::Result<()> {
    let now = tx.site_now();
    let sql = "UPDATE tournament_entries SET reaction = $3, reacted_at = $4 WHERE tournament_id = $1 AND player_id = $2";
    execute!(tx, sql, id, player, reaction, now).map(drop)
}

#[derive(sqlx::FromRow)]
pub struct Floating {
    pub reaction: Reaction,
    number: i64,
    reacted_at: SiteTime,
}

impl Floating {
    /// It stays the same from one page to the next.
    pub fn key(&self) -> String {
        format!("{}-{}", self.reacted_at.0, self.number)
    }

    /// Where it rises, from the left.
    pub fn lane(&self) -> i64 {
        (5 * self.number + 7 * self.reacted_at.0) % LANES
    }
}

/// The newest first.
pub async fn floating(
    conn: &mut Conn,
    id: TournamentId,
    now: SiteTime,
) -> db::Result<Vec<Floating>> {
    let sql = "SELECT reaction, number, reacted_at FROM tournament_entries
               WHERE tournament_id = $1 AND reacted_at > $2 AND rank IS NOT NULL ORDER BY reacted_at DESC, number LIMIT $3";
    fetch_all!(conn, sql, id, now.plus(-SECONDS_SHOWN), MOST_SHOWN)
}
