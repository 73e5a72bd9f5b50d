//! The table page. It is drawn from a [`View`], so it cannot show the shoe or a face-down card.

use askama::Template;
use axum::{extract::State, response::Response};
use serde::Deserialize;

use super::{
    chips,
    coaching::Coaching,
    engine::{Action, BetRange, Chips, Move, Phase, Table, View},
    messages,
    seats::{self, StoredSeat},
    switch::TurnedOn,
};
use crate::{
    player::PlayerId,
    web::{App, Layout, Message, Path, Query, Result, Viewer, render},
};

/// The coach is part of the address, so that asking for it writes nothing.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TableQuery {
    coach: String,
}

impl TableQuery {
    pub fn wants_coach(&self) -> bool {
        self.coach == "on"
    }
}

pub fn path(table: Table, coach: bool) -> String {
    format!("/blackjack/{}{}", table.name(), coach_query(coach))
}

/// The top 10 has no coach, but carries the choice back to the table.
pub fn records_path(table: Table, coach: bool) -> String {
    format!("/blackjack/{}/records{}", table.name(), coach_query(coach))
}

fn coach_query(coach: bool) -> &'static str {
    if coach { "?coach=on" } else { "" }
}

#[derive(Template)]
#[template(path = "blackjack/table.html")]
pub struct TablePage {
    layout: Layout,
    view: View,
    version: i64,
    coaching: Coaching,
    /// What the bet field holds.
    bet: String,
    error: Option<Message>,
}

struct Button {
    name: &'static str,
    label: Message,
    key: &'static str,
}

pub async fn show(
    State(app): State<App>,
    _: TurnedOn,
    viewer: Viewer,
    layout: Layout,
    Path(table): Path<Table>,
    Query(query): Query<TableQuery>,
) -> Result<Response> {
    render(&TablePage::load(&app, layout, viewer.id, table, query.wants_coach()).await?)
}

impl TablePage {
    pub async fn load(
        app: &App,
        layout: Layout,
        player: PlayerId,
        table: Table,
        coach: bool,
    ) -> Result<Self> {
        let StoredSeat { seat, version, last_bet } =
            seats::load(&mut app.db.read().await?, player, table).await?;
        let view = seat.view();
        let coaching = if coach { Coaching::of(app, &view).await? } else { Coaching::Off };
        let bet = view.bet_range.map_or(last_bet, |range| last_bet.min(range.max)).to_string();
        Ok(Self { layout, view, version, coaching, bet, error: None })
    }

    pub fn with_error(self, why: Message, typed_bet: Option<String>) -> Self {
        Self { error: Some(why), bet: typed_bet.unwrap_or(self.bet), ..self }
    }

    fn address(&self) -> String {
        path(self.view.table, self.coaching.is_on())
    }

    fn address_with_coach_switched(&self) -> String {
        path(self.view.table, !self.coaching.is_on())
    }

    fn records_address(&self) -> String {
        records_path(self.view.table, self.coaching.is_on())
    }

    fn phase(&self) -> Option<Phase> {
        self.view.round.as_ref().map(|round| round.phase)
    }

    /// The number in this run of the round on the table, or of the one to come.
    fn round_number(&self) -> i64 {
        self.view.rounds + i64::from(self.phase() != Some(Phase::Over))
    }

    /// What the dealer says.
    fn call(&self) -> Message {
        let Some(round) = &self.view.round else {
            return match self.view.table {
                Table::Casino => Message::new("bj-call-place-bet"),
                Table::Classic => Message::new("bj-call-deal"),
            };
        };
        let net = round.net.unwrap_or_default();
        let passed = round.hands.iter().all(|hand| hand.bet == 0);
        match (round.phase, round.hands.as_slice()) {
            (Phase::Bet, _) => Message::new("bj-call-bet-or-pass"),
            (Phase::Insurance, hands) => Message::new("bj-call-insurance")
                .with("chips", hands.iter().map(|hand| hand.bet / 2).sum::<Chips>()),
            (Phase::EvenMoney, _) => Message::new("bj-call-even-money"),
            (Phase::Play, [first, _]) if first.active => Message::new("bj-call-first-hand"),
            (Phase::Play, [_, _]) => Message::new("bj-call-second-hand"),
            (Phase::Play, _) => Message::new("bj-call-your-move"),
            (Phase::Over, _) if self.view.game_over => Message::new("bj-call-game-over"),
            (Phase::Over, _) if passed => Message::new("bj-call-passed"),
            (Phase::Over, _) if net == 0 => Message::new("bj-call-even"),
            (Phase::Over, _) if net > 0 => {
                Message::new("bj-call-won").with("chips", chips::figure(net))
            }
            (Phase::Over, _) => Message::new("bj-call-lost").with("chips", chips::figure(-net)),
        }
    }

    /// The legal actions, but for quitting, which asks first.
    fn buttons(&self) -> Vec<Button> {
        let mut actions = self.view.actions.clone();
        actions.retain(|&action| action != Action::Quit);
        actions.sort_by_key(|&action| action != Action::Play(Move::Hit));
        let button = |action: Action| Button {
            name: action.name(),
            label: messages::action(action),
            key: key(action),
        };
        actions.into_iter().map(button).collect()
    }

    fn can_quit(&self) -> bool {
        self.view.actions.contains(&Action::Quit)
    }

    /// The chips that fill in the bet field: each one's amount and what is printed on it.
    fn presets(&self, range: &BetRange) -> Vec<(Chips, String)> {
        let half = range.max / 2 / range.step * range.step;
        let mut presets = Vec::from([10, 50, 100].map(|amount| (amount, amount.to_string())));
        presets.push((half, self.layout.t("bj-half").to_string()));
        presets.push((range.max, self.layout.t("bj-max").to_string()));
        presets
    }
}

/// The keyboard shortcut. What ends a run has none, so that no slip can do it.
fn key(action: Action) -> &'static str {
    match action {
        Action::Play(Move::Hit) => "H",
        Action::Play(Move::Stand) => "S",
        Action::Play(Move::Double) => "D",
        Action::Play(Move::Split) => "P",
        Action::Play(Move::Surrender) => "R",
        Action::Play(Move::Insure | Move::EvenMoney) => "Y",
        Action::Play(Move::Decline) => "X",
        Action::Deal | Action::Restart => "N",
        Action::Save | Action::Quit => "",
    }
}
