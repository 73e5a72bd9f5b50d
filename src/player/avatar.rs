//! The pictures that a player can have.

use super::PlayerId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(type_name = "text", rename_all = "lowercase")]
pub enum Avatar {
    Tiger,
    Rabbit,
    Frog,
    Magpie,
    Dokkaebi,
    Octopus,
    Chick,
    Whale,
    Pig,
    Owl,
    Cat,
    Mandu,
    Cactus,
    Butterfly,
    Gimbap,
}

impl Avatar {
    pub const ALL: [Self; 15] = [
        Self::Tiger,
        Self::Rabbit,
        Self::Frog,
        Self::Magpie,
        Self::Dokkaebi,
        Self::Octopus,
        Self::Chick,
        Self::Whale,
        Self::Pig,
        Self::Owl,
        Self::Cat,
        Self::Mandu,
        Self::Cactus,
        Self::Butterfly,
        Self::Gimbap,
    ];

    /// What a player has until they choose.
    pub fn default_of(player: PlayerId) -> Self {
        match player.0 % 5 {
            0 => Self::Tiger,
            1 => Self::Rabbit,
            2 => Self::Frog,
            3 => Self::Magpie,
            _ => Self::Dokkaebi,
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|avatar| avatar.as_str().eq_ignore_ascii_case(text.trim()))
    }

    /// Its name in forms, in the database and in `static/images/avatars`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Tiger => "tiger",
            Self::Rabbit => "rabbit",
            Self::Frog => "frog",
            Self::Magpie => "magpie",
            Self::Dokkaebi => "dokkaebi",
            Self::Octopus => "octopus",
            Self::Chick => "chick",
            Self::Whale => "whale",
            Self::Pig => "pig",
            Self::Owl => "owl",
            Self::Cat => "cat",
            Self::Mandu => "mandu",
            Self::Cactus => "cactus",
            Self::Butterfly => "butterfly",
            Self::Gimbap => "gimbap",
        }
    }
}
