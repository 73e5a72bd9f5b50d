//! The page of a result that one of its players has shared.
//!
//! Its address holds the first half of the game's fingerprint. Only the two players are shown that,
//! so nobody can walk through the site's games, and sharing has nothing to store.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};

use super::{
    model::Match,
    public_result::PublicResult,
    types::{MatchId, Seat},
};
use crate::{
    accounts::admission::Spectator,
    db::{self, Conn, fetch_optional},
    people::search,
    player::Player,
    token::Token,
    web::{App, Error, Layout, Message, Path, Result, render},
};

#[derive(Template)]
#[template(path = "matches/shared_result.html")]
struct SharedResultPage {
    layout: Layout,
    result: PublicResult,
    /// The cards or the totals, the winner's first.
    summary: Option<Message>,
    /// The winner or else the loser, if the viewer could challenge them.
    rival: Option<Player>,
}

impl SharedResultPage {
    fn description(&self) -> String {
        let parts = [self.result.game_name()].into_iter().chain(self.summary.clone());
        parts.map(|part| self.layout.translate(&part).to_string()).collect::<Vec<_>>().join(" · ")
    }
}

impl PublicResult {
    /// The path to share. `fingerprint` is the game's, in hexadecimal.
    pub fn path(&self, fingerprint: &str) -> String {
        format!("/results/{}/{fingerprint:.32}", self.id)
    }
}

pub async fn show(
    State(app): State<App>,
    _: Spectator,
    layout: Layout,
    Path((id, token)): Path<(MatchId, String)>,
) -> Result<Response> {
    let token = Token::parse(&token).filter(|_| !layout.is_pupil()).ok_or(Error::NotFound)?;
    let mut conn = app.db.read().await?;
    let match_ = finished(&mut conn, id).await?.ok_or(Error::NotFound)?;
    let fingerprint = match_.kind.fingerprint(&mut conn, id).await?;
    if !hex::encode(fingerprint).starts_with(&token.to_string()) {
        return Err(Error::NotFound);
    }
    let (result, mut rival) = (PublicResult::new(&match_), None);
    if let Some(viewer) = layout.viewer.as_ref().filter(|viewer| !viewer.is_guest) {
        // The game's own players go to its page, which reveals the result step by step.
        if match_.has_player(viewer.id) {
            return Ok(Redirect::to(&match_.path()).into_response());
        }
        if let Some(player) = result.winner.id().or(result.loser.id()) {
            rival = search::by_id(&mut conn, viewer.id, player).await?;
        }
    }
    drop(conn);
    let seat = match_.winner.unwrap_or(Seat::Challenger);
    let summary = match_.kind.result_line(match_.summary.as_deref(), seat);
    render(&SharedResultPage { layout, result, summary, rival })
}

/// A tournament's game and a pupil's are never shared.
async fn finished(conn: &mut Conn, id: MatchId) -> db::Result<Option<Match>> {
    let sql = "SELECT * FROM matches_with_names
               WHERE id = $1 AND status = 'FINISHED' AND tournament_id IS NULL AND NOT has_pupil";
    fetch_optional!(conn, sql, id)
}
