//! The duel as one of the site's games: its routes, its texts, and what a live duel needs.

use async_trait::async_trait;
use axum::routing::get;

use super::{
    Duels, attack, detail, moves, status,
    store::{self, Summary},
};
use crate::{
    cards::Rule,
    db::{self, Conn, Tx, fetch_one},
    matches::{
        Against, Game, GameInfo, GameTexts, MatchId, OpenRound, OpenTable, Scoring, Seat,
        access::redirect, withdraw,
    },
    player::PlayerId,
    seed::Seed,
    web::{App, Message, Router},
};

#[async_trait]
impl Game for Duels {
    fn info(&self) -> GameInfo {
        GameInfo {
            name: "DUEL",
            called_off: "Duels called off",
            path_prefix: "/games",
            challenge_path: "/games/attack",
            row_attribute: "data-game",
            first_seat: Seat::Challenger,
            bot_match_ends_at_once: true,
            attack_lies_open: false,
            scoring: Some(Scoring::Points),
        }
    }

    fn texts(&self) -> GameTexts {
        GameTexts {
            title: Message::new("duel-title"),
            link_pitch: Message::new("link-pitch"),
            rules_path: None,
            accept_hint: None,
            row_sent: Message::new("row-sent"),
            row_received: Message::new("row-received"),
            row_answer: Message::new("counter-submit"),
            row_unseen: Message::new("row-countered"),
            news_challenge: Message::new("news-challenge"),
            news_result: Message::new("news-result"),
            alert_challenge: Message::new("alert-challenge"),
            alert_result: Message::new("alert-result"),
            tournament_rules: Message::new("tournament-how-duel"),
            tournament_summary: Message::new("tournament-summary-duel"),
            worked_round: [
                Message::new("worked-duel-attack"),
                Message::new("worked-duel-counter"),
                Message::new("worked-duel-rule"),
                Message::new("worked-duel-result"),
            ],
        }
    }

    fn router(&self) -> Router {
        Router::new()
            .route("/games/attack", get(attack::show).post(attack::submit))
            .route("/games/{id}", get(detail::show))
            .route("/games/{id}/status", get(status::poll))
            .route("/games/{id}/attack", get(redirect).post(moves::attack))
            .route("/games/{id}/counter", get(redirect).post(moves::counter))
            .route("/games/{id}/cancel", get(redirect).post(withdraw::cancel))
            .route("/games/{id}/decline", get(redirect).post(withdraw::decline))
    }

    fn describe(&self, summary: &str, seat: Seat) -> Option<Message> {
        let Summary(rule, attacker_card, defender_card) = serde_json::from_str(summary).ok()?;
        let (mine, theirs) = seat.mine_first(attacker_card, defender_card);
        let message = match rule {
            Rule::High => Message::new("duel-summary-high"),
            Rule::Low => Message::new("duel-summary-low"),
        };
        Some(message.with("mine", mine).with("theirs", theirs))
    }

    async fn fingerprint(&self, conn: &mut Conn, id: MatchId) -> db::Result<[u8; 32]> {
        let (seed,): (Seed,) = fetch_one!(conn, "SELECT seed FROM duels WHERE match_id = $1", id)?;
        Ok(seed.fingerprint())
    }

    async fn secrets_revealed(&self, _: &mut Conn, _: MatchId) -> db::Result<i64> {
        // A duel reveals nothing before its end.
        Ok(0)
    }

    async fn accept(&self, _: &App, _: &mut Tx, _: MatchId, _: PlayerId) -> db::Result<()> {
        // The attack has fixed the defender's hand already.
        Ok(())
    }

    async fn deal_live(&self, tx: &mut Tx, id: MatchId, _: Against) -> db::Result<()> {
        let seed = Seed::random(&mut rand::rng());
        store::deal(tx, id, &seed).await
    }

    async fn move_at_random(
        &self,
        app: &App,
        tx: &mut Tx,
        id: MatchId,
        player: PlayerId,
    ) -> db::Result<()> {
        let duel = store::find(tx, id, player).await?.ok_or(sqlx::Error::RowNotFound)?;
        let card = duel.hand_to_play().any_card(&mut rand::rng());
        moves::play(app, tx, &duel, card, None).await.map(drop)
    }

    async fn watch(&self, conn: &mut Conn, id: MatchId, player: PlayerId) -> db::Result<OpenTable> {
        let duel = store::find(conn, id, player).await?.ok_or(sqlx::Error::RowNotFound)?;
        let round = match (duel.attack(), duel.defender_card) {
            (None, _) => OpenRound::Unplayed,
            (Some(_), None) => OpenRound::Attacked(Seat::Challenger, None),
            (Some(attack), Some(counter)) => OpenRound::Revealed {
                attacker: Seat::Challenger,
                rule: attack.rule,
                cards: [attack.card, counter],
                bluffer: None,
            },
        };
        Ok(OpenTable { hands: None, rounds: vec![round], can_end_this_round: false })
    }
}
