//! Reading games. Outside this feature they leave only as one player's views.

use super::{
    game::{Game, GameId},
    view::{GameView, Summary},
};
use crate::{
    clock::Time,
    db::{self, Conn, fetch_all, fetch_optional},
    player::PlayerId,
    token::Token,
    web::Pages,
};

/// The query for [`Game`] rows that meet a condition, with any further column before a `;`.
macro_rules! games_where {
    ($($condition:expr),+) => { games_where!(""; $($condition),+) };
    ($column:expr; $($condition:expr),+) => {
        concat!(
            "SELECT g.id, g.status, g.practice, g.link_token, g.seed, g.salt, g.rule,
                    g.attacker_id, a.name AS attacker_name, g.attacker_card,
                    g.defender_id, d.name AS defender_name, g.defender_card, g.defender_hand,
                    g.unseen, g.created_at, g.expires_at, g.ended_at",
            $column,
            " FROM games g JOIN players a ON a.id = g.attacker_id
             LEFT JOIN players d ON d.id = g.defender_id WHERE ",
            $($condition),+
        )
    };
}

/// The query that pages and counts player `$1`'s games at time `$2`. Each side walks its own index.
macro_rules! listing {
    ($also:literal) => {
        Listing(games_where!(
            concat!(
                ", (SELECT count(*) FROM games WHERE attacker_id = $1 ", $also,
                ") + (SELECT count(*) FROM games WHERE defender_id = $1 ", $also, ") AS total"
            );
            "g.id IN (SELECT id FROM games WHERE attacker_id = $1 ", $also,
            " UNION ALL SELECT id FROM games WHERE defender_id = $1 ", $also,
            " ORDER BY id DESC LIMIT $3 OFFSET $4) ORDER BY g.id DESC"
        ))
    };
}

/// Which of a player's games to list, newest first.
#[derive(Clone, Copy)]
pub struct Listing(&'static str);

#[derive(sqlx::FromRow)]
struct Listed {
    #[sqlx(flatten)]
    game: Game,
    total: i64,
}

impl Listing {
    pub const ALL: Self = listing!("");
    pub const WAITING: Self = listing!("AND status = 'WAITING' AND expires_at > $2");
    pub const ENDED: Self = listing!("AND (status <> 'WAITING' OR expires_at <= $2)");

    /// The real page nearest to the one `asked` for.
    pub async fn page(
        self,
        conn: &mut Conn,
        player: PlayerId,
        asked: &str,
        size: i64,
    ) -> db::Result<(Vec<GameView>, Pages)> {
        // The first page brings the total with it, and is the one that most visits want.
        let mut rows: Vec<Listed> = fetch_all!(conn, self.0, player, Time::now(), size, 0_i64)?;
        let pages = Pages::new(asked, rows.first().map_or(0, |row| row.total), size);
        if pages.current > 1 {
            rows = fetch_all!(conn, self.0, player, Time::now(), size, pages.offset())?;
        }
        Ok((views(rows.into_iter().map(|row| row.game).collect(), player), pages))
    }
}

/// Games that wait for the player's counter, oldest first.
pub async fn my_turn(conn: &mut Conn, player: PlayerId, limit: i64) -> db::Result<Vec<GameView>> {
    let sql = games_where!(
        "g.id IN (SELECT id FROM games WHERE defender_id = $1 AND status = 'WAITING'
                  AND expires_at > $3 ORDER BY id LIMIT $2) ORDER BY g.id"
    );
    Ok(views(fetch_all!(conn, sql, player, limit, Time::now())?, player))
}

pub async fn unseen(conn: &mut Conn, player: PlayerId, limit: i64) -> db::Result<Vec<GameView>> {
    let sql = games_where!("g.attacker_id = $1 AND g.unseen ORDER BY g.id DESC LIMIT $2");
    Ok(views(fetch_all!(conn, sql, player, limit)?, player))
}

/// The player's games before the one named, newest first. It costs the same however deep it goes.
pub async fn history(
    conn: &mut Conn,
    player: PlayerId,
    before: Option<GameId>,
    limit: i64,
) -> db::Result<Vec<GameView>> {
    Ok(views(older(conn, Some(player), before, limit).await?, player))
}

/// Like [`history`], for an admin: everyone's games, or one player's.
pub async fn summaries(
    conn: &mut Conn,
    player: Option<PlayerId>,
    before: Option<GameId>,
    limit: i64,
) -> db::Result<Vec<Summary>> {
    let games = older(conn, player, before, limit).await?;
    Ok(games.iter().map(|game| Summary::new(game, Time::now())).collect())
}

async fn older(
    conn: &mut Conn,
    player: Option<PlayerId>,
    before: Option<GameId>,
    limit: i64,
) -> db::Result<Vec<Game>> {
    let before = before.unwrap_or(GameId(i64::MAX));
    let Some(player) = player else {
        return fetch_all!(
            conn,
            games_where!("g.id < $1 ORDER BY g.id DESC LIMIT $2"),
            before,
            limit
        );
    };
    let sql = games_where!(
        "g.id IN (SELECT id FROM games WHERE attacker_id = $3 AND id < $1
                  UNION ALL SELECT id FROM games WHERE defender_id = $3 AND id < $1
                  ORDER BY id DESC LIMIT $2) ORDER BY g.id DESC"
    );
    fetch_all!(conn, sql, before, limit, player)
}

/// Finds a game only among the player's own.
pub(super) async fn find(
    conn: &mut Conn,
    id: GameId,
    player: PlayerId,
) -> db::Result<Option<Game>> {
    let sql = games_where!("g.id = $1 AND $2 IN (g.attacker_id, g.defender_id)");
    fetch_optional!(conn, sql, id, player)
}

pub(super) async fn by_link(conn: &mut Conn, token: &Token) -> db::Result<Option<Game>> {
    fetch_optional!(conn, games_where!("g.link_token = $1"), token)
}

/// The game that the player made from a hand, if they have played it.
pub(super) async fn by_hand(
    conn: &mut Conn,
    player: PlayerId,
    hand_id: &[u8],
) -> db::Result<Option<GameId>> {
    let sql = "SELECT id FROM games WHERE hand_id = $1 AND attacker_id = $2";
    fetch_optional!(conn, sql, hand_id, player).map(|found| found.map(|(id,)| id))
}

fn views(games: Vec<Game>, player: PlayerId) -> Vec<GameView> {
    let now = Time::now();
    games.iter().map(|game| GameView::new(game, player, now)).collect()
}
