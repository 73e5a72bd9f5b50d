//! What cannot be undone takes something typed, which no number of taps can give.

use serde::Deserialize;

use super::{input::sent, message::Message};
use crate::player::fold;

/// The field of `ui::type_to_confirm`. A browser always sends it, and a program may leave it out.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Confirmation {
    #[serde(deserialize_with = "sent")]
    confirm: Option<String>,
}

impl Confirmation {
    pub fn require(&self, expected: &str) -> Result<(), Message> {
        match &self.confirm {
            Some(typed) if essence(typed) != essence(expected) => {
                Err(Message::new("confirm-mismatch").with("text", expected))
            }
            _ => Ok(()),
        }
    }
}

/// Spaces, signs and emoji are hard to type exactly, so they count only in a text that has no more.
fn essence(text: &str) -> String {
    let folded = fold(text.trim());
    let letters: String = folded.chars().filter(|c| c.is_alphanumeric()).collect();
    if letters.is_empty() { folded } else { letters }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_text_may_be_typed_loosely_but_not_left_empty() {
        let cases = [
            ("Mina Kim", " mina kim ", true),
            ("민아🐯", "민아", true),
            ("482 913", "４８２９１３", true),
            ("🐯🐯", "🐯🐯", true),
            ("🐯🐯", "", false),
            ("mina", "", false),
            ("mina", "min", false),
        ];
        for (expected, typed, is_accepted) in cases {
            let confirmation = Confirmation { confirm: Some(typed.into()) };
            assert_eq!(confirmation.require(expected).is_ok(), is_accepted, "{typed:?}");
        }
    }
}
