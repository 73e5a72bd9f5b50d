//! Choosing and changing a name, with refusals in the player's words.

use super::queries;
use crate::{
    db::{Tx, execute},
    player::{Name, NameError, PlayerId},
    web::{Message, Result},
};

pub fn parse(typed: &str) -> Result<Name, Message> {
    Name::parse(typed).map_err(|error| match error {
        NameError::Length => Message::new("name-length"),
        NameError::Invisible => Message::new("name-invisible"),
    })
}

pub fn taken() -> Message {
    Message::new("name-taken")
}

pub async fn change(tx: &mut Tx, player: PlayerId, typed: &str) -> Result<()> {
    let name = parse(typed)?;
    if queries::by_name(tx, &name).await?.is_some_and(|owner| owner.id != player) {
        return Err(taken().into());
    }
    execute!(
        tx,
        "UPDATE players SET name = $2, name_key = $3 WHERE id = $1 AND standing <> 'DELETED'",
        player,
        name.as_str(),
        name.key(),
    )?;
    Ok(())
}
