//! `/admin/backup`: the whole site as one file, without the secrets that an admin must not learn.

use askama::Template;
use axum::{
    body::Body,
    extract::State,
    http::header::{CONTENT_DISPOSITION, CONTENT_LENGTH, CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use tokio_util::io::ReaderStream;
use tower_cookies::Cookies;

use crate::{
    accounts::{Admin, Proof, admin_log::Action},
    db::{Scope, Tx, WorkingCopy},
    lifecycle,
    web::{App, ClientAddress, Error, Form, Layout, Message, Result, Viewer, render},
};

const PATH: &str = "/admin/backup";

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct DownloadForm {
    password: String,
}

#[derive(Template)]
#[template(path = "admin/download.html")]
struct DownloadPage {
    layout: Layout,
    name: String,
    may_download: bool,
    asks_for_password: bool,
    error: Option<Message>,
}

impl DownloadPage {
    fn new(layout: Layout, viewer: Viewer, proof: &Proof, password: &str) -> Self {
        let (may_download, asks_for_password) =
            (proof.is_possible(), proof.asks_for_password(password));
        Self { layout, name: viewer.name, may_download, asks_for_password, error: None }
    }
}

pub async fn show(
    State(app): State<App>,
    _: Admin,
    viewer: Viewer,
    layout: Layout,
) -> Result<Response> {
    let proof = Proof::open_to(&app, &viewer).await?;
    render(&DownloadPage::new(layout, viewer, &proof, ""))
}

pub async fn submit(
    State(app): State<App>,
    admin: Admin,
    (viewer, layout): (Viewer, Layout),
    (address, cookies): (ClientAddress, Cookies),
    Form(DownloadForm { password }): Form<DownloadForm>,
) -> Result<Response> {
    let proof = Proof::open_to(&app, &viewer).await?;
    let allowed = proof.require(&app, &viewer, &password, (address, &cookies), PATH).await;
    if let Err(error) = allowed.and_then(|()| app.limits.exports.check(&viewer.id)) {
        let page = DownloadPage::new(layout, viewer, &proof, &password);
        return error.show_on_form(|why| DownloadPage { error: Some(why), ..page });
    }
    let work = async |tx: &mut Tx| {
        admin.require_still_admin(tx).await?;
        Ok::<_, Error>(Action::DownloadSite.record(tx, Some(admin.0), None).await?)
    };
    app.db.transaction(Scope::WholeSite, work).await?;
    app.run_on_own_thread(async |app| Ok(answer_with_copy(app).await?)).await
}

async fn answer_with_copy(app: &App) -> anyhow::Result<Response> {
    let (_turn, database) = (app.limits.site_copies.acquire().await?, &app.config.database);
    let copy = WorkingCopy::of_site(&app.db, database, app.config.new_clock()).await?;
    copy.db.long_transaction(async |tx| lifecycle::remove_secrets(tx).await).await?;
    let file = copy.into_download(database).await?;
    let headers = [
        (CONTENT_TYPE, "application/vnd.sqlite3".to_owned()),
        (
            CONTENT_DISPOSITION,
            format!("attachment; filename=\"cardduel-{}.db\"", app.clock.today()),
        ),
        (CONTENT_LENGTH, file.metadata()?.len().to_string()),
    ];
    Ok((headers, Body::from_stream(ReaderStream::new(tokio::fs::File::from_std(file))))
        .into_response())
}
