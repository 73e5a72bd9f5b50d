//! What an admin has chosen for the whole site, and this node's copy of it.
//!
//! Every page needs these, also during an outage, so they are not read for each request.

use std::sync::{Arc, PoisonError, RwLock};

use super::{language::Language, message::Message};

#[derive(sqlx::FromRow)]
pub struct SiteSettings {
    /// Empty until an admin chooses one.
    pub name: String,
    pub contact: String,
    /// What an admin has added to the privacy page.
    pub privacy_text: String,
    /// What an admin has pinned to the lobby.
    pub notice: String,
    pub blackjack: bool,
    /// Once the first season has started, one is always running.
    pub has_seasons: bool,
    /// An admin has made a class at some time.
    pub has_classes: bool,
    /// A host has made one for the whole site at some time.
    pub has_tournaments: bool,
    version: i64,
}

impl SiteSettings {
    /// A class's tournament does not set `has_tournaments`.
    pub fn may_have_tournaments(&self) -> bool {
        self.has_tournaments || self.has_classes
    }

    /// The chosen name, or else the built-in one in this language.
    pub fn name_in(&self, language: Language) -> String {
        match self.name.as_str() {
            "" => Message::new("site-name").in_language(language).to_string(),
            chosen => chosen.to_owned(),
        }
    }
}

pub struct CachedSettings(RwLock<Arc<SiteSettings>>);

impl CachedSettings {
    pub(super) fn new(settings: SiteSettings) -> Self {
        Self(RwLock::new(Arc::new(settings)))
    }

    pub fn get(&self) -> Arc<SiteSettings> {
        Arc::clone(&self.0.read().unwrap_or_else(PoisonError::into_inner))
    }

    /// Keeps whichever is newer, since two requests can bring their copies in either order.
    pub fn update(&self, settings: SiteSettings) {
        let mut cached = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if settings.version > cached.version {
            *cached = Arc::new(settings);
        }
    }
}
