//! Cutting a pasted text into rows and cells.

use unicode_normalization::UnicodeNormalization;

use super::columns;

pub struct Row {
    /// The number of its first line, from 1.
    pub position: usize,
    pub cells: Vec<String>,
    /// The row has commas or semicolons, which may as well stand between names.
    pub is_punctuated: bool,
}

/// Composed, in ordinary width, trimmed, and without the marks that editors add unseen.
pub fn plain(text: &str) -> String {
    let is_mark = |c: &char| matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{200E}' | '\u{200F}');
    text.nfkc().filter(|c| !is_mark(c)).collect::<String>().trim().into()
}

/// Leaves out the rows that are empty.
pub fn rows(text: &str) -> Vec<Row> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = (1..).zip(text.split('\n'));
    let mut rows = Vec::new();
    while let Some((position, line)) = lines.next() {
        let mut line = line.to_owned();
        // A quoted cell can hold line ends.
        if has_open_quote(&line)
            && let Some(last) = lines.clone().position(|(_, later)| has_open_quote(later))
        {
            lines.by_ref().take(last + 1).for_each(|(_, later)| line.extend(["\n", later]));
        }
        let row = row(position, &line.nfkc().collect::<String>());
        if row.cells.iter().any(|cell| !cell.is_empty()) {
            rows.push(row);
        }
    }
    rows
}

fn has_open_quote(line: &str) -> bool {
    line.matches('"').count() % 2 == 1
}

fn row(position: usize, line: &str) -> Row {
    let outside_quotes: String = line.split('"').step_by(2).collect();
    let punctuation = outside_quotes.bytes().find(|byte| b",;".contains(byte));
    // In `7 Kim, Minsu` the comma is part of the name.
    let starts_with_pupil = |cells: &[String]| {
        let first = cells.first().and_then(|cell| columns::split_number(cell));
        first.is_some_and(|(_, name)| !name.is_empty())
    };
    match punctuation.filter(|_| !line.contains('\t')).map(|separator| split(line, separator)) {
        Some(cells) if !starts_with_pupil(&cells) => Row { position, cells, is_punctuated: true },
        _ => Row { position, cells: split(line, b'\t'), is_punctuated: false },
    }
}

fn split(line: &str, separator: u8) -> Vec<String> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).delimiter(separator).quoting(!has_open_quote(line));
    builder.terminator(csv::Terminator::Any(b'\r'));
    let record = builder.from_reader(line.as_bytes()).records().next().and_then(Result::ok);
    record.iter().flatten().map(|cell| unquoted(&plain(cell)).into()).collect()
}

/// A spreadsheet's reader leaves the quotes of a cell that follows a space.
pub fn unquoted(cell: &str) -> &str {
    let inside = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.filter(|inside| !inside.contains('"')).map_or(cell, str::trim)
}
