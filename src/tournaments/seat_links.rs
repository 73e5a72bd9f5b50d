//! One-time links that move a guest's seat to another browser, as when a phone has died.

use askama::Template;
use axum::{
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Redirect, Response},
};
use tower_cookies::Cookies;
use tower_sessions::Session;

use super::{
    access::Host,
    entries::{self, Entry},
    model::TournamentId,
    store,
};
use crate::{
    accounts::{admin_log::Action, logins, queries},
    clock::{MINUTE, SiteTime},
    db::{self, Conn, Scope, Tx, execute, fetch_optional},
    player::PlayerId,
    token::Token,
    web::{
        App, Error, Layout, Message, Path, Problem, QrCode, Result, form_id::FormSecret, notice,
        render,
    },
};

const LIFETIME_MINUTES: i64 = 30;

#[derive(Template)]
#[template(path = "tournaments/seat_link.html")]
struct LinkPage {
    layout: Layout,
    entry: Entry,
    address: String,
    qr: QrCode,
}

#[derive(Template)]
#[template(path = "tournaments/seat.html")]
struct SeatPage {
    layout: Layout,
    entry: Entry,
}

/// Answers with the page itself: only the link's hash is stored, so it can be shown only now.
pub async fn make(
    State(app): State<App>,
    Host(host): Host,
    layout: Layout,
    FormSecret(secret): FormSecret,
    Path((id, player)): Path<(TournamentId, PlayerId)>,
) -> Result<Response> {
    let token_of = |number| Token::derived_from(&format!("seat {secret} {id} {player} {number}"));
    let work = async |tx: &mut Tx| -> Result<Option<(Entry, Token)>> {
        let tournament = store::find(tx, id).await?.filter(|found| !found.is_rehearsal());
        let tournament = tournament.ok_or(Error::NotFound)?;
        let guest = entries::find(tx, id, player).await?.filter(has_movable_seat);
        let guest = guest.ok_or(Error::NotFound)?;
        let sql = "SELECT number, token_hash, expires_at FROM seat_links WHERE player_id = $1";
        let latest = fetch_optional!(tx, sql, player)?;
        let (number, hash, expires_at) = latest.unwrap_or((0_i64, Vec::<u8>::new(), SiteTime(0)));
        if hash == token_of(number).hash() {
            return Ok((tx.site_now() < expires_at).then(|| (guest, token_of(number))));
        }
        let sql = "INSERT INTO seat_links VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (player_id)
                   DO UPDATE SET tournament_id = $2, token_hash = $3, made_by = $4, expires_at = $5, number = $6";
        let token = token_of(number + 1);
        let expires_at = tx.site_now().plus(LIFETIME_MINUTES * MINUTE);
        execute!(tx, sql, player, id, token.hash(), host, expires_at, number + 1)?;
        Action::SeatLink.record_named(tx, host, Some(player), &tournament.name).await?;
        Ok(Some((guest, token)))
    };
    let Some((entry, token)) = app.db.transaction(Scope::WholeSite, work).await? else {
        return Ok(notice::redirect(&format!("{}/host", id.path()), "notice-seat-link-spent"));
    };
    let address = layout.absolute(&format!("/seats/{token}"));
    render(&LinkPage { qr: QrCode::new(&address)?, layout, entry, address })
}

fn has_movable_seat(entry: &Entry) -> bool {
    entry.is_guest && !entry.is_removed()
}

/// A chat app's preview must not spend the link, so it takes a tap.
pub async fn show(
    State(app): State<App>,
    layout: Layout,
    Path(token): Path<String>,
) -> Result<Response> {
    let entry = holder(&mut app.db.read().await?, &token, app.clock.site_now()).await?;
    render(&SeatPage { layout, entry })
}

pub async fn take(
    State(app): State<App>,
    layout: Layout,
    (session, cookies): (Session, Cookies),
    Path(token): Path<String>,
) -> Result<Response> {
    let work = async |tx: &mut Tx| -> Result<Entry> {
        let now = tx.site_now();
        let entry = holder(tx, &token, now).await?;
        if layout.is_member() {
            return Err(Error::Forbidden(Message::new("seat-not-for-members")));
        }
        execute!(tx, "UPDATE seat_links SET expires_at = 0 WHERE player_id = $1", entry.player_id)?;
        logins::remove_all_of(tx, entry.player_id).await?;
        Ok(entry)
    };
    let entry = app.db.transaction(Scope::WholeSite, work).await?;
    logins::begin(&app, &session, &cookies, entry.player_id).await?;
    Ok(Redirect::to(&entry.tournament_id.path()).into_response())
}

/// A link ends when its maker may no longer host, and when its guest becomes a member.
async fn holder(conn: &mut Conn, token: &str, now: SiteTime) -> Result<Entry> {
    let spent = || {
        Problem::new(
            StatusCode::NOT_FOUND,
            Message::new("seat-dead-title"),
            Message::new("seat-dead"),
        )
    };
    let sql = "SELECT tournament_id, player_id, made_by FROM seat_links WHERE token_hash = $1 AND expires_at > $2";
    let found = fetch_optional!(conn, sql, Token::parse(token).map(|token| token.hash()), now)?;
    let (id, player, maker) = found.ok_or_else(spent)?;
    let maker = queries::member(conn, maker).await?;
    let is_vouched_for = maker.is_some_and(|maker| maker.may_host());
    let entry = entries::find(conn, id, player).await?;
    Ok(entry.filter(|entry| is_vouched_for && has_movable_seat(entry)).ok_or_else(spent)?)
}

pub async fn remove_of(tx: &mut Tx, player: PlayerId) -> db::Result<()> {
    execute!(tx, "DELETE FROM seat_links WHERE player_id = $1", player).map(drop)
}

pub async fn remove_all(tx: &mut Tx) -> db::Result<()> {
    execute!(tx, "DELETE FROM seat_links").map(drop)
}
