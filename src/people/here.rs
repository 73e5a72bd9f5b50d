//! Who else is on the site now.

use super::presence::HERE_FOR;
use crate::{
    clock::Time,
    db::{self, Conn, fetch_all},
    player::{Avatar, Participant, PlayerId},
    web::cut_to_page,
};

/// The lobby names this many people, and counts no further.
const SHOWN: i64 = 12;

pub struct Here {
    /// In order of name, so that they keep their places from one look to the next.
    pub people: Vec<Participant>,
    has_more: bool,
}

impl Here {
    /// The members whom `viewer` could challenge, without those who hide their presence.
    pub async fn load(conn: &mut Conn, viewer: PlayerId, now: Time) -> db::Result<Self> {
        let mut found: Vec<(PlayerId, String, Option<Avatar>)> = fetch_all!(
            conn,
            "SELECT p.id, p.name, p.avatar FROM presence h JOIN visible_players p ON p.id = h.player_id
             WHERE p.viewer_id = $1 AND NOT h.hidden AND h.seen_at > $2
             ORDER BY h.seen_at DESC, h.player_id DESC LIMIT $3",
            viewer,
            now.plus(-HERE_FOR),
            SHOWN + 1,
        )?;
        let has_more = cut_to_page(&mut found, SHOWN);
        found.sort_by_cached_key(|(_, name, _)| name.to_lowercase());
        let people =
            found.into_iter().map(|(id, name, avatar)| Participant::new(id, Some(name), avatar));
        Ok(Self { people: people.collect(), has_more })
    }

    /// A plus sign to follow the number of people, if more are here than are shown.
    pub fn more_sign(&self) -> &str {
        if self.has_more { "+" } else { "" }
    }
}
