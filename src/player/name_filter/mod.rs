//! Whether a new name may go on a projector: it is not obscene, and does not pose as staff.

mod english;
mod korean;
mod staff;
#[cfg(test)]
mod tests;

use super::{Name, fold};

/// Who is to have the name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Guest,
    Member,
    Staff,
}

/// What a site's admins have added. Each list has commas between its words.
#[derive(Default, sqlx::FromRow)]
pub struct SiteWords {
    pub blocked_words: String,
    pub allowed_words: String,
}

pub fn allows(name: &Name, role: Role, site: &SiteWords) -> bool {
    let words = |list: &str| -> Vec<String> {
        list.split(',').map(fold).filter(|word| !word.is_empty()).collect()
    };
    let (mut text, allowed) = (fold(name.as_str()), words(&site.allowed_words));
    let is_staff = staff::is_posed_as(name.as_str(), role) && !allowed.contains(&text);
    for word in allowed {
        text = text.replace(&word, " ");
    }
    let letters = |text: &str| text.replace(|c: char| !c.is_alphabetic(), "");
    let holds = |word: &String| {
        text.contains(word.as_str())
            || letters(word) == word.replace(' ', "") && letters(&text).contains(&letters(word))
    };
    let is_blocked = words(&site.blocked_words).iter().any(holds);
    !(is_staff || is_blocked || korean::is_obscene(&text) || english::is_obscene(&text))
}
