//! The bluff match as one of the site's games: its routes, its texts, and what a live match needs.

use async_trait::async_trait;
use axum::routing::{get, post};

use super::{
    Bluffs, challenge, detail,
    engine::{Level, ROUNDS, Round, random_move},
    moves, play, play_now, status,
    store::{self, Bluff, Deal},
};
use crate::{
    db::{self, Conn, Tx, fetch_one},
    matches::{
        Against, Game, GameInfo, GameTexts, Match, MatchId, OpenRound, OpenTable, Scoring, Seat,
        access::redirect, queries, withdraw,
    },
    player::PlayerId,
    seed::Seed,
    web::{App, Message, Router},
};

/// A tournament gives the same points for beating the bot, so it plays about as well as a person.
const LIVE_BOT: Level = Level::Medium;

#[async_trait]
impl Game for Bluffs {
    fn info(&self) -> GameInfo {
        GameInfo {
            name: "BLUFF",
            called_off: "Bluff matches called off",
            path_prefix: "/bluff",
            challenge_path: "/bluff/new",
            row_attribute: "data-match",
            first_seat: Seat::Opponent,
            bot_match_ends_at_once: false,
            attack_lies_open: true,
            scoring: Some(Scoring::Rating),
        }
    }

    fn texts(&self) -> GameTexts {
        GameTexts {
            title: Message::new("bluff-title"),
            link_pitch: Message::new("bluff-link-pitch"),
            rules_path: Some("/how-to-play#bluff-rules"),
            accept_hint: Some(Message::new("bluff-accept-hint")),
            row_sent: Message::new("bluff-title"),
            row_received: Message::new("bluff-title"),
            row_answer: Message::new("row-answer"),
            row_unseen: Message::new("row-over"),
            news_challenge: Message::new("news-bluff-challenge"),
            news_result: Message::new("news-bluff-result"),
            alert_challenge: Message::new("alert-bluff-challenge"),
            alert_result: Message::new("alert-bluff-result"),
            tournament_rules: Message::new("tournament-how-bluff"),
            tournament_summary: Message::new("tournament-summary-bluff"),
            worked_round: [
                Message::new("worked-bluff-attack"),
                Message::new("worked-bluff-counter"),
                Message::new("worked-bluff-rule"),
                Message::new("worked-bluff-result"),
            ],
        }
    }

    fn router(&self) -> Router {
        Router::new()
            .route("/bluff/new", get(challenge::show).post(challenge::submit))
            .route("/bluff/seek", get(play_now::show))
            .route("/bluff/seek/cancel", post(play_now::cancel))
            .route("/bluff/{id}", get(detail::show))
            .route("/bluff/{id}/status", get(status::poll))
            .route("/bluff/{id}/accept", get(redirect).post(moves::accept))
            .route("/bluff/{id}/move", get(redirect).post(moves::submit))
            .route("/bluff/{id}/resign", get(redirect).post(moves::resign))
            .route("/bluff/{id}/cancel", get(redirect).post(withdraw::cancel))
            .route("/bluff/{id}/decline", get(redirect).post(withdraw::decline))
    }

    fn describe(&self, summary: &str, seat: Seat) -> Option<Message> {
        let totals: [i64; 2] = serde_json::from_str(summary).ok()?;
        let [challengers, opponents] = totals.map(|total| total.to_string().replace('-', "−"));
        let (mine, theirs) = seat.mine_first(challengers, opponents);
        Some(Message::new("bluff-summary").with("mine", mine).with("theirs", theirs))
    }

    async fn fingerprint(&self, conn: &mut Conn, id: MatchId) -> db::Result<[u8; 32]> {
        let (seed,): (Seed,) = fetch_one!(conn, "SELECT seed FROM bluffs WHERE match_id = $1", id)?;
        Ok(seed.fingerprint())
    }

    async fn secrets_revealed(&self, conn: &mut Conn, id: MatchId) -> db::Result<i64> {
        let sql = "SELECT count(defender_card) FROM bluff_rounds WHERE match_id = $1";
        fetch_one!(conn, sql, id).map(|(count,)| count)
    }

    async fn accept(
        &self,
        app: &App,
        tx: &mut Tx,
        id: MatchId,
        player: PlayerId,
    ) -> db::Result<()> {
        let match_ = queries::find(tx, id, player).await?.ok_or(sqlx::Error::RowNotFound)?;
        play::deal(app, tx, &match_).await
    }

    async fn deal_live(&self, tx: &mut Tx, id: MatchId, against: Against) -> db::Result<()> {
        let seed = Seed::random(&mut rand::rng());
        let deal = match against {
            Against::Person => Deal::new(seed, None),
            Against::Bot => with_bot_moves(Deal::new(seed, Some(LIVE_BOT))).await?,
            Against::TeachingBot => Deal::lesson(seed),
        };
        store::insert(tx, id, &deal).await?;
        store::save_rounds(tx, id, &deal, 0).await
    }

    async fn move_at_random(
        &self,
        app: &App,
        tx: &mut Tx,
        id: MatchId,
        player: PlayerId,
    ) -> db::Result<()> {
        let (match_, mut deal) = find_dealt(tx, id, player).await?;
        let rounds_before = deal.table().rounds.len();
        let random = random_move(deal.table(), &mut rand::rng());
        deal.play(random).map_err(fail_transaction)?;
        let deal = with_bot_moves(deal).await?;
        play::save(app, tx, &match_, &deal, rounds_before, None).await
    }

    async fn watch(&self, conn: &mut Conn, id: MatchId, player: PlayerId) -> db::Result<OpenTable> {
        let (_, deal) = find_dealt(conn, id, player).await?;
        let table = deal.table();
        let revealed = |round: &Round| OpenRound::Revealed {
            attacker: round.attacker,
            rule: round.rule,
            cards: round.cards(Seat::Challenger).into(),
            bluffer: round.is_bluff().then_some(round.attacker),
        };
        let mut rounds: Vec<_> = table.rounds.iter().map(revealed).collect();
        rounds.extend(table.shown.map(|card| OpenRound::Attacked(table.attacker(), Some(card))));
        rounds.resize(ROUNDS, OpenRound::Unplayed);
        let hands = [Seat::Challenger, Seat::Opponent].map(|seat| table.hand(seat));
        Ok(OpenTable { hands: Some(hands), rounds, can_end_this_round: table.can_end_this_round() })
    }
}

async fn find_dealt(conn: &mut Conn, id: MatchId, player: PlayerId) -> db::Result<(Match, Deal)> {
    match store::find(conn, id, player).await? {
        Some(Bluff { match_, deal: Some(deal), .. }) => Ok((match_, deal)),
        _ => Err(sqlx::Error::RowNotFound),
    }
}

/// A transaction is waiting, so the bot does not queue behind other calculations.
async fn with_bot_moves(deal: Deal) -> db::Result<Deal> {
    if deal.bot_to_move().is_none() {
        return Ok(deal);
    }
    let answer = tokio::task::spawn_blocking(|| deal.with_bot_moves()).await;
    answer.map_err(fail_transaction)?.map_err(fail_transaction)
}

fn fail_transaction(error: impl std::error::Error) -> sqlx::Error {
    sqlx::Error::Protocol(error.to_string())
}
