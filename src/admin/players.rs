//! Finding a player, and what an admin can do about one.

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;
use tower_sessions::Session;

use super::{
    queries::{self, FoundMember},
    reset,
};
use crate::{
    accounts::pupils,
    accounts::{
        self, Admin,
        admin_log::{self, Action},
        logins, names,
        queries::Member,
        resets::{self, OpenLink},
    },
    db::{Conn, Scope, Tx},
    feature::AccountChange,
    lifecycle, matches,
    player::{AccountStatus, PlayerId, name_filter::Role},
    web::{
        App, Error, Form, Layout, Message, Path, QrCode, Query, Result, cut_to_page,
        form_id::FormSecret, notice, render,
    },
};

const PAGE_SIZE: i64 = 30;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Search {
    q: String,
    /// The last name of the page before.
    after: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct RenameForm {
    username: String,
}

#[derive(Template)]
#[template(path = "admin/players.html")]
struct SearchPage {
    layout: Layout,
    q: String,
    members: Vec<FoundMember>,
    has_more: bool,
    reset_links: Vec<OpenLink>,
}

#[derive(Template)]
#[template(path = "admin/player.html")]
struct MemberPage {
    layout: Layout,
    member: Member,
    username: String,
    name_error: Option<Message>,
    reset_link: Option<(String, QrCode)>,
    open_link: Option<OpenLink>,
}

impl MemberPage {
    fn new(layout: Layout, member: Member) -> Self {
        Self {
            layout,
            username: member.name.clone(),
            member,
            name_error: None,
            reset_link: None,
            open_link: None,
        }
    }
}

pub async fn search(
    State(app): State<App>,
    _: Admin,
    layout: Layout,
    Query(Search { q, after }): Query<Search>,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let reset_links = resets::open(&mut conn, app.clock.now()).await?;
    let mut members = queries::search(&mut conn, &q, &after, PAGE_SIZE + 1).await?;
    let has_more = cut_to_page(&mut members, PAGE_SIZE);
    render(&SearchPage { layout, q, members, has_more, reset_links })
}

pub async fn show(
    State(app): State<App>,
    _: Admin,
    layout: Layout,
    Path(id): Path<PlayerId>,
) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let open_link = resets::open(&mut conn, app.clock.now())
        .await?
        .into_iter()
        .find(|link| link.player_id == id);
    render(&MemberPage { open_link, ..MemberPage::new(layout, member(&mut conn, id).await?) })
}

pub async fn rename(
    State(app): State<App>,
    Admin(admin): Admin,
    layout: Layout,
    Path(id): Path<PlayerId>,
    Form(RenameForm { username }): Form<RenameForm>,
) -> Result<Response> {
    let renaming = app.db.transaction(Scope::WholeSite, async |tx| -> Result<()> {
        let old_name = member(tx, id).await?.name;
        names::change(tx, id, &username, Role::Staff).await?;
        Ok(admin_log::record_rename(tx, admin, id, &old_name).await?)
    });
    let Err(error) = renaming.await else { return Ok(back_to(id, "notice-renamed")) };
    let page = MemberPage::new(layout, member(&mut app.db.read().await?, id).await?);
    error.show_on_form(|why| MemberPage { username, name_error: Some(why), ..page })
}

pub async fn suspend(
    State(app): State<App>,
    Admin(admin): Admin,
    session: Session,
    Path(id): Path<PlayerId>,
) -> Result<Response> {
    if id == admin {
        return Err(Message::new("admin-not-yourself").into());
    }
    // Returns whether the player is now suspended.
    let work = async |tx: &mut Tx| -> Result<bool> {
        logins::require_still_valid(tx, &session).await?;
        Admin(admin).require_still_admin(tx).await?;
        if member(tx, id).await?.status == AccountStatus::Active {
            matches::forfeit_for_admin(tx, admin, id).await?;
            if matches::shorten_backlog(tx, id, AccountChange::Suspended).await? {
                return Ok(false);
            }
            lifecycle::change_account(tx, id, AccountChange::Suspended).await?;
            Action::Suspend.record(tx, Some(admin), Some(id)).await?;
        }
        Ok(true)
    };
    while !app.db.transaction(Scope::WholeSite, work).await? {}
    Ok(back_to(id, "notice-suspended"))
}

pub async fn reinstate(
    State(app): State<App>,
    Admin(admin): Admin,
    Path(id): Path<PlayerId>,
) -> Result<Response> {
    let work = async |tx: &mut Tx| {
        if member(tx, id).await?.status == AccountStatus::Suspended {
            lifecycle::change_account(tx, id, AccountChange::Reinstated).await?;
            Action::Reinstate.record(tx, Some(admin), Some(id)).await?;
        }
        Ok(back_to(id, "notice-restored"))
    };
    app.db.transaction(Scope::WholeSite, work).await
}

/// Answers with the page itself: only the link's hash is stored, so it can be shown only now.
pub async fn make_reset_link(
    State(app): State<App>,
    Admin(admin): Admin,
    layout: Layout,
    session: Session,
    secret: FormSecret,
    Path(id): Path<PlayerId>,
) -> Result<Response> {
    let work = async |tx: &mut Tx| -> Result<_> {
        logins::require_still_valid(tx, &session).await?;
        Admin(admin).require_still_admin(tx).await?;
        pupils::refuse(tx, id).await?;
        Ok((member(tx, id).await?, reset::make_link(tx, Some(admin), id, secret).await?))
    };
    let (member, path) = app.db.transaction(Scope::WholeSite, work).await?;
    let address = layout.absolute(&path);
    let qr = QrCode::new(&address)?;
    render(&MemberPage { reset_link: Some((address, qr)), ..MemberPage::new(layout, member) })
}

pub async fn revoke_reset_link(
    State(app): State<App>,
    Admin(admin): Admin,
    Path(id): Path<PlayerId>,
) -> Result<Response> {
    let work = async |tx: &mut Tx| {
        member(tx, id).await?;
        if resets::remove_of(tx, id).await? {
            Action::RevokeResetLink.record(tx, Some(admin), Some(id)).await?;
        }
        Ok(back_to(id, "notice-reset-link-revoked"))
    };
    app.db.transaction(Scope::WholeSite, work).await
}

pub(super) async fn member(conn: &mut Conn, id: PlayerId) -> Result<Member> {
    accounts::queries::member(conn, id).await?.ok_or(Error::NotFound)
}

pub(super) fn back_to(id: PlayerId, notice: &'static str) -> Response {
    notice::redirect(&format!("/admin/players/{id}"), notice)
}
