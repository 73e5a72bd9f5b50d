//! Picking a card and an opponent.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;

use super::{
    moves::{self, Attack, Defender},
    opponents::{self, Suggestion},
    queries,
    rules::Hand,
};
use crate::{
    clock::Time,
    db::{Conn, Tx},
    player::{Player, PlayerId},
    web::{App, Error, Form, Layout, Message, Query, Result, Viewer, notice, render, whole_number},
};

const SALT_CHARACTERS: usize = 64;
/// What a browser without JavaScript sends, unless the player edits it.
const DEFAULT_SALT: &str = "lucky";

#[derive(Deserialize)]
#[serde(default)]
pub struct AttackForm {
    hand: String,
    card: String,
    /// A player's id, or `random`, `link` or `bot`.
    opponent: String,
    salt: String,
    q: String,
}

impl Default for AttackForm {
    fn default() -> Self {
        let [hand, card, opponent, q] = Default::default();
        Self { hand, card, opponent, salt: DEFAULT_SALT.into(), q }
    }
}

#[derive(Template)]
#[template(path = "games/attack.html")]
struct AttackPage {
    layout: Layout,
    form: AttackForm,
    hand: Hand,
    hand_id: String,
    /// Opponents under their headings.
    groups: Vec<(Message, Vec<Player>)>,
    none_found: bool,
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
    app.limits.attacks.spend(&me)?;
    let hand_id = hex::decode(form.hand.trim()).unwrap_or_default();
    let seed = moves::hand(&mut app.db.read().await?, me).await?;
    let Some(seed) = seed.filter(|seed| hand_id == seed.hand_id()) else {
        return already_played(&mut app.db.read().await?, me, &hand_id).await;
    };
    let card = whole_number(&form.card).and_then(|number| seed.attacker_hand().card(number));
    let card = card.ok_or(Message::new("card-not-in-hand"))?;
    if form.salt.chars().count() > SALT_CHARACTERS || form.salt.contains(char::is_control) {
        return Err(Message::new("attack-bad-salt").with("count", SALT_CHARACTERS).into());
    }

    let work = async |tx: &mut Tx| {
        let now = Time::now();
        if !moves::spend_hand(tx, me, &seed).await? {
            return already_played(tx, me, &hand_id).await;
        }
        let defender = defender(tx, app, me, &form.opponent, now).await?;
        let expires_at = now.plus(app.config.game_lifetime);
        let attack = Attack { attacker: me, defender, seed, salt: &form.salt, card, expires_at };
        let game = moves::attack(tx, attack, now).await?;
        Ok(Redirect::to(&game.path()).into_response())
    };
    app.db.transaction(work).await
}

async fn already_played(conn: &mut Conn, me: PlayerId, hand_id: &[u8]) -> Result<Response> {
    let game =
        queries::by_hand(conn, me, hand_id).await?.ok_or(Message::new("attack-unknown-hand"))?;
    Ok(notice::redirect(&game.path(), "notice-hand-already-played"))
}

async fn defender(
    conn: &mut Conn,
    app: &App,
    me: PlayerId,
    choice: &str,
    now: Time,
) -> Result<Defender> {
    match choice.trim() {
        "bot" => Ok(Defender::Bot),
        "link" => opponents::check_link(conn, me, now).await.map(|()| Defender::Link),
        "random" => opponents::random(conn, &app.config, me, now).await.map(Defender::Player),
        id => {
            let other = PlayerId::parse(id).ok_or(Message::new("attack-no-opponent"))?;
            opponents::check_pair(conn, &app.config, me, other, now).await?;
            Ok(Defender::Player(other))
        }
    }
}

async fn page(app: &App, me: PlayerId, layout: Layout, mut form: AttackForm) -> Result<AttackPage> {
    let mut conn = app.db.read().await?;
    let mut groups = Vec::new();
    let (mut error, mut seed, mut none_found) = (None, None, false);
    if let Some(chosen) = PlayerId::parse(&form.opponent) {
        let chosen = opponents::one(&mut conn, me, chosen).await?;
        error = chosen.is_none().then(|| Message::new("attack-unavailable"));
        groups.push((Message::new("attack-chosen"), chosen.into_iter().collect()));
    }
    if form.q.trim().is_empty() {
        let (mut recent, mut active) = (Vec::new(), Vec::new());
        for Suggestion { player, played, hand } in opponents::suggestions(&mut conn, me).await? {
            seed = hand;
            if played { recent.push(player) } else { active.push(player) }
        }
        groups.push((Message::new("attack-recent"), recent));
        groups.push((Message::new("attack-active"), active));
    } else {
        let found = opponents::search(&mut conn, me, &form.q).await?;
        none_found = found.is_empty();
        groups.push((Message::new("attack-found"), found));
    }
    let mut listed = Vec::new();
    groups.retain_mut(|(_, players)| {
        players.retain(|player| !listed.contains(&player.id));
        listed.extend(players.iter().map(|player| player.id));
        !players.is_empty()
    });

    if seed.is_none() {
        seed = moves::hand(&mut conn, me).await?;
    }
    drop(conn);
    if seed.is_none() {
        seed = app.db.transaction(async |tx| moves::deal_first_hand(tx, me).await).await?;
    }
    let seed = seed.ok_or_else(|| Error::LoginRequired(layout.here.clone()))?;
    let (hand, hand_id) = (seed.attacker_hand(), hex::encode(seed.hand_id()));
    if form.hand.trim() != hand_id {
        // A salt protects only a hand that was dealt before the server saw it.
        form.salt = DEFAULT_SALT.into();
    }
    Ok(AttackPage { layout, form, hand, hand_id, groups, none_found, error })
}
