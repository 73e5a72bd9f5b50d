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
        App, ClientAddress, Error, Form, Layout, Message, Result, Viewer, ViewerOrGuest, notice,
        render,
    },
};

const PATH: &str = "/accounts/delete";

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct DeleteForm {
    password: String,
}

#[derive(Template)]
#[template(path = "profile/delete.html")]
struct DeletePage {
    layout: Layout,
    name: String,
    recent_login: bool,
    has_password: bool,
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
        Self { layout, name, recent_login, has_password, error }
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
    Form(DeleteForm { password }): Form<DeleteForm>,
) -> Result<Response> {
    let hash = queries::password_hash(&mut app.db.read().await?, viewer.id).await?;
    let proof = match &hash {
        Some(hash) if !password.is_empty() || !accounts::is_recent_login(&app, &viewer) => {
            Guess::own(viewer.id, hash, address, &cookies).confirm(&app, &password).await
        }
        _ => accounts::require_recent_login(&app, &viewer, PATH),
    };
    let deleting = async {
        proof?;
        let prepare = async |tx: &mut Tx| -> Result<bool> {
            require_may_delete(tx, &session, viewer.id).await?;
            Ok(matches::shorten_backlog(tx, viewer.id, AccountChange::Deleted).await?)
        };
        while app.db.transaction(Scope::WholeSite, prepare).await? {}
        app.db.transaction(Scope::WholeSite, async |tx| delete(tx, &session, viewer.id).await).await
    };
    let linked = match deleting.await {
        Ok(linked) => linked,
        Err(error) => {
            let page = |why| DeletePage::new(&app, layout, &viewer, hash.is_some(), Some(why));
            return error.show_on_form(page);
        }
    };
    for identity in linked {
        social::unlink_at_provider(&app, identity);
    }
    session.flush().await?;
    Ok(notice::redirect("/", "notice-deleted"))
}

async fn require_may_delete(tx: &mut Tx, session: &Session, player: PlayerId) -> Result<()> {
    logins::require_still_valid(tx, session).await?;
    let member = queries::member(tx, player).await?.ok_or(Error::NotFound)?;
    if admins::is_last(tx, &member).await? {
        Err(Message::new("admin-last").into())
    } else {
        Ok(())
    }
}

/// Gives the identities that were linked.
async fn delete(tx: &mut Tx, session: &Session, player: PlayerId) -> Result<Vec<Identity>> {
    require_may_delete(tx, session, player).await?;
    let linked = identities::of(tx, player).await?;
    lifecycle::change_account(tx, player, AccountChange::Deleted).await?;
    Ok(linked)
}
