//! Why a name is refused, in the player's words.

use crate::{
    player::{Name, NameError},
    web::Message,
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
