//! What a phone ends on: the player's best moment and their games.

use super::{entries::Entry, games, moments, rules::moments::MomentKind};
use crate::{
    clock::SiteTime,
    db::{self, Conn},
    matches::MatchView,
    web::Message,
};

pub struct MyNight {
    pub best_moment: Option<Message>,
    pub games: Vec<MatchView>,
}

impl MyNight {
    pub async fn load(conn: &mut Conn, me: &Entry, now: SiteTime) -> db::Result<Self> {
        let (id, player) = (me.tournament_id, me.player_id);
        let best = moments::of_player(conn, id, player)
            .await?
            .into_iter()
            .max_by_key(|moment| moment.merit());
        let best_moment = best.map(|moment| {
            let line = match moment.kind {
                MomentKind::Read => Message::new("moment-read"),
                MomentKind::Bluff => Message::new("moment-bluff"),
                MomentKind::Streak => Message::new("moment-streak"),
                MomentKind::Upset => Message::new("moment-upset"),
            };
            line.with("size", moment.size)
        });
        let games = MatchView::all(&games::of_player(conn, id, player).await?, player, now);
        Ok(Self { best_moment, games })
    }

    /// It stands in for the best moment of a night that had none.
    pub fn last_win(&self) -> Option<&MatchView> {
        self.games.iter().rfind(|game| game.result.as_ref().is_some_and(|result| result.is_win()))
    }
}
