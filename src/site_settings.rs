//! Storing the site's settings, and keeping every node's copy of them up to date.

use std::time::Duration;

use crate::{
    clock::Time,
    db::{self, Conn, Topic, Tx, execute, fetch_one, fetch_optional},
    player::name_filter::SiteWords,
    token::Token,
    web::{App, Message, SiteSettings},
};

const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// New values. `None` keeps the stored one.
pub struct Change {
    pub name: Option<String>,
    pub contact: Option<String>,
    pub privacy_text: Option<String>,
    pub notice: Option<String>,
    pub blackjack: Option<bool>,
}

/// Who may sign up, from the widest choice to the narrowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, sqlx::Type)]
#[sqlx(type_name = "text", rename_all = "UPPERCASE")]
pub enum Signup {
    Open,
    Invitation,
    Closed,
}

impl Signup {
    /// Reads the value of a form's field.
    pub fn parse(value: &str) -> Result<Self, Message> {
        match value {
            "open" => Ok(Self::Open),
            "invitation" => Ok(Self::Invitation),
            "closed" => Ok(Self::Closed),
            _ => Err(Message::new("admin-pick-signup")),
        }
    }
}

pub async fn signup(conn: &mut Conn) -> db::Result<Signup> {
    fetch_one!(conn, "SELECT signup FROM site WHERE id = 1").map(|(signup,)| signup)
}

/// Returns whether this changed anything.
pub async fn store_signup(tx: &mut Tx, signup: Signup) -> db::Result<bool> {
    Ok(execute!(tx, "UPDATE site SET signup = $1 WHERE id = 1 AND signup <> $1", signup)? == 1)
}

pub async fn words(conn: &mut Conn) -> db::Result<SiteWords> {
    fetch_one!(conn, "SELECT blocked_words, allowed_words FROM site WHERE id = 1")
}

/// Returns whether this changed anything.
pub async fn store_words(tx: &mut Tx, words: &SiteWords) -> db::Result<bool> {
    let sql = "UPDATE site SET blocked_words = $1, allowed_words = $2
               WHERE id = 1 AND (blocked_words <> $1 OR allowed_words <> $2)";
    Ok(execute!(tx, sql, &words.blocked_words, &words.allowed_words)? == 1)
}

pub async fn load(conn: &mut Conn) -> db::Result<SiteSettings> {
    fetch_one!(
        conn,
        "SELECT name, contact, privacy_text, notice, blackjack, has_seasons, has_classes, has_tournaments, version
         FROM site WHERE id = 1"
    )
}

/// Gives the new settings. Put them in this node's copy after the commit, or its very next page
/// could come before the wake-up.
pub async fn store(tx: &mut Tx, change: &Change) -> db::Result<SiteSettings> {
    execute!(
        tx,
        "UPDATE site SET name = coalesce($1, name), contact = coalesce($2, contact),
                         privacy_text = coalesce($3, privacy_text), notice = coalesce($5, notice),
                         blackjack = coalesce($4, blackjack), version = version + 1
         WHERE id = 1",
        &change.name,
        &change.contact,
        &change.privacy_text,
        change.blackjack,
        &change.notice,
    )?;
    tx.wake(topic());
    load(tx).await
}

/// What takes no room on a site's pages until it is first used.
pub enum InUse {
    Seasons,
    Classes,
    Tournaments,
}

/// Treat the answer like that of [`store`].
pub async fn note_use(tx: &mut Tx, feature: InUse) -> db::Result<SiteSettings> {
    let sql = match feature {
        InUse::Seasons => "UPDATE site SET has_seasons = TRUE, version = version + 1 WHERE id = 1",
        InUse::Classes => "UPDATE site SET has_classes = TRUE, version = version + 1 WHERE id = 1",
        InUse::Tournaments => {
            "UPDATE site SET has_tournaments = TRUE, version = version + 1 WHERE id = 1"
        }
    };
    execute!(tx, sql)?;
    tx.wake(topic());
    load(tx).await
}

pub async fn cookie_suffix(conn: &mut Conn) -> db::Result<String> {
    fetch_one!(conn, "SELECT cookie_suffix FROM site WHERE id = 1").map(|(suffix,)| suffix)
}

/// What running nodes remember of a site, and so must outlast a replacement of all its rows.
#[derive(sqlx::FromRow)]
pub struct Remembered {
    cookie_suffix: String,
    version: i64,
}

impl Remembered {
    pub async fn read(conn: &mut Conn) -> db::Result<Self> {
        fetch_one!(conn, "SELECT cookie_suffix, version FROM site WHERE id = 1")
    }

    /// Treat the answer like that of [`store`].
    pub async fn put_back(self, tx: &mut Tx) -> db::Result<SiteSettings> {
        let sql = "UPDATE site SET cookie_suffix = $1, version = $2 + 1, phone_seen_at = NULL, phone_origin = NULL
                   WHERE id = 1";
        execute!(tx, sql, self.cookie_suffix, self.version)?;
        tx.wake(topic());
        load(tx).await
    }
}

/// No browser is then known to have logged in before.
pub async fn replace_browser_secret(tx: &mut Tx) -> db::Result<()> {
    execute!(tx, "UPDATE site SET browser_secret = $1 WHERE id = 1", Token::random()).map(drop)
}

/// When a phone last reached the site, and the origin that it came by.
pub async fn last_phone_visit(conn: &mut Conn) -> db::Result<Option<(Time, String)>> {
    let sql =
        "SELECT phone_seen_at, phone_origin FROM site WHERE id = 1 AND phone_seen_at IS NOT NULL";
    fetch_optional!(conn, sql)
}

pub async fn note_phone_visit(tx: &mut Tx, origin: &str) -> db::Result<()> {
    let (sql, now) =
        ("UPDATE site SET phone_seen_at = $1, phone_origin = $2 WHERE id = 1", tx.now());
    execute!(tx, sql, now, origin).map(drop)
}

/// Takes over the changes that any node makes, for as long as it is awaited.
pub async fn follow(app: &App) {
    let mut changes = app.db.wakeups().subscribe(topic());
    loop {
        match async { load(&mut app.db.read().await?).await }.await {
            Ok(settings) => {
                app.site_settings.update(settings);
                changes.woken().await;
            }
            Err(error) => {
                tracing::warn!(%error, "cannot read the site's settings; trying again");
                tokio::time::sleep(RETRY_INTERVAL).await;
            }
        }
    }
}

fn topic() -> Topic {
    Topic::new("site", 1)
}
