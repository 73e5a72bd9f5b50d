//! A third game, which only the unit tests compile in. It shows all that a new game needs: this
//! file, `table.sql`, and its line in `src/games.rs`.
//!
//! Each player picks a number. The challenger wins if the sum is odd.

mod tests;

use async_trait::async_trait;
use axum::{
    extract::State,
    response::Redirect,
    routing::{get, post},
};
use serde::Deserialize;
use serde_json::json;

use crate::{
    db::{self, Conn, Db, Tx, execute, fetch_all, fetch_one},
    feature::{AccountChange, Audit, Export, Feature, Restore},
    matches::{
        self, Against, DailyLimit, Ending, Game, GameInfo, GameTexts, Kind, Match, MatchId,
        OpenTable, Opponent, Outcome, Seat,
        live::{self, LiveMatch, LivePlayer},
        queries, withdraw,
    },
    player::PlayerId,
    web::{App, Error, Form, Message, Path, Result, Router, Viewer, whole_number},
};

struct Parity;

pub const KIND: Kind = Kind(&Parity);

#[async_trait]
impl Game for Parity {
    fn info(&self) -> GameInfo {
        GameInfo {
            name: "PARITY",
            called_off: "Parity games called off",
            path_prefix: "/parity",
            challenge_path: "/parity/new",
            row_attribute: "data-parity",
            first_seat: Seat::Challenger,
            bot_match_ends_at_once: true,
            attack_lies_open: false,
            scoring: None,
        }
    }

    /// A test has no translations of its own, so it borrows one.
    fn texts(&self) -> GameTexts {
        let text = || Message::new("row-play");
        GameTexts {
            title: text(),
            link_pitch: text(),
            rules_path: None,
            accept_hint: None,
            row_sent: text(),
            row_received: text(),
            row_answer: text(),
            row_unseen: text(),
            news_challenge: text(),
            news_result: text(),
            alert_challenge: text(),
            alert_result: text(),
            tournament_rules: text(),
            tournament_summary: text(),
            worked_round: [(); 4].map(|()| text()),
        }
    }

    fn router(&self) -> Router {
        Router::new()
            .route("/parity/new", post(challenge))
            .route("/parity/live", post(start_live))
            .route("/parity/{id}", get(show).post(submit))
            .route("/parity/{id}/cancel", post(withdraw::cancel))
    }

    fn describe(&self, summary: &str, seat: Seat) -> Option<Message> {
        let [challengers, opponents]: [i64; 2] = serde_json::from_str(summary).ok()?;
        let (mine, theirs) = seat.mine_first(challengers, opponents);
        Some(Message::new("bluff-summary").with("mine", mine).with("theirs", theirs))
    }

    async fn fingerprint(&self, _: &mut Conn, _: MatchId) -> db::Result<[u8; 32]> {
        Ok([0; 32])
    }

    async fn secrets_revealed(&self, _: &mut Conn, _: MatchId) -> db::Result<i64> {
        Ok(0)
    }

    async fn accept(&self, _: &App, _: &mut Tx, _: MatchId, _: PlayerId) -> db::Result<()> {
        Ok(())
    }

    async fn deal_live(&self, tx: &mut Tx, id: MatchId, _: Against) -> db::Result<()> {
        execute!(tx, "INSERT INTO parities (match_id) VALUES ($1)", id).map(drop)
    }

    async fn move_at_random(
        &self,
        app: &App,
        tx: &mut Tx,
        id: MatchId,
        player: PlayerId,
    ) -> db::Result<()> {
        let match_ = queries::find(tx, id, player).await?.ok_or(sqlx::Error::RowNotFound)?;
        play(app, tx, &match_, rand::random_range(1..=2), None).await
    }

    async fn watch(&self, _: &mut Conn, _: MatchId, _: PlayerId) -> db::Result<OpenTable> {
        Ok(OpenTable { hands: None, rounds: Vec::new(), can_end_this_round: false })
    }
}

#[async_trait]
impl Feature for Parity {
    async fn account_changed(&self, _: &mut Tx, _: PlayerId, _: AccountChange) -> db::Result<()> {
        Ok(())
    }

    async fn export(&self, db: &Db, player: PlayerId, export: &mut Export) -> db::Result<()> {
        let sql = "SELECT match_id, first_pick FROM parities JOIN matches ON id = match_id
                   WHERE challenger_id = $1 ORDER BY id";
        let picks: Vec<(MatchId, Option<i64>)> = fetch_all!(&mut db.read().await?, sql, player)?;
        export.sections.insert("parities".into(), json!(picks));
        Ok(())
    }

