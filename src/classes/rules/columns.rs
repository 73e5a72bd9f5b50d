//! Finding the number and the name among a row's cells.

use super::{
    Fault,
    cells::{Row, unquoted},
};

const NAME_HEADINGS: [&str; 8] =
    ["이름", "성명", "학생명", "학생이름", "학생성명", "name", "fullname", "studentname"];
/// The first that a header has is used, since `No` beside `학번` only counts the rows.
const NUMBER_HEADINGS: [&str; 9] =
    ["학번", "studentid", "번호", "출석번호", "number", "no", "id", "#", "연번"];
const TITLE_WORDS: [&str; 6] = ["명단", "명렬", "출석부", "학년", "roster", "class list"];
const SEXES: [&str; 2] = ["남", "여"];

pub struct Header {
    name: usize,
    number: Option<usize>,
    width: usize,
}

impl Header {
    pub fn of(row: &Row) -> Option<Self> {
        let words = match &row.cells[..] {
            [only] => only.split_whitespace().collect(),
            _ => Vec::new(),
        };
        Self::among(row.cells.iter().map(String::as_str).collect()).or_else(|| {
            // Otherwise a pupil called "No Name" in row 7 would be a header.
            Self::among(words).filter(|_| row.cells.iter().all(|cell| split_number(cell).is_none()))
        })
    }

    fn among(cells: Vec<&str>) -> Option<Self> {
        let cells: Vec<_> = cells
            .iter()
            .map(|cell| cell.to_lowercase().replace([' ', '.', '_', '"'], ""))
            .collect();
        let find = |headings: &[&str]| {
            headings.iter().find_map(|heading| cells.iter().position(|cell| cell == heading))
        };
        let header = Self {
            name: find(&NAME_HEADINGS)?,
            number: find(&NUMBER_HEADINGS),
            width: cells.len(),
        };
        cells.iter().all(|cell| !is_number(cell)).then_some(header)
    }
}

pub fn is_title(row: &Row) -> bool {
    let text = row.cells.concat().to_lowercase();
    TITLE_WORDS.iter().any(|word| text.contains(word))
}

/// The number at the start of the text, and what follows. It may be written as `7.`, `7)` or `7번`.
pub fn split_number(text: &str) -> Option<(&str, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
    let number = text
        .strip_suffix(rest)
        .filter(|number| number.starts_with(|c: char| c.is_ascii_digit()))?;
    let ends_here = rest.is_empty() || rest.starts_with(' ');
    let after_mark = rest.strip_prefix(['.', ')', '번']).or(rest.strip_prefix(" 번 "));
    Some((number, after_mark.or(ends_here.then_some(rest))?.trim()))
}

pub fn bare_number(cell: &str) -> &str {
    // An apostrophe is how a spreadsheet keeps leading zeros.
    let cell = cell.trim_start_matches('\'');
    split_number(cell).filter(|(_, rest)| rest.is_empty()).map_or(cell, |(number, _)| number)
}

fn is_number(cell: &str) -> bool {
    split_number(bare_number(cell)).is_some_and(|(_, rest)| rest.is_empty())
}

pub fn number_and_name(row: &Row, header: Option<&Header>) -> Result<(String, String), Fault> {
    let filled: Vec<_> =
        row.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect();
    let found = match (&row.cells[..], header.filter(|header| header.width > 1)) {
        ([only], Some(header)) if only.contains(' ') => {
            under_header(header, &words_as_cells(only, header))
        }
        ([_, _, ..], Some(header)) => under_header(header, &row.cells),
        _ => without_header(&filled, row.is_punctuated),
    };
    found.ok_or(Fault::UnclearColumns(row.position))
}

/// A row of words can have more of them than its header, since a name may have spaces.
fn words_as_cells(text: &str, header: &Header) -> Vec<String> {
    let mut words: Vec<_> = text.split_whitespace().map(String::from).collect();
    let surplus = words.len().saturating_sub(header.width);
    if surplus > 0 {
        let name: Vec<_> = words.drain(header.name..=header.name + surplus).collect();
        words.insert(header.name, name.join(" "));
    }
    words.iter().map(|word| unquoted(word).into()).collect()
}

fn under_header(header: &Header, cells: &[String]) -> Option<(String, String)> {
    let number = header.number.and_then(|index| cells.get(index)).cloned().unwrap_or_default();
    // A number without a digit shows that the columns have slipped.
    let is_plausible = number.is_empty() || number.contains(char::is_numeric);
    is_plausible.then(|| (number, cells.get(header.name).cloned().unwrap_or_default()))
}

fn without_header(cells: &[&str], is_punctuated: bool) -> Option<(String, String)> {
    let is_pupil = |cell: &str| cell.chars().filter(|c| c.is_alphabetic()).count() > 1;
    let (number, name) = match *cells {
        [number] if is_number(number) => (number, ""),
        // It could be a year, a class and a number.
        [one, other, ..] if is_number(one) && is_number(other) => return None,
        // Two lists side by side.
        [one, _, other, name, ..]
            if is_number(one) && is_number(other) && other.len() < 6 && is_pupil(name) =>
        {
            return None;
        }
        [number, name, ..] if is_number(number) => (number, name),
        [name, number] if is_number(number) && number.len() < 11 => (number, name),
        [_, second, ..] if is_punctuated && is_pupil(second) => return None,
        [text, ..] => {
            let (number, rest) = split_number(text).unwrap_or(("", text));
            return Some((number.into(), name_among_words(unquoted(rest))?));
        }
        [] => return None,
    };
    Some((number.into(), name.into()))
}

/// Leaves out the further columns of a row that has only spaces, where they can be told from a name.
fn name_among_words(text: &str) -> Option<String> {
    let words: Vec<_> = text.split_whitespace().collect();
    let is_detail = |word: &&str| word.contains('@') || word.matches(char::is_numeric).count() >= 6;
    let mut name: Vec<_> = words
        .iter()
        .take(1)
        .chain(words.iter().skip(1).take_while(|word| !is_detail(word)))
        .copied()
        .collect();
    if let [first, .., last] = name[..]
        && SEXES.contains(&last)
        && (first.chars().count() > 2 || name.len() > 3)
    {
        name.pop();
    }
    let has_inner_number = name.iter().rev().skip(1).any(|word| is_number(word));
    (!has_inner_number).then(|| name.join(" "))
}
