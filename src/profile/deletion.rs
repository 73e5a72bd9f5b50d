//! Deleting an account. Its row stays without a name, so its id is never used again.

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;
use tower_cookies::Cookies;
use tower_sessions::Session;

use crate::{
    accounts::{
        Proof, admins, logins, queries,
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
    may_delete: bool,
    asks_for_password: bool,
    error: Option<Message>,
}

impl DeletePage {
    fn new(layout: Layout, viewer: &Viewer, proof: &Proof, password: &str) -> Self {
        let (may_delete, asks_for_password) =
            (proof.is_possible(), proof.asks_for_password(password));
        Self { layout, name: viewer.name.clone(), may_delete, asks_for_password, error: None }
    }
}

pub async fn show(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    layout: Layout,
) -> Result<Response> {
    render(&DeletePage::new(layout, &viewer, &Proof::open_to(&app, &viewer).await?, ""))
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
    let proof = Proof::open_to(&app, &viewer).await?;
    let deleting = async {
        proof.require(&app, &viewer, &password, (address, &cookies), PATH).await?;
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
            let page = DeletePage::new(layout, &viewer, &proof, &password);
            return error.show_on_form(|why| DeletePage { error: Some(why), ..page });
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
