//! Pasting a roster: its preview, and making the accounts of those who are new.

use std::collections::HashSet;

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;

use super::{
    page::as_teacher,
    rules::{self, Fault, Line, Roster},
};
use crate::{
    accounts::{admin_log::Action, name_index},
    db::{self, Conn, Tx},
    people::{
        Teacher,
        classes::LARGEST,
        roster::{self, Pupil},
    },
    player::{ClassId, Name, generated_names},
    web::{
        App, Error, Form, Layout, Message, Path, Result, Viewer, language::Language, notice, render,
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct RosterForm {
    roster: String,
    confirm: String,
}

#[derive(Template)]
#[template(path = "classes/roster.html")]
struct RosterPage {
    layout: Layout,
    teacher: Teacher,
    text: String,
    preview: Option<Preview>,
    error: Option<Message>,
}

struct Preview {
    /// Each with whether the pupil is new to the class.
    lines: Vec<(Line, bool)>,
    /// The title and the header.
    skipped: Vec<String>,
    /// Those in the class already.
    pupils: Vec<Pupil>,
}

impl Preview {
    async fn of(app: &App, conn: &mut Conn, teacher: &Teacher, text: &str) -> Result<Self> {
        teacher.class.require_active()?;
        let Roster { lines, skipped } = rules::read(text).map_err(explain)?;
        let pupils = roster::of(conn, teacher, app.clock.site_now()).await?;
        let known: Vec<_> = pupils
            .iter()
            .map(|pupil| (pupil.real.number(teacher), pupil.real.name(teacher)))
            .collect();
        let preview =
            Self { lines: rules::mark_new(lines, &known).map_err(explain)?, skipped, pupils };
        if preview.pupils.len() + preview.new_lines().count() > LARGEST {
            return Err(explain(Fault::TooMany).into());
        }
        Ok(preview)
    }

    fn new_lines(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|(_, is_new)| *is_new).map(|(line, _)| line)
    }
}

fn explain(fault: Fault) -> Message {
    match fault {
        Fault::Empty => Message::new("roster-empty"),
        Fault::TooMany => Message::new("roster-too-many").with("most", LARGEST),
        Fault::NoName(line) => Message::new("roster-no-name").with("line", line),
        Fault::BadName(line) => {
            Message::new("roster-bad-name").with("line", line).with("most", rules::NAME_CHARACTERS)
        }
        Fault::BadNumber(line) => Message::new("roster-bad-number").with("line", line),
        Fault::UnclearColumns(line) => Message::new("roster-unclear-columns").with("line", line),
        Fault::SameNumber(line, earlier) => {
            Message::new("roster-same-number").with("line", line).with("earlier", earlier)
        }
        Fault::SameName(line, earlier) => {
            Message::new("roster-same-name").with("line", line).with("earlier", earlier)
        }
        Fault::NumberInClass(line) => Message::new("roster-number-in-class").with("line", line),
        Fault::NameInClass(line) => Message::new("roster-name-in-class").with("line", line),
    }
}

pub async fn submit(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    Path(id): Path<ClassId>,
    Form(RosterForm { roster: text, confirm }): Form<RosterForm>,
) -> Result<Response> {
    let teacher = Teacher::require(&mut app.db.read().await?, viewer.id, id).await?;
    let outcome = if confirm == "on" {
        let store =
            async |tx: &mut Tx, teacher| store(&app, tx, &teacher, &text, layout.language).await;
        match as_teacher(&app, &viewer, id, store).await {
            Ok(()) => return Ok(notice::redirect(&id.path(), "notice-roster-stored")),
            Err(error) => Err(error),
        }
    } else {
        Preview::of(&app, &mut app.db.read().await?, &teacher, &text).await
    };
    let page = RosterPage { layout, teacher, text, preview: None, error: None };
    match outcome {
        Ok(preview) => render(&RosterPage { preview: Some(preview), ..page }),
        Err(error) => Error::show_on_form(error, |why| RosterPage { error: Some(why), ..page }),
    }
}

async fn store(
    app: &App,
    tx: &mut Tx,
    teacher: &Teacher,
    text: &str,
    language: Language,
) -> Result<()> {
    let preview = Preview::of(app, tx, teacher, text).await?;
    let mut used = preview.pupils.iter().map(|pupil| without_number(&pupil.nickname)).collect();
    for line in preview.new_lines() {
        let nickname = free_nickname(tx, language, &mut used).await?;
        roster::add(tx, teacher, &nickname, &line.number, &line.name).await?;
    }
    if preview.new_lines().next().is_some() {
        Action::AddPupils.record_named(tx, teacher.id, None, &teacher.class.name).await?;
    }
    Ok(())
}

/// Classmates differ in more than the number, for as long as the words last.
async fn free_nickname(
    conn: &mut Conn,
    language: Language,
    used: &mut HashSet<String>,
) -> db::Result<Name> {
    for take in 0..200 {
        let name = generated_names::for_pupil(language == Language::Korean, &mut rand::rng());
        if (used.insert(without_number(name.as_str())) || take > 10)
            && !name_index::is_taken(conn, &name, None).await?
        {
            return Ok(name);
        }
    }
    Err(sqlx::Error::Protocol("all generated names are taken".into()))
}

fn without_number(nickname: &str) -> String {
    nickname.trim_end_matches(|c: char| c.is_ascii_digit()).into()
}
