//! `/daily`: a puzzle, its one answer, and why the best card is best.

use askama::Template;
use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;

use super::{
    answers::{self, Answer, Progress},
    puzzles,
    rules::{A_DAY, Puzzle, Solution},
};
use crate::{
    bluff::engine::{Position, ROUNDS},
    cards::{Card, Hand, Rule},
    clock::Day,
    db::Tx,
    player::PlayerId,
    web::{App, Error, Form, Layout, Message, Query, Result, Viewer, notice, render, whole_number},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PuzzleForm {
    form_id: String,
    /// The day that the page was drawn on. A program may leave it out.
    day: String,
    puzzle: String,
    card: String,
}

impl PuzzleForm {
    fn number(&self) -> Option<i64> {
        whole_number(&self.puzzle).filter(|number| (1..=A_DAY as i64).contains(number))
    }
}

#[derive(Template)]
#[template(path = "daily/puzzle.html")]
struct PuzzlePage {
    layout: Layout,
    day: Day,
    number: i64,
    position: Position,
    progress: Progress,
    /// There is none until the player has answered.
    outcome: Option<Outcome>,
    error: Option<Message>,
}

struct Outcome {
    answer: Answer,
    solution: Solution,
    choices: Vec<(Card, i64)>,
}

impl Outcome {
    fn players(&self) -> i64 {
        self.choices.iter().map(|(_, players)| players).sum()
    }

    fn chosen_by(&self, card: &Card) -> i64 {
        self.choices.iter().find(|(each, _)| each == card).map_or(0, |(_, players)| *players)
    }

    fn why_best(&self, layout: &Layout) -> Message {
        let Solution { best, chance_of_high, .. } = self.solution;
        let message = match percent(&chance_of_high) {
            0 => Message::new("daily-why-one-rule").with("rule", layout.rule(Rule::Low)),
            100 => Message::new("daily-why-one-rule").with("rule", layout.rule(Rule::High)),
            high => Message::new("daily-why-mix").with("high", high).with("low", 100 - high),
        };
        message.with("card", best).with("chance", percent(&self.solution.chance_of(best)))
    }

    fn why_not_rival(&self) -> Message {
        let (card, counters) = self.solution.rival;
        let counters = counters.to_string().replace(' ', ", ");
        let message = Message::new("daily-why-not").with("card", card).with("counters", counters);
        message.with("chance", percent(&self.solution.chance_of(card)))
    }
}

fn percent(share: &f64) -> i64 {
    (share * 100.0).round() as i64
}

fn with_commas(hand: &Hand) -> String {
    hand.to_string().replace(' ', ",")
}

impl PuzzlePage {
    async fn load(app: &App, layout: Layout, me: PlayerId, wanted: Option<i64>) -> Result<Self> {
        let day = app.clock.today();
        let progress = Progress::load(&mut app.db.read().await?, me, day).await?;
        let number = wanted.or(progress.next()).unwrap_or(A_DAY as i64);
        let puzzle = find(app, day, number).await?;
        let mut outcome = None;
        if let Some(answer) = progress.answer_to(number) {
            let choices = answers::choices(&mut app.db.read().await?, day, number).await?;
            outcome =
                Some(Outcome { answer, solution: Solution::of(puzzle, answer.card), choices });
        }
        Ok(Self { layout, day, number, position: puzzle.position, progress, outcome, error: None })
    }

    fn situation(&self) -> Message {
        let Position { attacker, lead, .. } = self.position;
        let message = match lead {
            0 => Message::new("daily-level"),
            1.. => Message::new("daily-ahead").with("points", lead),
            _ => Message::new("daily-behind").with("points", -lead),
        };
        // Each player keeps one card to the end.
        message.with("round", ROUNDS + 2 - attacker.count()).with("rounds", ROUNDS)
    }

    fn difficulty(&self, number: usize) -> Message {
        match number {
            1 => Message::new("bluff-level-easy"),
            2 => Message::new("bluff-level-medium"),
            _ => Message::new("bluff-level-best"),
        }
    }
}

async fn find(app: &App, day: Day, number: i64) -> Result<Puzzle> {
    let numbered = (1..).zip(puzzles::of_day(app, day).await?).find(|(each, _)| *each == number);
    numbered.map(|(_, puzzle)| puzzle).ok_or(Error::NotFound)
}

pub async fn show(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    Query(query): Query<PuzzleForm>,
) -> Result<Response> {
    render(&PuzzlePage::load(&app, layout, viewer.id, query.number()).await?)
}

pub async fn submit(
    State(app): State<App>,
    viewer: Viewer,
    layout: Layout,
    Form(form): Form<PuzzleForm>,
) -> Result<Response> {
    match answer(&app, viewer.id, &form).await {
        Err(error @ Error::Invalid(_)) => {
            let page = PuzzlePage::load(&app, layout, viewer.id, form.number()).await?;
            error.show_on_form(|why| PuzzlePage { error: Some(why), ..page })
        }
        outcome => outcome,
    }
}

async fn answer(app: &App, me: PlayerId, form: &PuzzleForm) -> Result<Response> {
    let day = app.clock.today();
    if !form.day.is_empty() && form.day != day.to_string() {
        return Err(Message::new("daily-new-day").into());
    }
    let number = form.number().ok_or(Message::new("daily-no-puzzle"))?;
    let Puzzle { position, best } = find(app, day, number).await?;
    let card = whole_number(&form.card).and_then(|card| position.attacker.card(card));
    let card = card.ok_or(Message::new("card-not-in-hand"))?;
    let work = async |tx: &mut Tx| answers::record(tx, me, (day, number), card, card == best).await;
    let page = format!("/daily?puzzle={number}");
    Ok(match app.db.transaction([me], work).await? {
        // A page's second tap goes where the first one led.
        Some(earlier) if earlier.card != card || form.form_id.is_empty() => {
            notice::redirect(&page, "notice-daily-already-answered")
        }
        _ => Redirect::to(&page).into_response(),
    })
}
