//! The writes that start and end games.
//!
//! A game leaves `WAITING` through an `UPDATE` that requires it to be waiting, so of any moves that
//! race, exactly one changes a row. Every change is announced to both players.

use super::{
    game::{Game, GameId, Status},
    receipt::Seed,
    rules::Card,
};
use crate::{
    clock::Time,
    db::{self, Conn, Tx, execute, fetch_all, fetch_one, fetch_optional},
    player::PlayerId,
    token::Token,
};

/// A changed game and its players.
#[derive(sqlx::FromRow)]
struct Change {
    id: GameId,
    attacker_id: PlayerId,
    defender_id: Option<PlayerId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Defender {
    Player(PlayerId),
    Link,
    Bot,
}

/// How a player ends a waiting game.
#[derive(Clone, Copy)]
pub enum Ending {
    Counter(Card),
    Cancel,
    Decline,
}

pub struct Attack<'a> {
    pub attacker: PlayerId,
    pub defender: Defender,
    pub seed: Seed,
    pub salt: &'a str,
    pub card: Card,
    pub expires_at: Time,
}

/// The seed of the player's unplayed hand. A player who has just lost their standing has none.
pub async fn hand(conn: &mut Conn, player: PlayerId) -> db::Result<Option<Seed>> {
    let found = fetch_optional!(
        conn,
        "SELECT h.seed FROM hands h JOIN players p ON p.id = h.player_id
         WHERE h.player_id = $1 AND p.standing = 'ACTIVE'",
        player,
    )?;
    Ok(found.map(|(seed,)| seed))
}

/// Deals a player's first hand, unless another tab just has.
pub async fn deal_first_hand(tx: &mut Tx, player: PlayerId) -> db::Result<Option<Seed>> {
    let seed = Seed::random(&mut rand::rng());
    execute!(
        tx,
        "INSERT INTO hands (player_id, seed)
         SELECT id, $2 FROM players WHERE id = $1 AND standing = 'ACTIVE' ON CONFLICT DO NOTHING",
        player,
        seed,
    )?;
    hand(tx, player).await
}

/// Deals the next hand in place of this one. Says whether this one was still there to play.
pub async fn spend_hand(tx: &mut Tx, player: PlayerId, seed: &Seed) -> db::Result<bool> {
    let next = Seed::random(&mut rand::rng());
    let sql = "UPDATE hands SET seed = $3 WHERE player_id = $1 AND seed = $2
               AND EXISTS (SELECT 1 FROM players WHERE id = $1 AND standing = 'ACTIVE')";
    execute!(tx, sql, player, seed, next).map(|changed| changed == 1)
}

/// Makes a game from a hand that this transaction has spent. The bot counters at once.
pub async fn attack(tx: &mut Tx, attack: Attack<'_>, now: Time) -> db::Result<GameId> {
    let Attack { attacker, defender, seed, salt, card, expires_at } = attack;
    let defender_hand = seed.defender_hand(salt);
    let practice = defender == Defender::Bot;
    let bot_card = practice.then(|| defender_hand.any_card(&mut rand::rng()));
    let change: Change = fetch_one!(
        tx,
        "INSERT INTO games (status, practice, link_token, attacker_id, defender_id, seed, hand_id,
                            salt, rule, defender_hand, attacker_card, defender_card,
                            created_at, expires_at, ended_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
         RETURNING id, attacker_id, defender_id",
        if practice { Status::Finished } else { Status::Waiting },
        practice,
        (defender == Defender::Link).then(Token::random),
        attacker,
        if let Defender::Player(id) = defender { Some(id) } else { None },
        &seed,
        seed.hand_id().to_vec(),
        salt,
        seed.rule(salt),
        defender_hand,
        card,
        bot_card,
        now,
        expires_at,
        practice.then_some(now),
    )?;
    announce(tx, &change, Some((attacker, now))).await?;
    Ok(change.id)
}

/// Seats the defender of a link that the caller has found open in this transaction.
pub async fn accept(tx: &mut Tx, game: &Game, defender: PlayerId, now: Time) -> db::Result<()> {
    let change = fetch_one!(
        tx,
        "UPDATE games SET defender_id = $2
         WHERE id = $1 AND status = 'WAITING' AND defender_id IS NULL
         RETURNING id, attacker_id, defender_id",
        game.id,
        defender,
    )?;
    announce(tx, &change, Some((defender, now))).await
}

