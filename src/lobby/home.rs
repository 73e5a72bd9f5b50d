//! `/`: the landing page, or the lobby once logged in.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};

use crate::{
    accounts::Remembered,
    bluff::seeks::Seekers,
    clock::DAY,
    daily::answers::Progress,
    matches::{self, MatchView, PublicResult, Seat, Status, queries},
    people::{Here, Memberships},
    site_settings::{self, Signup},
    tournaments::{
        self, Tournament,
        trophies::{self, Champion},
    },
    web::{App, Layout, Result, Viewer, render},
};

const ROWS: i64 = 4;
const CHAMPION_SHOWN: i64 = 35 * DAY;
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
    /// Tournaments that are on or about to be, and those that come later.
    due: Vec<Tournament>,
    coming: Vec<Tournament>,
    champion: Option<Champion>,
    seekers: Seekers,
    puzzles: Progress,
    here: Here,
    recent: Vec<PublicResult>,
}

impl LobbyPage {
    /// How many of the matches that wait get a row before the fold, which leaves the first screen
    /// room for the games.
    fn rows_shown(&self) -> usize {
        let above = self.due.len() + usize::from(!self.layout.site().notice.is_empty());
        2_usize.saturating_sub(above).max(usize::from(!self.my_turn.is_empty()))
    }

    fn waiting(&self) -> impl Iterator<Item = &MatchView> {
        self.my_turn.iter().chain(&self.unseen)
    }

    /// How many wait behind the fold, or beyond this page.
    fn folded(&self) -> usize {
        let other_endings = self.unseen.len() - self.results_listed();
        ((self.viewer.my_turn + self.viewer.unseen) as usize + other_endings)
            .saturating_sub(self.rows_shown())
    }

    fn has_more_results(&self) -> bool {
        self.viewer.unseen > self.results_listed() as i64
    }

    fn results_listed(&self) -> usize {
        self.unseen.iter().filter(|match_| match_.has_unseen_result()).count()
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
    let open = match layout.site().may_have_tournaments() {
        true => tournaments::open_to(&mut conn, &mine).await?,
        false => Vec::new(),
    };
    let (due, coming) =
        open.into_iter().partition(|tournament| tournament.is_due_soon(app.clock.now()));
    let champion = match layout.site().has_tournaments && !viewer.is_pupil() {
        true => trophies::latest_champion(&mut conn, app.clock.now().plus(-CHAMPION_SHOWN)).await?,
        false => None,
    };
    let seekers = Seekers::load(&mut conn, me, now).await?;
    let puzzles = Progress::load(&mut conn, me, app.clock.today()).await?;
    let here = Here::load(&mut conn, me, app.clock.now()).await?;
    let recent = matches::recent_results(&mut conn, me, RECENT_RESULTS).await?;
    drop(conn);
    render(&LobbyPage {
        layout,
        viewer,
        my_turn,
        unseen,
        due,
        coming,
        champion,
        seekers,
        puzzles,
        here,
        recent,
    })
}
