//! The set-up page's other form, which fills an empty site from a backup while it runs.

use std::time::Duration;

use askama::Template;
use axum::{
    extract::{
        Multipart, State,
        multipart::{MultipartError, MultipartRejection},
    },
    http::{HeaderMap, StatusCode, header::CONTENT_LENGTH},
    response::Response,
};
use tokio::{io::AsyncWriteExt, time::timeout};

use super::setup::{MOST_GIGABYTES, SetupPage, require_link};
use crate::{
    accounts::{
        admin_log::Action,
        admins::{self, setup_links},
        guests, pupils, queries,
    },
    clock::Time,
    db::{Conn, Tx, Unusable, Upload, WorkingCopy},
    feature::Options,
    lifecycle,
    player::{AccountStatus, Name},
    site_settings::Remembered,
    web::{App, Error, Layout, Message, Path, Result, render, whole_number},
};

pub const ROUTE: &str = "/setup/{token}/restore";
/// It leaves room for the form around a file of the stated size.
pub const MOST_BYTES: usize = MOST_GIGABYTES * 1_000_000_000 + 16 * 1024;
const LONGEST_SILENCE: Duration = Duration::from_secs(30);
const NAME_BYTES: usize = 256;

#[derive(Template)]
#[template(path = "admin/uploaded.html")]
struct UploadedPage {
    layout: Layout,
    /// The site still needs one if the backup has no admin.
    setup_link: Option<String>,
}

pub async fn submit(
    State(app): State<App>,
    layout: Layout,
    Path(token): Path<String>,
    headers: HeaderMap,
    form: Result<Multipart, MultipartRejection>,
) -> Result<Response> {
    let mut successor = String::new();
    let moving = async {
        require_empty_site(&mut app.db.read().await?, &token, app.clock.now()).await?;
        let length =
            headers.get(CONTENT_LENGTH).and_then(|length| whole_number(length.to_str().ok()?));
        if length > Some(MOST_BYTES as i64) {
            return Err(too_large());
        }
        let form = form.map_err(|_| Message::new("upload-no-file"))?;
        let upload = receive(&app, form, &mut successor).await?;
        let (token, successor) = (token.clone(), successor.trim().to_owned());
        let work = async move |app: &App| {
            let copy = upload.open(app.config.new_clock()).await.map_err(explain)?;
            replace_site(app, &token, copy, &successor).await
        };
        app.run_on_own_thread(work).await
    };
    if let Err(error) = moving.await {
        let page = SetupPage::blank(&app, layout, token).await?;
        return error.show_on_form(|why| SetupPage { upload_error: Some(why), successor, ..page });
    }
    let setup_link = setup_links::issue(&app.db).await?.map(|token| format!("/setup/{token}"));
    render(&UploadedPage { layout, setup_link })
}

async fn require_empty_site(conn: &mut Conn, token: &str, now: Time) -> Result<()> {
    require_link(conn, token, now).await?;
    match queries::any_players(conn).await? {
        true => Err(Message::new("upload-not-empty").into()),
        false => Ok(()),
    }
}

/// Writes the form's file to disk as it arrives, and its `admin` to `successor`.
async fn receive(app: &App, mut form: Multipart, successor: &mut String) -> Result<Upload> {
    let (upload, file) = Upload::begin(&app.config.database)?;
    let (mut file, mut name, mut has_file) = (tokio::fs::File::from_std(file), Vec::new(), false);
    let unwritable = |error| {
        tracing::error!(%error, "cannot store an uploaded backup");
        Message::new("upload-no-room")
    };
    while let Some(mut field) = arrive(form.next_field()).await? {
        while let Some(chunk) = arrive(field.chunk()).await? {
            if field.file_name().is_some() {
                file.write_all(&chunk).await.map_err(unwritable)?;
            } else if field.name() == Some("admin") {
                name.extend(chunk.iter().take(NAME_BYTES - name.len()));
            }
        }
        has_file |= field.file_name().is_some_and(|name| !name.is_empty());
    }
    file.flush().await.map_err(unwritable)?;
    *successor = String::from_utf8_lossy(&name).into_owned();
    has_file.then_some(upload).ok_or_else(|| Message::new("upload-no-file").into())
}

async fn arrive<T>(part: impl Future<Output = Result<T, MultipartError>>) -> Result<T> {
    match timeout(LONGEST_SILENCE, part).await {
        Ok(Ok(part)) => Ok(part),
        Ok(Err(error)) if error.status() == StatusCode::PAYLOAD_TOO_LARGE => Err(too_large()),
        _ => Err(Message::new("upload-cut-off").into()),
    }
}

fn too_large() -> Error {
    Message::new("upload-too-large").with("gigabytes", MOST_GIGABYTES).into()
}

fn explain(error: anyhow::Error) -> Error {
    match error.downcast_ref() {
        Some(Unusable::NotOurs) => Message::new("upload-not-ours").into(),
        Some(Unusable::TooNew(_)) => Message::new("upload-too-new").into(),
        Some(Unusable::Damaged(_)) => Message::new("upload-damaged").into(),
        None => error.into(),
    }
}

/// The site changes in one transaction, so every node sees either the empty site or the whole one.
async fn replace_site(app: &App, token: &str, copy: WorkingCopy, successor: &str) -> Result<()> {
    let adjust = async |tx: &mut Tx| -> Result<()> {
        lifecycle::restore(tx, None, Options::default()).await?;
        // The nodes' site time never goes back, and the difference must count against nobody.
        let ahead = app.clock.site_now().0 - tx.site_now().0;
        guests::postpone_all(tx, ahead.max(0)).await?;
        Action::UploadSite.record(tx, None, None).await?;
        if successor.is_empty() { Ok(()) } else { make_admin(tx, successor).await }
    };
    copy.db.long_transaction(adjust).await?;
    let load = async |tx: &mut Tx| -> Result<_> {
        require_empty_site(tx, token, app.clock.now()).await?;
        let remembered = Remembered::read(tx).await?;
        copy.load_into(tx).await?;
        Ok(remembered.put_back(tx).await?)
    };
    app.site_settings.update(app.db.long_transaction(load).await?);
    Ok(())
}

/// The last organiser may have forgotten to, and the next one has no command line.
async fn make_admin(tx: &mut Tx, name: &str) -> Result<()> {
    let account = match Name::parse(name) {
        Ok(name) => queries::by_name(tx, &name).await?,
        Err(_) => None,
    };
    let account = account.filter(|account| account.status == AccountStatus::Active);
    let account = account.ok_or(Message::new("upload-unknown-name"))?;
    if pupils::class_of(tx, account.id).await?.is_some() {
        return Err(Message::new("pupil-slip-only").into());
    }
    if admins::set_admin(tx, account.id, true).await? {
        Action::Grant.record(tx, None, Some(account.id)).await?;
    }
    Ok(())
}
