//! A player's own settings: the name, the password, the linked providers and the blocks.

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;
use tower_cookies::Cookies;
use tower_sessions::Session;

use crate::{
    accounts::{
        self, Guess, Password, SETTINGS, admin_log,
        guests::{self, Guest},
        logins, names, queries,
        social::{self, identities},
    },
    config::Provider,
    db::{Scope, Tx},
    people::{blocks, presence},
    player::{Avatar, Player, name_filter::Role},
    push,
    web::{
        App, ClientAddress, Error, Form, Layout, Message, Path, Result, Viewer, ViewerOrGuest,
        notice, render,
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SettingsForm {
    username: String,
    old_password: String,
    password: String,
    password_confirm: String,
}

#[derive(Template)]
#[template(path = "profile/settings.html")]
struct SettingsPage {
    layout: Layout,
    name: String,
    /// What the field for a new name holds, or the name that a guest would have as a member.
    username: String,
    name_locked: bool,
    presence_hidden: bool,
    /// A guest's page offers only to keep, export or delete the account.
    guest: Option<Guest>,
    has_password: bool,
    /// Whether the login is recent enough to add a way to log in.
    recent_login: bool,
    /// Each provider that is on or linked, and whether it is linked.
    providers: Vec<(Provider, bool)>,
    blocked: Vec<Player>,
    name_error: Option<Message>,
    password_error: Option<Message>,
    provider_error: Option<Message>,
}

pub async fn show(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    layout: Layout,
) -> Result<Response> {
    render(&page(&app, &viewer, layout).await?)
}

pub async fn rename(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    session: Session,
    Form(SettingsForm { username, .. }): Form<SettingsForm>,
) -> Result<Response> {
    let renaming = app.db.transaction(Scope::WholeSite, async |tx| -> Result<()> {
        logins::require_still_valid(tx, &session).await?;
        let member = queries::member(tx, viewer.id).await?.ok_or(Error::NotFound)?;
        if member.name_locked {
            return Err(Message::new("settings-name-locked").into());
        }
        names::change(
            tx,
            viewer.id,
            &username,
            if viewer.may_host { Role::Staff } else { Role::Member },
        )
        .await?;
        Ok(admin_log::record_rename(tx, viewer.id, viewer.id, &member.name).await?)
    });
    let Err(error) = renaming.await else {
        return Ok(notice::redirect(SETTINGS, "notice-renamed"));
    };
    let page = page(&app, &viewer, layout).await?;
    error.show_on_form(|why| SettingsPage { username, name_error: Some(why), ..page })
}

pub async fn change_password(
    State(app): State<App>,
    ViewerOrGuest(viewer): ViewerOrGuest,
    layout: Layout,
    session: Session,
    cookies: Cookies,
    address: ClientAddress,
    Form(form): Form<SettingsForm>,
) -> Result<Response> {
    let changing = async {
        let password = Password::chosen(&form.password, &form.password_confirm, &viewer.name)?;
        let old_hash = queries::password_hash(&mut app.db.read().await?, viewer.id).await?;
        match &old_hash {
            Some(hash) => {
                Guess::own(viewer.id, hash, address, &cookies)
                    .confirm(&app, &form.old_password)
                    .await?
            }
            None => accounts::require_recent_login(&app, &viewer, SETTINGS)?,
        }
        let hash = password.hash(&app).await?;
        let work = async |tx: &mut Tx| {
            if queries::password_hash(tx, viewer.id).await? != old_hash {
                return Err(Error::from(Message::new("password-wrong")));
            }
            logins::require_still_valid(tx, &session).await?;
            guests::require_may_keep(tx, viewer.id).await?;
            Ok(accounts::access::set_password(tx, viewer.id, &hash).await?)
        };
        // A guest who becomes a member takes a name on the site.
        let scope = if viewer.is_guest { Scope::WholeSite } else { [viewer.id].into() };
        app.db.transaction(scope, work).await?;
        logins::begin(&app, &session, &cookies, viewer.id).await
    };
    let Err(error) = push::keep_device(&app, &session, changing).await else {
        return Ok(match viewer.is_guest {
            true => notice::redirect("/", "notice-guest-kept"),
            false => notice::redirect(SETTINGS, "notice-password-set"),
        });
    };
    let page = page(&app, &viewer, layout).await?;
    error.show_on_form(|why| SettingsPage { password_error: Some(why), ..page })
}

pub async fn unlink(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    session: Session,
    Path(provider): Path<Provider>,
) -> Result<Response> {
    accounts::require_recent_login(&app, &viewer, SETTINGS)?;
    let removing = app.db.transaction([viewer.id], async |tx| {
        logins::require_still_valid(tx, &session).await?;
        let linked = identities::of(tx, viewer.id).await?;
        let (mut going, others): (Vec<_>, Vec<_>) =
            linked.into_iter().partition(|identity| identity.provider == provider);
        let Some(identity) = going.pop() else { return Ok(None) };
        // A provider that the operator has switched off is no way to log in.
        let another_way =
            others.iter().any(|other| app.config.social.keys(other.provider).is_some())
                || queries::password_hash(tx, viewer.id).await?.is_some();
        if !another_way {
            return Err(Error::from(Message::new("settings-last-way-in")));
        }
        identities::remove(tx, &identity).await?;
        Ok(Some(identity))
    });
    match removing.await {
        Ok(Some(identity)) => social::unlink_at_provider(&app, identity),
        Ok(None) => {}
        Err(error) => {
            let page = page(&app, &viewer, layout).await?;
            return error.show_on_form(|why| SettingsPage { provider_error: Some(why), ..page });
        }
    }
    Ok(notice::redirect(SETTINGS, "notice-unlinked"))
}

async fn page(app: &App, viewer: &Viewer, layout: Layout) -> Result<SettingsPage> {
    let mut conn = app.db.read().await?;
    let linked = identities::of(&mut conn, viewer.id).await?;
    let providers = Provider::ALL
        .map(|provider| (provider, linked.iter().any(|identity| identity.provider == provider)))
        .into_iter()
        .filter(|(provider, linked)| *linked || app.config.social.keys(*provider).is_some());
    let username = match viewer.is_guest {
        true => guests::name_as_member(&mut conn, &viewer.name).await?.as_str().into(),
        false => viewer.name.clone(),
    };
    Ok(SettingsPage {
        layout,
        name: viewer.name.clone(),
        username,
        name_locked: queries::member(&mut conn, viewer.id).await?.is_some_and(|me| me.name_locked),
        presence_hidden: presence::of(&mut conn, viewer.id).await?.hidden,
        guest: guests::find(&mut conn, viewer.id).await?,
        has_password: queries::password_hash(&mut conn, viewer.id).await?.is_some(),
        recent_login: accounts::is_recent_login(app, viewer),
        providers: providers.collect(),
        blocked: blocks::list(&mut conn, viewer.id).await?,
        name_error: None,
        password_error: None,
        provider_error: None,
    })
}
