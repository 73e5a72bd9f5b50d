//! One-time links that set a new password, since the site sends no e-mail.

use askama::Template;
use axum::{extract::State, http::StatusCode, response::Response};
use serde::Deserialize;
use tower_cookies::Cookies;
use tower_sessions::Session;

use crate::{
    accounts::{
        self, Password, SETTINGS,
        admin_log::Action,
        queries::Account,
        resets::{self, Holder},
        social::identities::{self, Identity},
    },
    clock::Time,
    db::{self, Conn, Scope, Tx},
    feature::AccountChange,
    lifecycle, matches,
    player::PlayerId,
    web::{
        App, Form, Layout, Message, Path, Problem, Result, form_id::FormSecret, notice, render,
        render_refusal,
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ResetForm {
    password: String,
    password_confirm: String,
}

#[derive(Template)]
#[template(path = "admin/reset.html")]
struct ResetPage {
    layout: Layout,
    token: String,
    name: String,
    error: Option<Message>,
}

/// Gives the link's path. The same `secret` gives the same link for as long as that is open.
pub async fn make_link(
    tx: &mut Tx,
    admin: Option<PlayerId>,
    player: PlayerId,
    FormSecret(secret): FormSecret,
) -> db::Result<String> {
    let token = match resets::issued_from(tx, player, &secret).await? {
        Some(token) => token,
        None => {
            Action::ResetLink.record(tx, admin, Some(player)).await?;
            resets::issue(tx, admin, player, &secret).await?
        }
    };
    Ok(format!("/accounts/reset/{token}"))
}

pub(super) async fn show(
    State(app): State<App>,
    layout: Layout,
    cookies: Cookies,
    Path(token): Path<String>,
) -> Result<Response> {
    let name = holder(&mut app.db.read().await?, &token, app.clock.now()).await?.name;
    resets::note_opened(&app, &cookies, &token);
    render(&ResetPage { layout, token, name, error: None })
}

pub(super) async fn submit(
    State(app): State<App>,
    layout: Layout,
    session: Session,
    cookies: Cookies,
    Path(token): Path<String>,
    Form(form): Form<ResetForm>,
) -> Result<Response> {
    let name = holder(&mut app.db.read().await?, &token, app.clock.now()).await?.name;
    let hash = match Password::chosen(&form.password, &form.password_confirm, &name) {
        Ok(password) => password.hash(&app).await?,
        Err(why) => return render_refusal(&ResetPage { layout, token, name, error: Some(why) }),
    };
    let work = async |tx: &mut Tx| redeem(tx, &token, &hash).await;
    let (account, linked) = loop {
        if let Some(redeemed) = app.db.transaction(Scope::WholeSite, work).await? {
            break redeemed;
        }
    };

    accounts::log_in(&app, &session, &cookies, &account).await?;
    Ok(match linked.is_empty() {
        true => notice::redirect("/", "notice-password-set"),
        // Whoever had the account meanwhile may have linked a provider account of their own.
        false => notice::redirect(SETTINGS, "notice-check-links"),
    })
}

/// Sets the password, which also spends the link. Gives the account and its linked identities,
/// or `None` if it has only shortened a backlog of matches and must be called again.
async fn redeem(tx: &mut Tx, token: &str, hash: &str) -> Result<Option<(Account, Vec<Identity>)>> {
    let now = tx.now();
    let Holder { account, made_by, .. } = holder(tx, token, now).await?;
    if let Some(admin) = made_by {
        matches::forfeit_for_admin(tx, admin, account.id).await?;
    }
    if matches::shorten_backlog(tx, account.id, AccountChange::PasswordReset).await? {
        return Ok(None);
    }
    lifecycle::change_account(tx, account.id, AccountChange::PasswordReset).await?;
    accounts::access::set_password(tx, account.id, hash).await?;
    let linked = identities::of(tx, account.id).await?;
    Ok(Some((account, linked)))
}

/// A suspended player's link is refused, and is kept for when the suspension is lifted.
async fn holder(conn: &mut Conn, token: &str, now: Time) -> Result<Holder> {
    let holder = resets::holder(conn, token, now).await?.ok_or_else(|| {
        Problem::new(
            StatusCode::NOT_FOUND,
            Message::new("reset-dead-title"),
            Message::new("reset-dead"),
        )
        .with_recovery_link(Message::new("login-title"), "/accounts/login")
    })?;
    accounts::require_active(&holder.account)?;
    Ok(holder)
}
