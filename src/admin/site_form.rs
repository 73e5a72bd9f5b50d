//! The fields about the whole site, which the set-up page and `/admin/site` share.

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use crate::{
    accounts::{admin_log::Action, admission},
    db::{self, Conn, Tx},
    player::{self, PlayerId},
    site_settings::{self, Change, Signup},
    web::{
        Message, SiteSettings, sent,
        shown_values::{if_changed, mark},
    },
};

// In characters.
const NAME_LENGTH: usize = 40;
const CONTACT_LENGTH: usize = 200;
const NOTICE_LENGTH: usize = 200;
const PRIVACY_TEXT_LENGTH: usize = 1500;

/// A field that is left out keeps its value, and so does one that the admin has not changed.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SiteForm {
    #[serde(deserialize_with = "sent")]
    name: Option<String>,
    #[serde(deserialize_with = "sent")]
    contact: Option<String>,
    #[serde(deserialize_with = "sent")]
    privacy: Option<String>,
    #[serde(deserialize_with = "sent")]
    notice: Option<String>,
    #[serde(deserialize_with = "sent")]
    blackjack: Option<String>,
    #[serde(deserialize_with = "sent")]
    signup: Option<String>,
    shown: String,
}

/// What the fields on the page hold.
pub struct Fields {
    pub name: String,
    pub contact: String,
    pub privacy: String,
    pub notice: String,
    pub blackjack: bool,
    pub signup: Signup,
    /// The marks of the values that the form was first drawn with.
    pub shown: String,
}

/// A form whose fields are all valid.
pub struct Choices {
    settings: Change,
    signup: Option<Signup>,
}

impl SiteForm {
    pub fn validate(&self) -> Result<Choices, Message> {
        let name = |typed| line(typed, NAME_LENGTH, Message::new("site-name-length"));
        let contact = |typed| line(typed, CONTACT_LENGTH, Message::new("site-contact-length"));
        // A notice that is pasted from a chat may have line ends.
        let notice = self.notice.as_ref().map(|typed| typed.replace(['\r', '\n', '\t'], " "));
        let notice =
            notice.map(|typed| line(&typed, NOTICE_LENGTH, Message::new("site-notice-length")));
        let shown = &self.shown;
        let settings = Change {
            name: if_changed(shown, "name", self.name.as_deref().map(name).transpose()?),
            contact: if_changed(
                shown,
                "contact",
                self.contact.as_deref().map(contact).transpose()?,
            ),
            privacy_text: if_changed(
                shown,
                "privacy",
                self.privacy.as_deref().map(privacy_text).transpose()?,
            ),
            notice: if_changed(shown, "notice", notice.transpose()?),
            blackjack: if_changed(
                shown,
                "blackjack",
                self.blackjack.as_deref().map(on_or_off).transpose()?,
            ),
        };
        let signup = self.signup.as_deref().map(Signup::parse).transpose()?;
        Ok(Choices { settings, signup: if_changed(shown, "signup", signup) })
    }

    /// What was typed, and the stored values for the rest.
    pub async fn into_fields(self, conn: &mut Conn) -> db::Result<Fields> {
        let (stored, signup) =
            (site_settings::load(conn).await?, site_settings::signup(conn).await?);
        let marks = [
            mark("name", &stored.name),
            mark("contact", &stored.contact),
            mark("privacy", &stored.privacy_text),
            mark("notice", &stored.notice),
            mark("blackjack", stored.blackjack),
            mark("signup", signup),
        ];
        Ok(Fields {
            shown: if self.shown.is_empty() { marks.join("-") } else { self.shown },
            name: self.name.unwrap_or(stored.name),
            contact: self.contact.unwrap_or(stored.contact),
            notice: self.notice.unwrap_or(stored.notice),
            privacy: self.privacy.unwrap_or(stored.privacy_text),
            blackjack: self
                .blackjack
                .and_then(|sent| on_or_off(&sent).ok())
                .unwrap_or(stored.blackjack),
            signup: self.signup.and_then(|sent| Signup::parse(&sent).ok()).unwrap_or(signup),
        })
    }
}

impl Choices {
    /// Stores them, logs what has changed, and gives the new settings.
    pub async fn save(&self, tx: &mut Tx, admin: PlayerId) -> db::Result<SiteSettings> {
        let old = site_settings::load(tx).await?;
        let new = site_settings::store(tx, &self.settings).await?;
        if new.name != old.name
            || new.notice != old.notice
            || new.contact != old.contact
            || new.privacy_text != old.privacy_text
        {
            Action::ChangeSite.record(tx, Some(admin), None).await?;
        }
        if new.blackjack != old.blackjack {
            let action = if new.blackjack { Action::BlackjackOn } else { Action::BlackjackOff };
            action.record(tx, Some(admin), None).await?;
        }
        if let Some(signup) = self.signup {
            admission::set_signup(tx, Some(admin), signup).await?;
        }
        Ok(new)
    }
}

fn line(typed: &str, longest: usize, too_long: Message) -> Result<String, Message> {
    let line = player::visible_line(typed).ok_or(Message::new("site-invisible"))?;
    within(line, longest, too_long)
}

/// Pasted text often has stray control characters, which nobody could find and take out by hand.
fn privacy_text(typed: &str) -> Result<String, Message> {
    let kept = typed.trim().nfc().filter(|c| matches!(c, '\n' | '\t') || !c.is_control());
    within(kept.collect(), PRIVACY_TEXT_LENGTH, Message::new("site-privacy-length"))
}

fn within(text: String, longest: usize, too_long: Message) -> Result<String, Message> {
    match text.chars().count() {
        length if length > longest => Err(too_long.with("most", longest).with("length", length)),
        _ => Ok(text),
    }
}

fn on_or_off(value: &str) -> Result<bool, Message> {
    match value {
        "on" => Ok(true),
        "off" => Ok(false),
        _ => Err(Message::new("site-pick-blackjack")),
    }
}
