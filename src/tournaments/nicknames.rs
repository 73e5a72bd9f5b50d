//! The names of guests. Each is unique in its tournament, and none is a member's.

use super::{entries, model::TournamentId};
use crate::{
    accounts::{name_index, names},
    db::{self, Conn, fetch_one},
    player::{Name, PlayerId, generated_names},
    web::{Result, language::Language},
};

/// Whether a guest other than `except` has this name in the tournament, or one that looks like it.
pub async fn is_in_use(
    conn: &mut Conn,
    id: TournamentId,
    name: &Name,
    except: Option<PlayerId>,
) -> db::Result<bool> {
    for guest in name_index::guests_named(conn, name).await? {
        let entry = entries::find(conn, id, guest).await?.filter(|_| Some(guest) != except);
        if entry.is_some_and(|entry| !entry.is_removed() && !entry.has_nickname) {
            return Ok(true);
        }
    }
    let sql = "SELECT count(rank) > 0 FROM tournament_entries
               WHERE tournament_id = $1 AND nickname = $2 AND player_id IS DISTINCT FROM $3";
    fetch_one!(conn, sql, id, name.as_str(), except).map(|(in_use,)| in_use)
}

pub async fn require_free(
    conn: &mut Conn,
    id: TournamentId,
    name: &Name,
    except: Option<PlayerId>,
) -> Result<()> {
    if is_in_use(conn, id, name, except).await? { Err(names::taken().into()) } else { Ok(()) }
}

/// A generated name that a newcomer could have.
pub async fn generate(conn: &mut Conn, id: TournamentId, language: Language) -> db::Result<Name> {
    // There are four times as many names with a number as a tournament has seats.
    for take in 0..100 {
        let name =
            generated_names::random(language == Language::Korean, take > 5, &mut rand::rng());
        if !name_index::is_taken(conn, &name, None).await?
            && !is_in_use(conn, id, &name, None).await?
        {
            return Ok(name);
        }
    }
    Err(sqlx::Error::Protocol("members have taken all generated names".into()))
}

/// A few different names to pick from.
pub async fn offers(
    conn: &mut Conn,
    id: TournamentId,
    language: Language,
) -> db::Result<Vec<Name>> {
    let mut offers = Vec::new();
    for _ in 0..4 {
        let name = generate(conn, id, language).await?;
        if !offers.contains(&name) {
            offers.push(name);
        }
    }
    Ok(offers)
}
