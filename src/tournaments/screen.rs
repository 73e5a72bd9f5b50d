//! The big screen. It is drawn again each second, so what changes with time alone is decided here.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};

use super::{
    access, entries, guesses,
    model::{Phase, TournamentId},
    moments::{self, Callout},
    reactions::{self, Floating},
    store,
    view::{FinalGame, TournamentView},
};
use crate::{
    clock::SiteTime,
    web::{App, Layout, Path, QrCode, Result, ViewerOrGuest, render},
};

const ROWS: i64 = 16;
const SECONDS_A_PAGE: i64 = 6;

#[derive(Template)]
#[template(path = "tournaments/screen.html")]
struct ScreenPage {
    layout: Layout,
    view: TournamentView,
    /// Where people type the code, and the QR code that spares them that.
    join_address: String,
    qr: QrCode,
    /// How many ranks come before the page of the standings that shows.
    skipped: i64,
    callout: Option<Callout>,
    /// How many have guessed the round in play.
    guessers: i64,
    reactions: Vec<Floating>,
}

impl ScreenPage {
    fn short_address(&self) -> &str {
        // Phones try HTTPS and HTTP by themselves.
        self.join_address.split_once("://").map_or(&self.join_address, |(_, rest)| rest)
    }
}

/// The pages take turns, and the leaders' page comes back after each of the others.
fn ranks_skipped(players: i64, now: SiteTime) -> i64 {
    let (turn, later_pages) = (now.0 / SECONDS_A_PAGE, (players - 1) / ROWS);
    match (turn / 2).checked_rem(later_pages) {
        Some(page) if turn % 2 == 1 => (page + 1) * ROWS,
        _ => 0,
    }
}

pub async fn show(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    layout: Layout,
    Path(id): Path<TournamentId>,
) -> Result<Response> {
    let (mut conn, now) = (app.db.read().await?, app.clock.site_now());
    let (tournament, _) = access::find(&mut conn, id, &viewer).await?;
    if let Some(next) = tournament.next_id.filter(|_| !viewer.is_guest)
        && store::find(&mut conn, next).await?.is_some_and(|next| !next.is_over())
    {
        return Ok(Redirect::to(&format!("{}/screen", next.path())).into_response());
    }
    let mut view = TournamentView::load(&mut conn, tournament, now).await?;
    let (mut skipped, mut callout) = (0, None);
    if view.tournament.phase == Phase::Running {
        // At the end, the room wants to see who will be in the final.
        skipped = if view.is_closing() { 0 } else { ranks_skipped(view.players, now) };
        view.entries.truncate(ROWS as usize);
        if skipped > 0 {
            view.entries = entries::ranked(&mut conn, id, skipped, ROWS).await?;
        }
        callout = moments::callout(&mut conn, id, now).await?;
    }
    let guessers = match view.final_game.as_ref().and_then(FinalGame::round_in_play) {
        Some(round) => guesses::count_made(&mut conn, id, round).await?,
        None => 0,
    };
    let reactions = match view.tournament.takes_reactions {
        true => reactions::floating(&mut conn, id, now).await?,
        false => Vec::new(),
    };
    drop(conn);
    let (join_address, qr) =
        (layout.absolute("/join"), QrCode::new(&layout.absolute(&view.tournament.join_link()))?);
    render(&ScreenPage { layout, view, join_address, qr, skipped, callout, guessers, reactions })
}
