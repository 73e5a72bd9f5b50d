//! The form that makes a tournament, or changes one in its lobby.

use std::{collections::BTreeMap, ops::RangeInclusive};

use super::{model::Tournament, store::Settings, teams};
use crate::{
    clock::{Clock, DAY, MINUTE, Time},
    matches::Kind,
    player::{self, ClassId},
    web::{Message, whole_number},
};

const NAME_CHARACTERS: usize = 40;
const MINUTES: RangeInclusive<i64> = 1..=180;
const MOVE_SECONDS: RangeInclusive<i64> = 5..=120;

/// The fields that were sent, by their names.
pub type SentFields = BTreeMap<String, String>;

#[derive(Default)]
pub struct TournamentForm {
    pub name: String,
    pub game: String,
    pub minutes: String,
    pub move_seconds: String,
    pub finalists: String,
    pub teams: String,
    pub guests: String,
    pub keep: String,
    pub names: String,
    pub starts_at: String,
    pub weekly: String,
    /// The handler sets them, once it has checked that the host teaches them.
    pub classes: Vec<ClassId>,
    /// The start that is stored, which may stay although it has passed.
    stored_start: Option<Time>,
}

impl TournamentForm {
    /// Twenty minutes of arena and a final of four fill half an hour.
    pub fn new() -> Self {
        let [game, minutes, move_seconds, finalists, teams, names] =
            ["bluff", "20", "20", "4", "0", "typed"].map(String::from);
        Self { game, minutes, move_seconds, finalists, teams, names, ..Self::default() }
    }

    /// Ten minutes of duels leave most of a lesson for the report.
    pub fn for_lesson(class: ClassId) -> Self {
        let [game, minutes, finalists] = ["duel", "10", "0"].map(String::from);
        Self { game, minutes, finalists, classes: vec![class], ..Self::new() }
    }

    pub fn of(tournament: &Tournament, clock: &Clock) -> Self {
        let tick = |is_on| if is_on { "on" } else { "" }.to_owned();
        let local = |start| clock.calendar.local(start).strftime("%Y-%m-%dT%H:%M").to_string();
        Self {
            name: tournament.name.clone(),
            game: tournament.kind.form_value(),
            minutes: tournament.minutes.to_string(),
            move_seconds: tournament.move_seconds.to_string(),
            finalists: tournament.finalists.to_string(),
            teams: tournament.teams.to_string(),
            guests: tick(tournament.guests),
            keep: tick(tournament.guests_keep),
            names: if tournament.generated_names { "generated" } else { "typed" }.into(),
            starts_at: tournament.starts_at.map(local).unwrap_or_default(),
            weekly: tick(tournament.weekly),
            classes: tournament.classes(),
            stored_start: tournament.starts_at,
        }
    }

    pub fn team_counts(&self) -> RangeInclusive<i64> {
        teams::COUNTS
    }

    /// A field that was not sent keeps its value.
    pub fn with(mut self, mut sent: SentFields) -> Self {
        let fields = [
            ("name", &mut self.name),
            ("game", &mut self.game),
            ("minutes", &mut self.minutes),
            ("move_seconds", &mut self.move_seconds),
            ("final", &mut self.finalists),
            ("teams", &mut self.teams),
            ("guests", &mut self.guests),
            ("keep", &mut self.keep),
            ("weekly", &mut self.weekly),
            ("names", &mut self.names),
            ("starts_at", &mut self.starts_at),
        ];
        for (name, field) in fields {
            if let Some(value) = sent.remove(name) {
                *field = value;
            }
        }
        self
    }

    pub fn parse(&self, clock: &Clock) -> Result<Settings, Message> {
        let within = |typed: &str, range: RangeInclusive<i64>, why: Message| {
            let why = why.with("least", range.start()).with("most", range.end());
            whole_number(typed).filter(|number| range.contains(number)).ok_or(why)
        };
        let name = player::visible_title(&self.name, NAME_CHARACTERS)
            .ok_or(Message::new("tournament-bad-name").with("most", NAME_CHARACTERS))?;
        Ok(Settings {
            name,
            kind: Kind::all()
                .find(|kind| kind.form_value() == self.game.trim())
                .ok_or(Message::new("tournament-bad-game"))?,
            minutes: within(&self.minutes, MINUTES, Message::new("tournament-bad-minutes"))?,
            move_seconds: within(
                &self.move_seconds,
                MOVE_SECONDS,
                Message::new("tournament-bad-clock"),
            )?,
            finalists: whole_number(&self.finalists)
                .filter(|finalists| [0, 2, 4].contains(finalists))
                .ok_or(Message::new("tournament-bad-final"))?,
            teams: match self.teams.trim() {
                "" => 0,
                typed if whole_number(typed) == Some(0) => 0,
                typed => within(typed, teams::COUNTS, Message::new("tournament-bad-teams"))?,
            },
            classes: self.classes.clone(),
            // A guest would see the pupils.
            guests: self.guests == "on" && self.classes.is_empty(),
            guests_keep: self.keep == "on",
            generated_names: match self.names.trim() {
                "generated" => true,
                "typed" | "" => false,
                _ => return Err(Message::new("tournament-bad-names")),
            },
            starts_at: self.start(clock)?,
            weekly: match self.weekly == "on" && self.classes.is_empty() {
                true if self.starts_at.trim().is_empty() => {
                    return Err(Message::new("tournament-weekly-needs-start"));
                }
                weekly => weekly,
            },
        })
    }

    /// The field holds a time in the site's zone, or nothing if the host will start by hand.
    fn start(&self, clock: &Clock) -> Result<Option<Time>, Message> {
        let (typed, now) = (self.starts_at.trim(), clock.now());
        if typed.is_empty() {
            return Ok(None);
        }
        let start = typed.parse().ok().and_then(|local| clock.calendar.time(local));
        let start = start.filter(|start| {
            (now.plus(-MINUTE)..now.plus(365 * DAY)).contains(start)
                || Some(*start) == self.stored_start
        });
        start.map(Some).ok_or(Message::new("tournament-bad-start"))
    }
}
