//! `/`: the landing page, or the lobby once logged in.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};

use crate::{
    accounts::Remembered,
    matches::{self, MatchView, PublicResult, Seat, Status, queries},
    people::{Here, Memberships},
    site_settings::{self, Signup},
    tournaments::{self, Tournament},
    web::{App, Layout, Result, Viewer, render},
};

const ROWS: i64 = 4;
const RECENT_RESULTS: i64 = 5;

#[derive(Template)]
#[template(path = "lobby/landing.html")]
struct LandingPage {
    layout: Layout,
    signup: Signup,
    /// Whether the visitor has opened an invitation in the last hour.
    invited: bool,
}

#[derive(Template)]
#[template(path = "lobby/lobby.html")]
struct LobbyPage {
    layout: Layout,
    viewer: Viewer,
    my_turn: Vec<MatchView>,
    /// The latest endings that the player has not seen, also those without a result.
    unseen: Vec<MatchView>,

    /// Those that are coming or running.
    tournaments: Vec<Tournament>,
    here: Here,
    recent: Vec<PublicResult>,
}

impl LobbyPage {
    fn has_more_results(&self) -> bool {
        let shown = self.unseen.iter().filter(|match_| match_.has_unseen_result()).count();
        self.viewer.unseen > shown as i64
    }
}

pub async fn show(
    State(app): State<App>,
    layout: Layout,
    Remembered(context): Remembered,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let Some(viewer) = layout.viewer.clone() else {
        let signup = site_settings::signup(&mut conn).await?;
        return render(&LandingPage { layout, signup, invited: !context.invitation.is_empty() });
    };
    if viewer.is_guest {
        let home = tournaments::latest_of(&mut conn, viewer.id).await?;
        return Ok(Redirect::to(&home.map_or("/join".into(), |id| id.path())).into_response());
    }
    let (me, now) = (viewer.id, app.clock.site_now());
    let my_turn = match viewer.my_turn {
        0 => Vec::new(),
        _ => MatchView::all(&queries::my_turn(&mut conn, me, now, ROWS).await?, me, now),
    };
    let unseen = MatchView::all(&queries::unseen(&mut conn, me, ROWS).await?, me, now);
    let mine = Memberships::of(&mut conn, Some(&viewer)).await?;
    let tournaments = tournaments::open_to(&mut conn, &mine).await?;
    let here = Here::load(&mut conn, me, app.clock.now()).await?;
    let recent = matches::recent_results(&mut conn, me, RECENT_RESULTS).await?;
    drop(conn);
    render(&LobbyPage { layout, viewer, my_turn, unseen, tournaments, here, recent })
}
