//! Choosing and changing a name, with refusals in the player's words.

use super::{name_index, queries};
use crate::{
    db::Tx,
    player::{Name, NameError, Participant, PlayerId},
    web::{Message, Result, language::Language, name_of},
};

pub fn parse(typed: &str) -> Result<Name, Message> {
    let name = Name::parse(typed).map_err(|error| match error {
        NameError::Length => Message::new("name-length"),
        NameError::Invisible => Message::new("name-invisible"),
    })?;
    if is_reserved(&name) { Err(Message::new("name-reserved")) } else { Ok(name) }
}

/// A player called like the practice bot could pass a scored game off as practice.
fn is_reserved(name: &Name) -> bool {
    let label = |participant, language| Name::stored(name_of(participant, language).to_string());
    [Participant::Bot, Participant::Former, Participant::Anyone].iter().any(|participant| {
        [Language::Korean, Language::English]
            .into_iter()
            .map(|language| label(participant, language))
            .any(|label| label.key() == name.key() || label.lookalike_key() == name.lookalike_key())
    })
}

pub fn taken() -> Message {
    Message::new("name-taken")
}

pub async fn change(tx: &mut Tx, player: PlayerId, typed: &str) -> Result<()> {
    let name = parse(typed)?;
    // A player may keep their name, even if an earlier version let in another that looks like it.
    if queries::member(tx, player).await?.is_some_and(|member| member.name == name.as_str()) {
        return Ok(());
    }
    if name_index::is_taken(tx, &name, Some(player)).await? {
        return Err(taken().into());
    }
    Ok(queries::set_name(tx, player, &name).await?)
}
