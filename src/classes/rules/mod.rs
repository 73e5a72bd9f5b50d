//! Reading a roster as people paste it, and comparing it with a class.

mod cells;
mod columns;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use columns::Header;

use crate::{people::classes::LARGEST, player};

pub const NAME_CHARACTERS: usize = 60;
const NUMBER_CHARACTERS: usize = 20;
/// A header is looked for among this many lines. Those above it are a title.
const TOP_LINES: usize = 6;

pub struct Roster {
    pub lines: Vec<Line>,
    /// The title and the header.
    pub skipped: Vec<String>,
}

pub struct Line {
    /// Where it stands in the text, from 1.
    position: usize,
    /// It is empty if the line has none.
    pub number: String,
    pub name: String,
}

/// Each number is the position of a line. A second one is that of the earlier line it clashes with.
#[derive(Debug, PartialEq)]
pub enum Fault {
    Empty,
    TooMany,
    NoName(usize),
    BadName(usize),
    BadNumber(usize),
    UnclearColumns(usize),
    SameNumber(usize, usize),
    SameName(usize, usize),
    NumberInClass(usize),
    NameInClass(usize),
}

impl Line {
    pub fn new(position: usize, number: &str, name: &str) -> Result<Self, Fault> {
        let number = columns::bare_number(&cells::plain(number)).to_owned();
        if number.chars().count() > NUMBER_CHARACTERS || number.contains(char::is_control) {
            return Err(Fault::BadNumber(position));
        }
        let name = cells::plain(name);
        if !name.contains(char::is_alphabetic) {
            return Err(Fault::NoName(position));
        }
        let name = player::visible_title(&name, NAME_CHARACTERS).ok_or(Fault::BadName(position))?;
        Ok(Self { position, number, name: without_padding(name) })
    }

    fn key(&self) -> Key {
        Key::new(&self.number, &self.name)
    }
}

/// Registers pad a Korean name with spaces. A longer name in Hangul is a foreign one, and keeps them.
fn without_padding(name: String) -> String {
    let joined = name.replace(' ', "");
    let is_korean = joined.chars().all(|c| matches!(c, '가'..='힣')) && joined.chars().count() <= 4;
    if is_korean { joined } else { name }
}

/// What tells pupils apart. A spreadsheet may have dropped a number's leading zeros.
#[derive(PartialEq, Eq, Hash)]
pub struct Key {
    number: Option<String>,
    name: String,
}

impl Key {
    pub fn new(number: &str, name: &str) -> Self {
        let number = (!number.is_empty()).then(|| number.trim_start_matches('0').to_lowercase());
        Self { number, name: player::fold(name).replace(' ', "") }
    }
}

pub fn read(text: &str) -> Result<Roster, Fault> {
    let rows = cells::rows(text);
    let header = rows
        .iter()
        .take(TOP_LINES)
        .enumerate()
        .find_map(|(index, row)| Some((index, Header::of(row)?)));
    let top = match &header {
        Some((index, _)) => *index,
        None => rows.iter().take(TOP_LINES).take_while(|row| columns::is_title(row)).count(),
    };
    let mut roster = Roster { lines: Vec::new(), skipped: Vec::new() };
    let mut keys: Vec<(Key, usize)> = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        // A list of several pages repeats its header.
        if index < top || Header::of(row).is_some() {
            roster.skipped.push(row.cells.join(" "));
            continue;
        }
        let (number, name) =
            columns::number_and_name(row, header.as_ref().map(|(_, header)| header))?;
        let line = Line::new(row.position, &number, &name)?;
        if is_repeated(&line, &keys)? {
            continue;
        }
        keys.push((line.key(), line.position));
        roster.lines.push(line);
        if roster.lines.len() > LARGEST {
            return Err(Fault::TooMany);
        }
    }
    if roster.lines.is_empty() { Err(Fault::Empty) } else { Ok(roster) }
}

/// A line with an earlier one's number and name is the same pupil. Any other likeness is unclear.
fn is_repeated(line: &Line, earlier: &[(Key, usize)]) -> Result<bool, Fault> {
    let key = line.key();
    for (other, position) in earlier {
        let both_have_numbers = key.number.is_some() && other.number.is_some();
        match (both_have_numbers && key.number == other.number, key.name == other.name) {
            (true, true) => return Ok(true),
            (true, false) => return Err(Fault::SameNumber(line.position, *position)),
            (false, true) if !both_have_numbers => {
                return Err(Fault::SameName(line.position, *position));
            }
            (false, _) => {}
        }
    }
    Ok(false)
}

/// Says of each line whether it is new to a class that has these numbers and names.
pub fn mark_new(lines: Vec<Line>, class: &[(&str, &str)]) -> Result<Vec<(Line, bool)>, Fault> {
    let class: Vec<_> = class.iter().map(|(number, name)| Key::new(number, name)).collect();
    let mut namesakes = HashMap::<_, usize>::new();
    for line in &lines {
        *namesakes.entry(line.key().name).or_default() += 1;
    }
    let mark = |line: Line| {
        let key = line.key();
        if class.contains(&key) {
            return Ok((line, false));
        }
        if key.number.is_some() && class.iter().any(|known| known.number == key.number) {
            return Err(Fault::NumberInClass(line.position));
        }
        // Where a number is missing on either side, the name alone must decide.
        let could_be = |known: &&Key| {
            known.name == key.name && (known.number.is_none() || key.number.is_none())
        };
        match (class.iter().filter(could_be).count(), namesakes.get(&key.name)) {
            (0, _) => Ok((line, true)),
            (1, Some(1)) => Ok((line, false)),
            _ => Err(Fault::NameInClass(line.position)),
        }
    };
    lines.into_iter().map(mark).collect()
}