    async fn restore(&self, _: &mut Tx, _: &mut Restore) -> db::Result<()> {
        Ok(())
    }

    async fn remove_secrets(&self, _: &mut Tx) -> db::Result<()> {
        Ok(())
    }

    fn audits(&self) -> &'static [Audit] {
        &[]
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Fields {
    opponent: String,
    pick: String,
}

impl Fields {
    fn pick(&self) -> i64 {
        whole_number(&self.pick).unwrap_or(1)
    }
}

async fn challenge(
    State(app): State<App>,
    me: Viewer,
    Form(form): Form<Fields>,
) -> Result<Redirect> {
    let opponent = Opponent::choose(&app, me.id, &form.opponent).await?;
    let work = async |tx: &mut Tx| {
        let id = matches::create(tx, app.config.game_lifetime, KIND, me.id, opponent).await?;
        execute!(
            tx,
            "INSERT INTO parities (match_id, first_pick) VALUES ($1, $2)",
            id,
            form.pick()
        )?;
        if opponent == Opponent::Bot {
            finish(&app, tx, id, [form.pick(), 1], Some(me.id)).await?;
        }
        Ok(Redirect::to(&KIND.path(id)))
    };
    app.db.transaction(opponent.scope(me.id), work).await
}

/// A live match outside any tournament.
async fn start_live(
    State(app): State<App>,
    me: Viewer,
    Form(form): Form<Fields>,
) -> Result<Redirect> {
    let opponent = Opponent::choose(&app, me.id, &form.opponent).await?;
    let player = |id| LivePlayer { id, missed: false };
    let (first, second) = (player(me.id), opponent.player().map(player));
    let live = LiveMatch { kind: KIND, move_seconds: 20, tournament_id: None, first, second };
    let id =
        app.db.transaction(opponent.scope(me.id), async |tx| live::create(tx, live).await).await?;
    Ok(Redirect::to(&KIND.path(id)))
}

async fn show(State(app): State<App>, me: Viewer, Path(id): Path<MatchId>) -> Result<String> {
    let match_ =
        queries::find(&mut app.db.read().await?, id, me.id).await?.ok_or(Error::NotFound)?;
    let my_turn = match_.is_turn_of(match_.seat_of(me.id));
    Ok(json!({ "status": match_.status(app.clock.site_now()), "my_turn": my_turn }).to_string())
}

async fn submit(
    State(app): State<App>,
    me: Viewer,
    Path(id): Path<MatchId>,
    Form(form): Form<Fields>,
) -> Result<Redirect> {
    let seen = queries::find(&mut app.db.read().await?, id, me.id).await?.ok_or(Error::NotFound)?;
    let work = async |tx: &mut Tx| {
        let match_ = queries::find(tx, id, me.id).await?.ok_or(Error::NotFound)?;
        if match_.is_turn_of(match_.seat_of(me.id)) {
            play(&app, tx, &match_, form.pick(), Some(me.id)).await?;
        }
        Ok(Redirect::to(&match_.path()))
    };
    app.db.transaction(seen.scope(), work).await
}

async fn play(
    app: &App,
    tx: &mut Tx,
    match_: &Match,
    pick: i64,
    by: Option<PlayerId>,
) -> db::Result<()> {
    let id = match_.id;
    if let (Some(first_pick),) =
        fetch_one!(tx, "SELECT first_pick FROM parities WHERE match_id = $1", id)?
    {
        return finish(app, tx, id, [first_pick, pick], by).await;
    }
    execute!(tx, "UPDATE parities SET first_pick = $2 WHERE match_id = $1", id, pick)?;
    match match_.against_bot {
        true => finish(app, tx, id, [pick, 1], by).await,
        false => matches::pass_turn(app, tx, match_, Seat::Opponent).await,
    }
}

async fn finish(
    app: &App,
    tx: &mut Tx,
    id: MatchId,
    picks: [i64; 2],
    by: Option<PlayerId>,
) -> db::Result<()> {
    let winner = if (picks[0] + picks[1]) % 2 == 1 { Seat::Challenger } else { Seat::Opponent };
    let outcome =
        Outcome { winner: Some(winner), points: [0, 0], summary: json!(picks).to_string() };
    let ending = Ending::Finished(outcome, DailyLimit::new(&app.config));
    matches::end(tx, by, &[(id, ending)]).await.map(drop)
}
