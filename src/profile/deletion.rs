//! Deleting an account. Its row stays without a name, so its id is never used again.

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;
use tower_cookies::Cookies;
use tower_sessions::Session;

use crate::{
    accounts::{
        self, Guess, admins, logins, queries,
        social::{
            self,
            identities::{self, Identity},
        },
    },
    db::{Scope, Tx},
    feature::AccountChange,
    lifecycle, matches,
    player::PlayerId,
    web::{
        App, ClientAddress, Confirmation, Error, Form, Layout, Message, Result, Viewer,
        ViewerOrGuest, notice, render,
    },
};

const PATH: &str = "/accounts/delete";

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct DeleteForm {
    password: String,
    #[serde(flatten)]
    confirmation: Confirmation,
}

#[derive(Template)]
#[template(path = "profile/delete.html")]
struct DeletePage {
    layout: Layout,
    name: String,
    recent_login: bool,
    has_password: bool,
    /// A recent login needs none, unless a wrong one has been sent.
    asks_for_password: bool,
    error: Option<Message>,
}

impl DeletePage {
    fn new(
        app: &App,
        layout: Layout,
        viewer: &Viewer,
        has_password: bool,
        error: Option<Message>,
    ) -> Self {
        let (name, recent_login) = (viewer.name.clone(), accounts::is_recent_login(app, viewer));
        Self { layout, name, recent_login, has_password, asks_for_password: !recent_login, error }
    }
}

pub async fn show(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    layout: Layout,
) -> Result<Response> {
    let hash = queries::password_hash(&mut app.db.read().await?, viewer.id).await?;
    render(&DeletePage::new(&app, layout, &viewer, hash.is_some(), None))
}

pub async fn submit(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    layout: Layout,
    session: Session,
    cookies: Cookies,
    address: ClientAddress,
    Form(DeleteForm { password, confirmation }): Form<DeleteForm>,
) -> Result<Response> {
    let hash = queries::password_hash(&mut app.db.read().await?, viewer.id).await?;
    let proof = match &hash {
        Some(hash) if !password.is_empty() => {
            Guess::own(viewer.id, hash, address, &cookies).confirm(&app, &password).await
        }
        // The page may have been drawn while the login was recent, and so have asked for none.
        Some(_) if !accounts::is_recent_login(&app, &viewer) => {
            Err(Message::new("delete-needs-password").into())
        }
        _ => accounts::require_recent_login(&app, &viewer, PATH),
    };
    let deleting = async {
        proof?;
        confirmation.require(&viewer.name)?;
        let work = async |tx: &mut Tx| delete(tx, &session, viewer.id).await;
        loop {
            if let Some(linked) = app.db.transaction(Scope::WholeSite, work).await? {
                break Ok::<_, Error>(linked);
            }
        }
    };
    let linked = match deleting.await {
        Ok(linked) => linked,
        Err(error) => {
            return error.show_on_form(|why| {
                let page = DeletePage::new(&app, layout, &viewer, hash.is_some(), Some(why));
                DeletePage {
                    asks_for_password: page.asks_for_password || !password.is_empty(),
                    ..page
                }
            });
        }
    };
    for identity in linked {
        social::unlink_at_provider(&app, identity);
    }
    logins::end(&app, &session, &cookies).await?;
    Ok(notice::redirect("/", "notice-deleted"))
}

/// Gives the identities that were linked, or `None` if it has only shortened a backlog of matches
/// and must be called again.
async fn delete(tx: &mut Tx, session: &Session, player: PlayerId) -> Result<Option<Vec<Identity>>> {
    logins::require_still_valid(tx, session).await?;
    let member = queries::member(tx, player).await?.ok_or(Error::NotFound)?;
    if admins::is_last(tx, &member).await? {
        return Err(Message::new("admin-last").into());
    }
    if matches::shorten_backlog(tx, player, AccountChange::Deleted).await? {
        return Ok(None);
    }
    let linked = identities::of(tx, player).await?;
    lifecycle::change_account(tx, player, AccountChange::Deleted).await?;
    Ok(Some(linked))
}
