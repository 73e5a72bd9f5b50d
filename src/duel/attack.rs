//! Picking a card and an opponent.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;

use super::{
    KIND, hands,
    store::{self, Attack},
};
use crate::{
    cards::Hand,
    db::{Conn, Tx},
    matches::{self, DailyLimit, Opponent, Picker, SCORED_GAMES_A_DAY, Seat},
    player::PlayerId,
    web::{App, Error, Form, Layout, Message, Query, Result, Viewer, notice, render, whole_number},
};

const SALT_CHARACTERS: usize = 64;
/// What a browser without JavaScript sends, unless the player edits it.
const DEFAULT_SALT: &str = "lucky";

#[derive(Deserialize)]
#[serde(default)]
pub struct AttackForm {
    form_id: String,
    hand: String,
    card: String,
    /// A player's id, or `random`, `link` or `bot`.
    opponent: String,
    salt: String,
    q: String,
}

impl Default for AttackForm {
    fn default() -> Self {
        let [form_id, hand, card, opponent, q] = Default::default();
        Self { form_id, hand, card, opponent, salt: DEFAULT_SALT.into(), q }
    }
}

#[derive(Template)]
#[template(path = "duel/attack.html")]
struct AttackPage {
    layout: Layout,
    form: AttackForm,
    hand: Hand,
    fingerprint: String,
    picker: Picker,
    error: Option<Message>,
}

pub async fn show(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    Query(form): Query<AttackForm>,
) -> Result<Response> {
    // A link may choose the opponent, but never the card or the salt.
    let form = AttackForm { opponent: form.opponent, q: form.q, ..AttackForm::default() };
    render(&page(&app, viewer.id, layout, form).await?)
}

pub async fn submit(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    Form(form): Form<AttackForm>,
) -> Result<Response> {
    match attack(&app, viewer.id, &form).await {
        Err(error @ (Error::Invalid(_) | Error::TooMany(..))) => {
            let page = page(&app, viewer.id, layout, form).await?;
            error.show_on_form(|why| AttackPage { error: Some(why), ..page })
        }
        outcome => outcome,
    }
}

async fn attack(app: &App, me: PlayerId, form: &AttackForm) -> Result<Response> {
    app.limits.challenges.check(&me)?;
    let fingerprint = hex::decode(form.hand.trim()).unwrap_or_default();
    let seed = hands::find(&mut app.db.read().await?, me).await?;
    let Some(seed) = seed.filter(|seed| fingerprint == seed.fingerprint()) else {
        return already_played(&mut app.db.read().await?, me, &fingerprint, form).await;
    };
    let card = whole_number(&form.card).and_then(|number| seed.attacker_hand().card(number));
    let card = card.ok_or(Message::new("card-not-in-hand"))?;
    if form.salt.chars().count() > SALT_CHARACTERS || form.salt.contains(char::is_control) {
        return Err(Message::new("attack-bad-salt").with("count", SALT_CHARACTERS).into());
    }

    let opponent = Opponent::choose(app, me, &form.opponent).await?;

    let work = async |tx: &mut Tx| {
        if !hands::spend(tx, me, &seed).await? {
            return already_played(tx, me, &fingerprint, form).await;
        }
        let id = matches::create(tx, app.config.game_lifetime, KIND, me, opponent).await?;
        let attack = Attack::new(&seed, &form.salt, card);
        store::save_attack(tx, id, &seed, &attack).await?;
        if opponent == Opponent::Bot {
            let counter = attack.defender_hand.any_card(&mut rand::rng());
            store::finish(app, tx, id, &attack, counter, Some(me)).await?;
        }
        Ok(Redirect::to(&KIND.path(id)).into_response())
    };
    app.db.transaction(opponent.scope(me), work).await
}

/// A page's second tap goes where the first one led. Any other attack is told that it came too late.
async fn already_played(
    conn: &mut Conn,
    me: PlayerId,
    fingerprint: &[u8],
    form: &AttackForm,
) -> Result<Response> {
    let id = store::by_fingerprint(conn, me, fingerprint)
        .await?
        .ok_or(Message::new("attack-unknown-hand"))?;
    let duel = store::find(conn, id, me).await?.ok_or(Error::NotFound)?;
    let is_same_opponent = match PlayerId::parse(form.opponent.trim()) {
        Some(opponent) => duel.match_.opponent_id == Some(opponent),
        None => duel.match_.against_bot == (form.opponent.trim() == "bot"),
    };
    let is_same_card = duel.has_played(Seat::Challenger, whole_number(&form.card));
    if is_same_opponent && is_same_card && !form.form_id.is_empty() {
        return Ok(Redirect::to(&KIND.path(id)).into_response());
    }
    Ok(notice::redirect(&KIND.path(id), "notice-hand-already-played"))
}

async fn page(app: &App, me: PlayerId, layout: Layout, mut form: AttackForm) -> Result<AttackPage> {
    let mut conn = app.db.read().await?;
    let mut picker = Picker::load(&mut conn, me, &form.opponent, &form.q).await?;
    let limit = DailyLimit::new(&app.config);
    picker.mark_friendly(&limit.reached_with(&mut conn, me, app.clock.today()).await?);

    let mut seed = hands::find(&mut conn, me).await?;
    drop(conn);
    if seed.is_none() {
        seed = app.db.transaction([me], async |tx| hands::deal_first(tx, me).await).await?;
    }
    let seed = seed.ok_or_else(|| Error::LoginRequired(layout.here.clone()))?;
    let (hand, fingerprint) = (seed.attacker_hand(), hex::encode(seed.fingerprint()));
    if form.hand.trim() != fingerprint {
        // A salt protects only a hand that was dealt before the server saw it.
        form.salt = DEFAULT_SALT.into();
    }
    Ok(AttackPage { layout, form, hand, fingerprint, error: picker.error.take(), picker })
}
