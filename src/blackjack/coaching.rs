//! The coach at the table: asked off the async threads, and put into words.

use super::{
    engine::{
        View,
        coach::{Advice, Mistake, Question, advise, review},
    },
    messages,
};
use crate::web::{App, Layout, Message, Result};

pub enum Coaching {
    Off,
    /// There is neither a decision to make nor a round to look back on.
    Idle,
    /// Too many are asking. The table goes on without advice.
    Busy,
    Advice(Advice),
    Review(Vec<Mistake>),
}

impl Coaching {
    /// Hold no database connection across this.
    pub async fn of(app: &App, view: &View) -> Result<Self> {
        if view.round.is_none() {
            return Ok(Self::Idle);
        }
        let view = view.clone();
        let coach = move || match Question::from_view(&view) {
            Some(question) => Self::Advice(advise(&question)),
            None => Self::Review(review(&view)),
        };
        Ok(app.limits.calculations.run(coach).await?.unwrap_or(Self::Busy))
    }

    pub fn is_on(&self) -> bool {
        !matches!(self, Self::Off)
    }

    /// The expected gain of the choice with this name, and whether it is the best.
    pub fn value(&self, name: &str) -> Option<(String, bool)> {
        let Self::Advice(advice) = self else { return None };
        let value = advice.values.iter().find(|value| value.choice.name() == name)?;
        let gain =
            format!("{:+.2}%", 100.0 * value.gain).replace('-', "−").replace("+0.00%", "0.00%");
        Some((gain, advice.best() == Some(*value)))
    }

    /// What the coach says, a line at a time.
    pub fn remarks(&self, layout: &Layout) -> Vec<Message> {
        match self {
            Self::Off => Vec::new(),
            Self::Idle => vec![Message::new("bj-coach-idle")],
            Self::Busy => vec![Message::new("bj-coach-busy")],
            Self::Advice(advice) => Vec::from_iter(advice.best().map(|best| {
                Message::new("bj-coach-best")
                    .with("best", layout.translate(&messages::choice(best.choice)))
            })),
            Self::Review(none) if none.is_empty() => vec![Message::new("bj-coach-flawless")],
            Self::Review(mistakes) => mistakes.iter().map(|one| remark(one, layout)).collect(),
        }
    }
}

fn remark(mistake: &Mistake, layout: &Layout) -> Message {
    let ranks: Vec<_> = mistake.cards.iter().map(|card| card.rank.label()).collect();
    let message = match mistake.cost_in_chips {
        Some(chips) => Message::new("bj-coach-mistake").with("chips", decimal(chips)),
        None => Message::new("bj-coach-missed-bet"),
    };
    let message = message
        .with("cards", ranks.join("·"))
        .with("chosen", layout.translate(&messages::choice(mistake.chosen)))
        .with("best", layout.translate(&messages::choice(mistake.best)))
        .with("percent", decimal(100.0 * mistake.cost));
    match mistake.split_hand {
        Some(number) => Message::new("bj-coach-in-split")
            .with("number", number)
            .with("remark", layout.translate(&message)),
        None => message,
    }
}

/// A close call gets more places, so that it does not read as costing nothing.
fn decimal(cost: f64) -> String {
    let places = if cost < 0.01 { 4 } else { 2 };
    format!("{cost:.places$}")
}
