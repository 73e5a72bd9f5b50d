//! `/admin/words`: the words that this site's filter for names blocks or allows besides its own.

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;

use crate::{
    accounts::{Admin, admin_log::Action},
    db::{Scope, Tx},
    player::{self, name_filter::SiteWords},
    site_settings,
    web::{App, Form, Layout, Message, Result, notice, render, sent},
};

const LIST_LENGTH: usize = 2000;

/// A list that is left out keeps its words.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct WordsForm {
    #[serde(deserialize_with = "sent")]
    blocked: Option<String>,
    #[serde(deserialize_with = "sent")]
    allowed: Option<String>,
}

#[derive(Template)]
#[template(path = "admin/words.html")]
struct WordsPage {
    layout: Layout,
    words: SiteWords,
    error: Option<Message>,
}

pub async fn show(State(app): State<App>, _: Admin, layout: Layout) -> Result<Response> {
    let words = site_settings::words(&mut app.db.read().await?).await?;
    render(&WordsPage { layout, words, error: None })
}

pub async fn save(
    State(app): State<App>,
    Admin(admin): Admin,
    layout: Layout,
    Form(form): Form<WordsForm>,
) -> Result<Response> {
    let stored = site_settings::words(&mut app.db.read().await?).await?;
    let typed = SiteWords {
        blocked_words: form.blocked.unwrap_or(stored.blocked_words),
        allowed_words: form.allowed.unwrap_or(stored.allowed_words),
    };
    let work = async |tx: &mut Tx| -> Result<Response> {
        let (blocked_words, allowed_words) =
            (tidy(&typed.blocked_words)?, tidy(&typed.allowed_words)?);
        if site_settings::store_words(tx, &SiteWords { blocked_words, allowed_words }).await? {
            Action::ChangeWords.record(tx, Some(admin), None).await?;
        }
        Ok(notice::redirect("/admin/words", "notice-saved"))
    };
    let saved = app.db.transaction(Scope::WholeSite, work).await;
    saved.or_else(|error| {
        error.show_on_form(|why| WordsPage { layout, words: typed, error: Some(why) })
    })
}

/// Takes words that commas, tabs or lines separate.
fn tidy(typed: &str) -> Result<String, Message> {
    let words = typed.split([',', '，', '、', '\t', '\n', '\r']).map(player::visible_line);
    let mut words: Vec<_> = words.collect::<Option<_>>().ok_or(Message::new("site-invisible"))?;
    words.retain(|word| !word.is_empty());
    let list = words.join(", ");
    match list.chars().count() {
        ..=LIST_LENGTH => Ok(list),
        _ => Err(Message::new("words-too-long").with("most", LIST_LENGTH)),
    }
}
