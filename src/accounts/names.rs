//! Choosing and changing a name, with refusals in the player's words.

use super::{name_index, queries};
use crate::{
    db::{Conn, Tx},
    player::{
        Name, NameError, Participant, PlayerId, generated_names,
        name_filter::{self, Role},
    },
    site_settings,
    web::{Message, Result, language::Language, name_of},
};

/// Reads a name that somebody is to have from now on. A refusal is an `Error::Invalid`.
pub async fn parse(conn: &mut Conn, typed: &str, role: Role) -> Result<Name> {
    let name = Name::parse(typed).map_err(|error| match error {
        NameError::Length => Message::new("name-length"),
        NameError::Invisible => Message::new("name-invisible"),
    })?;
    if is_reserved(&name) {
        return Err(Message::new("name-reserved").into());
    }
    if !name_filter::allows(&name, role, &site_settings::words(conn).await?) {
        return Err(not_allowed(&name).into());
    }
    Ok(name)
}

/// Offers two other names, in the script of the one that was refused.
fn not_allowed(name: &Name) -> Message {
    let in_korean = name.as_str().contains(|c| matches!(c, '가'..='힣' | 'ㄱ'..='ㅣ'));
    let offer = || generated_names::random(in_korean, false, &mut rand::rng());
    Message::new("name-not-allowed").with("one", offer().as_str()).with("other", offer().as_str())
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

/// It refuses the name of any member. Whether another guest has the name is for the caller to ask.
pub async fn change(tx: &mut Tx, player: PlayerId, typed: &str, role: Role) -> Result<()> {
    // A player may keep their name, even if today's rules would refuse it.
    let present = queries::member(tx, player).await?.map(|member| Name::stored(member.name));
    if present.is_some() && present == Name::parse(typed).ok() {
        return Ok(());
    }
    let name = parse(tx, typed, role).await?;
    if name_index::is_taken(tx, &name, Some(player)).await? {
        return Err(taken().into());
    }
    Ok(queries::set_name(tx, player, &name).await?)
}
