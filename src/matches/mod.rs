//! What every two-player game shares: the seats, the turn and its deadline, challenge links,
//! the list of games, the news, and the one way that a match ends.

pub mod access;
mod blocking;
mod creation;
mod departure;
mod ending;
mod exposure;
mod friendly;
mod game;
mod lifecycle;
mod limits;
mod link;
mod list;
pub mod live;
mod model;
mod news;
mod open_table;
mod opponents;
mod outcome;
mod picker;
mod public_result;
pub mod queries;

mod shared_result;
mod turns;
mod types;
mod view;
pub mod withdraw;

use axum::{
    Extension,
    routing::{get, post},
};
pub use creation::{FinishedMatch, create, create_finished, create_warm_up};
pub use departure::{forfeit_for_admin, shorten_backlog};
pub use ending::{end, end_overdue, void_tournament};
pub use friendly::{DailyLimit, SCORED_GAMES_A_DAY};
pub use game::{Game, GameInfo, GameTexts, Kind, Scoring};
pub use lifecycle::Matches;
pub use model::Match;
pub use news::{News, read_news};
pub use open_table::{OpenRound, OpenTable};
pub use outcome::{Ending, Outcome};
pub use picker::Picker;
pub use public_result::{PublicResult, recent_results};
pub use turns::{mark_friendly_at_limit, pass_turn};
pub use types::{Against, Forfeit, MatchId, Opponent, Seat, Status};
pub use view::{MatchView, NewsKind};

use crate::web::Router;

/// The shared routes, and those of every game, whose handlers can extract their [`Kind`].
pub fn router() -> Router {
    Kind::all()
        .map(|kind| kind.router().layer(Extension(kind)))
        .fold(Router::new(), Router::merge)
        .route("/games", get(list::show))
        .route("/challenges/{token}", get(link::show).post(link::accept))
        .route("/results/{id}/{token}", get(shared_result::show))
        .route("/players/{id}/block", post(blocking::block))
        .route("/players/{id}/unblock", post(blocking::unblock))
}
