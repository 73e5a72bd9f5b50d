//! Choosing and changing a name, with refusals in the player's words.

use super::queries;
use crate::{
    db::Tx,
    player::{self, Name, NameError, Participant, PlayerId},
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
    let key = name.key();
    [Participant::Bot, Participant::Former, Participant::Anyone].iter().any(|participant| {
        [Language::Korean, Language::English]
            .into_iter()
            .any(|language| player::fold(&name_of(participant, language).to_string()) == key)
    })
}

pub fn taken() -> Message {
    Message::new("name-taken")
}

/// The transaction's scope must be the whole site, since two players could ask for one name.
pub async fn change(tx: &mut Tx, player: PlayerId, typed: &str) -> Result<()> {
    let name = parse(typed)?;
    if queries::by_name(tx, &name).await?.is_some_and(|owner| owner.id != player) {
        return Err(taken().into());
    }
    Ok(queries::set_name(tx, player, &name).await?)
}
