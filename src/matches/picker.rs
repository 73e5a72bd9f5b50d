//! The opponents that a challenge form offers. `matches/picker.html` draws them.

use std::collections::HashSet;

use super::opponents::{self, Suggestion};
use crate::{
    db::{self, Conn},
    people::search,
    player::{Player, PlayerId},
    web::Message,
};

#[derive(Default)]
pub struct Picker {
    /// Opponents under their headings.
    pub groups: Vec<(Message, Vec<Player>)>,
    /// The listed opponents with whom a game would be a friendly.
    pub friendly: Vec<PlayerId>,
    pub none_found: bool,
    /// Why the opponent that the form had chosen is not offered.
    pub error: Option<Message>,
}

impl Picker {
    /// `chosen` is the form's `opponent` field, and `typed` its search.
    pub async fn load(
        conn: &mut Conn,
        me: PlayerId,
        chosen: &str,
        typed: &str,
    ) -> db::Result<Self> {
        let mut picker = Self::default();
        if let Some(chosen) = PlayerId::parse(chosen) {
            let chosen = search::by_id(conn, me, chosen).await?;
            picker.error = chosen.is_none().then(|| Message::new("attack-unavailable"));
            picker.groups.push((Message::new("attack-chosen"), chosen.into_iter().collect()));
        }
        if typed.trim().is_empty() {
            let (mut recent, mut active) = (Vec::new(), Vec::new());
            for Suggestion { player, played } in opponents::suggestions(conn, me).await? {
                if played { recent.push(player) } else { active.push(player) }
            }
            picker.groups.push((Message::new("attack-recent"), recent));
            picker.groups.push((Message::new("attack-active"), active));
        } else {
            let found = search::by_name(conn, me, typed).await?;
            picker.none_found = found.is_empty();
            picker.groups.push((Message::new("attack-found"), found));
        }
        // A player appears once, under the first heading that has them.
        let mut listed = HashSet::new();
        picker.groups.retain_mut(|(_, players)| {
            players.retain(|player| listed.insert(player.id));
            !players.is_empty()
        });
        Ok(picker)
    }

    /// Marks those of these players who are listed.
    pub fn mark_friendly(&mut self, players: &[PlayerId]) {
        let listed = self.groups.iter().flat_map(|(_, listed)| listed).map(|player| player.id);
        self.friendly = listed.filter(|id| players.contains(id)).collect();
    }
}