/// Ends a waiting game, and says whether this was the move that did.
pub async fn end(tx: &mut Tx, game: GameId, ending: Ending, now: Time) -> db::Result<bool> {
    let (status, card) = match ending {
        Ending::Counter(card) => (Status::Finished, Some(card)),
        Ending::Cancel => (Status::Cancelled, None),
        Ending::Decline => (Status::Declined, None),
    };
    let by_defender = status != Status::Cancelled;
    let change: Option<Change> = fetch_optional!(
        tx,
        "UPDATE games SET status = $2, defender_card = $3, ended_at = $4, unseen = $5
         WHERE id = $1 AND status = 'WAITING' AND expires_at > $4
         RETURNING id, attacker_id, defender_id",
        game,
        status,
        card,
        now,
        by_defender,
    )?;
    let Some(change) = change else { return Ok(false) };
    let mover = change.defender_id.filter(|_| by_defender).unwrap_or(change.attacker_id);
    announce(tx, &change, Some((mover, now))).await.map(|()| true)
}

/// Ends the waiting games between two players, as if `player` had cancelled or declined each.
pub async fn end_between(
    tx: &mut Tx,
    player: PlayerId,
    other: PlayerId,
    now: Time,
) -> db::Result<()> {
    let changes = fetch_all!(
        tx,
        "UPDATE games SET status = CASE WHEN attacker_id = $1 THEN 'CANCELLED' ELSE 'DECLINED' END,
                          ended_at = $3, unseen = attacker_id <> $1
         WHERE expires_at > $3 AND id IN (
             SELECT id FROM games WHERE status = 'WAITING' AND attacker_id = $1 AND defender_id = $2
             UNION ALL
             SELECT id FROM games WHERE status = 'WAITING' AND attacker_id = $2 AND defender_id = $1)
         RETURNING id, attacker_id, defender_id",
        player,
        other,
        now,
    )?;
    announce_all(tx, changes).await
}

/// Cancels every waiting game of a player who is suspended, deleted or reset.
pub async fn cancel_all(tx: &mut Tx, player: PlayerId, now: Time) -> db::Result<()> {
    let changes = fetch_all!(
        tx,
        "UPDATE games SET status = CASE WHEN expires_at > $2 THEN 'CANCELLED' ELSE 'EXPIRED' END,
                          ended_at = $2, unseen = attacker_id <> $1
         WHERE id IN (SELECT id FROM games WHERE status = 'WAITING' AND attacker_id = $1
                      UNION ALL SELECT id FROM games WHERE status = 'WAITING' AND defender_id = $1)
         RETURNING id, attacker_id, defender_id",
        player,
        now,
    )?;
    announce_all(tx, changes).await
}

/// Removes what belongs to a deleted player alone. Their games are their opponents' history too.
pub async fn forget(tx: &mut Tx, player: PlayerId, now: Time) -> db::Result<()> {
    cancel_all(tx, player, now).await?;
    for sql in [
        "DELETE FROM hands WHERE player_id = $1",
        "DELETE FROM blocks WHERE blocker_id = $1 OR blocked_id = $1",
        "DELETE FROM score_history WHERE player_id = $1",
        "DELETE FROM weekly_scores WHERE player_id = $1",
        "DELETE FROM games WHERE attacker_id = $1 AND defender_id IS NULL AND practice",
    ] {
        execute!(tx, sql, player)?;
    }
    Ok(())
}

/// Expires one batch of overdue games, and says whether it found any.
pub async fn expire_some(tx: &mut Tx, now: Time) -> db::Result<bool> {
    let changes: Vec<Change> = fetch_all!(
        tx,
        "UPDATE games SET status = 'EXPIRED', ended_at = expires_at, unseen = TRUE
         WHERE id IN (SELECT id FROM games WHERE status = 'WAITING' AND expires_at <= $1 LIMIT 200)
         RETURNING id, attacker_id, defender_id",
        now,
    )?;
    let found = !changes.is_empty();
    announce_all(tx, changes).await.map(|()| found)
}

pub async fn mark_seen(tx: &mut Tx, game: GameId) -> db::Result<()> {
    execute!(tx, "UPDATE games SET unseen = FALSE WHERE id = $1", game).map(drop)
}

async fn announce_all(tx: &mut Tx, changes: Vec<Change>) -> db::Result<()> {
    for change in changes {
        announce(tx, &change, None).await?;
    }
    Ok(())
}

/// Tells both players' open pages, and counts whoever moved as active.
async fn announce(tx: &mut Tx, change: &Change, mover: Option<(PlayerId, Time)>) -> db::Result<()> {
    let (mover, moved_at) = mover.unzip();
    execute!(
        tx,
        "UPDATE players SET news = news + 1, news_game_id = $1,
                            active_at = CASE WHEN id = $4 THEN $5 ELSE active_at END
         WHERE id IN ($2, $3)",
        change.id,
        change.attacker_id,
        change.defender_id,
        mover,
        moved_at,
    )?;
    tx.wake(change.attacker_id);
    change.defender_id.into_iter().for_each(|defender| tx.wake(defender));
    Ok(())
}
