//! One-time links that set a new password, since the site sends no e-mail.

use askama::Template;
use axum::{extract::State, http::StatusCode, response::Response};
use serde::Deserialize;
use tower_cookies::Cookies;
use tower_sessions::Session;

use super::log::Action;
use crate::{
    accounts::{self, Password, queries::Account},
    clock::{DAY, Time},
    db::{self, Conn, Tx, execute, fetch_optional},
    games,
    player::PlayerId,
    token::Token,
    web::{App, Form, Frame, Message, Path, Problem, Result, notice, render, render_refusal},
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
    frame: Frame,
    token: String,
    name: String,
    error: Option<Message>,
}

#[derive(sqlx::FromRow)]
struct Holder {
    #[sqlx(flatten)]
    account: Account,
    name: String,
}

/// Gives the path of a link that works for a day. It replaces the player's last one.
pub async fn make_link(
    tx: &mut Tx,
    admin: Option<PlayerId>,
    player: PlayerId,
) -> db::Result<String> {
    let token = Token::random();
    execute!(
        tx,
        "INSERT INTO password_resets (player_id, token_hash, expires_at) VALUES ($1, $2, $3)
         ON CONFLICT (player_id) DO UPDATE SET token_hash = $2, expires_at = $3",
        player,
        token.hash(),
        Time::now().plus(DAY),
    )?;
    Action::ResetLink.record(tx, admin, Some(player)).await?;
    Ok(format!("/accounts/reset/{token}"))
}

pub(super) async fn show(
    State(app): State<App>,
    frame: Frame,
    Path(token): Path<String>,
) -> Result<Response> {
    let name = holder(&mut app.db.read().await?, &token).await?.name;
    render(&ResetPage { frame, token, name, error: None })
}

pub(super) async fn submit(
    State(app): State<App>,
    frame: Frame,
    session: Session,
    cookies: Cookies,
    Path(token): Path<String>,
    Form(form): Form<ResetForm>,
) -> Result<Response> {
    let name = holder(&mut app.db.read().await?, &token).await?.name;
    let hash = match Password::chosen(&form.password, &form.password_confirm, &name) {
        Ok(password) => password.hash().await?,
        Err(why) => return render_refusal(&ResetPage { frame, token, name, error: Some(why) }),
    };
    let mut tx = app.db.write().await?;
    let account = holder(&mut tx, &token).await?.account;
    // Otherwise an admin could use the link to look at an opponent's card.
    games::cancel_all(&mut tx, account.id, Time::now()).await?;
    accounts::queries::set_password(&mut tx, account.id, &hash).await?;
    tx.commit().await?;

    accounts::enter(&session, &account).await?;
    accounts::remember_device(&app, &cookies, &hash);
    Ok(notice::redirect("/", "notice-password-set"))
}

async fn holder(conn: &mut Conn, token: &str) -> Result<Holder> {
    let found = fetch_optional!(
        conn,
        "SELECT p.id, p.password_hash, p.standing, p.name
         FROM password_resets r JOIN players p ON p.id = r.player_id
         WHERE r.token_hash = $1 AND r.expires_at > $2",
        Token::parse(token).map(|token| token.hash()),
        Time::now(),
    )?;
    found.ok_or_else(|| {
        Problem::new(
            StatusCode::NOT_FOUND,
            Message::new("reset-dead-title"),
            Message::new("reset-dead"),
        )
        .offering(Message::new("login-title"), "/accounts/login")
        .into()
    })
}
