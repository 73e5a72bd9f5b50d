//! Changes to an account, the export, a restore and the audit. Each one asks every feature.

use futures_util::{
    Stream, StreamExt, TryStreamExt,
    stream::{self, BoxStream},
};
use serde_json::Value;

use crate::{
    accounts, blackjack, boards, daily,
    db::{self, Db, Replaced, Scope, Tx},
    feature::{AccountChange, Audit, Export, Feature, Options, Restore},
    matches::{self, Kind},
    notifications, people,
    player::PlayerId,
    push, rankings, tournaments,
};

/// Every module that owns a table, which a test verifies. Each comes before those that it builds
/// on, so that it still finds their rows, and they clear up after it.
fn features() -> Vec<&'static dyn Feature> {
    let above_games: [&dyn Feature; _] =
        [&push::Push, &daily::Daily, &tournaments::Tournaments, &blackjack::Blackjack];
    let below_games: [&dyn Feature; _] = [
        &matches::Matches,
        &people::People,
        &rankings::Rankings,
        &notifications::Notifications,
        &accounts::Accounts,
        &boards::Boards,
    ];
    let games = Kind::all().map(|Kind(game)| game as &dyn Feature);
    above_games.into_iter().chain(games).chain(below_games).collect()
}

/// First repeat [`matches::shorten_backlog`], or an account with thousands of matches
/// holds up every other player.
pub async fn change_account(
    tx: &mut Tx,
    player: PlayerId,
    change: AccountChange,
) -> db::Result<()> {
    // The player's opponents are affected too, and anyone could become one meanwhile.
    tx.require_whole_site()?;
    for feature in features() {
        feature.account_changed(tx, player, change).await?;
    }
    Ok(())
}

/// Deletes the guests whose time is up, a few at a time, so that players' moves get a turn between.
pub async fn erase_expired_guests(db: &Db) -> db::Result<()> {
    const BATCH: i64 = 20;

    while !accounts::guests::expired(&mut db.read().await?, db.clock().site_now(), 1)
        .await?
        .is_empty()
    {
        let work = async |tx: &mut Tx| -> db::Result<()> {
            let now = tx.site_now();
            for guest in accounts::guests::expired(tx, now, BATCH).await? {
                change_account(tx, guest, AccountChange::Deleted).await?;
            }
            Ok(())
        };
        db.transaction(Scope::WholeSite, work).await?;
    }
    Ok(())
}

/// Adjusts the backup in `tx`, which is about to take the place of `replaced`.
pub async fn restore(
    tx: &mut Tx,
    replaced: Option<Replaced>,
    options: Options,
) -> db::Result<Restore> {
    let mut later = replaced.filter(|replaced| replaced.is_later).map(|replaced| replaced.conn);
    if let Some(conn) = &mut later
        && !accounts::is_same_site(tx, conn).await?
    {
        later = None;
    }
    let mut restore = Restore::new(later, options);
    for feature in features() {
        feature.restore(tx, &mut restore).await?;
    }
    for (player, change) in std::mem::take(&mut restore.account_changes) {
        change_account(tx, player, change).await?;
    }
    Ok(restore)
}

/// Makes a copy of the site fit for an admin to download.
pub async fn remove_secrets(tx: &mut Tx) -> db::Result<()> {
    for feature in features() {
        feature.remove_secrets(tx).await?;
    }
    restore(tx, None, Options::default()).await.map(drop)
}

pub fn audits() -> Vec<&'static Audit> {
    features().into_iter().flat_map(|feature| feature.audits()).collect()
}

/// All of a player's data, as the pieces of one JSON object.
pub async fn export(
    db: &Db,
    player: PlayerId,
) -> db::Result<impl Stream<Item = db::Result<String>> + use<>> {
    let mut export = Export::default();
    for feature in features() {
        feature.export(db, player, &mut export).await?;
    }
    let mut start = format!("{{\"account\":{}", Value::Object(export.account));
    for (key, value) in export.sections {
        start += &format!(",\n\"{key}\":{value}");
    }
    let lists = export.long_lists.into_iter().map(|(key, batches)| json_array(key, batches));
    Ok(text(start).chain(stream::iter(lists).flatten()).chain(text("}\n".into())))
}

/// One more member of a JSON object: an array with an element on each line.
fn json_array(
    key: &str,
    batches: BoxStream<'static, db::Result<Vec<Value>>>,
) -> BoxStream<'static, db::Result<String>> {
    let mut separator = "";
    let elements = batches.map_ok(move |batch| {
        let line = |element| format!("{}\n{element}", std::mem::replace(&mut separator, ","));
        batch.into_iter().map(line).collect()
    });
    text(format!(",\n\"{key}\":[")).chain(elements).chain(text("\n]".into())).boxed()
}

fn text(text: String) -> impl Stream<Item = db::Result<String>> {
    stream::iter([Ok(text)])
}
