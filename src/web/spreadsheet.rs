//! CSV files that Excel opens correctly.

use std::sync::LazyLock;

use axum::{
    http::header::{CONTENT_DISPOSITION, CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use regex::Regex;
use serde::{Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;

/// Without it, Excel reads the file in the system's code page and garbles Hangul.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// All that numbers, amounts, dates and times are made of, in English and in Korean.
static NUMBER_OR_DATE: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
    Regex::new(
        r"(?x)^(
            [\p{Nd}\p{Sc}.,:/%()'+\-−\\\x20]
            | \p{Nd}\x20?(e|t|z|a|p|am|pm|년|월|일|시|분|초) | 오전 | 오후
            | jan(uary)? | feb(ruary)? | mar(ch)? | apr(il)? | may | june? | july? | aug(ust)?
            | sep(t|tember)? | oct(ober)? | nov(ember)? | dec(ember)?
        )+$",
    )
});

/// A cell with something that a user typed.
pub struct Text(pub String);

/// An apostrophe in front makes a spreadsheet take the cell as text.
impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let apostrophe = if is_read_as_text(&self.0) { "" } else { "'" };
        serializer.collect_str(&format_args!("{apostrophe}{}", self.0))
    }
}

/// Whether a spreadsheet leaves this cell as it is.
fn is_read_as_text(cell: &str) -> bool {
    let cell = cell.nfkc().collect::<String>().to_lowercase();
    // These start a formula or an error value. An apostrophe of the text's own would be dropped.
    let has_special_start = cell.starts_with(['=', '+', '-', '@', '#', '\'']);
    let is_number_or_date = cell.contains(char::is_numeric)
        && NUMBER_OR_DATE.as_ref().map_or(true, |pattern| pattern.is_match(&cell));
    !(has_special_start || is_number_or_date || matches!(&*cell, "true" | "false"))
}

/// `file_name` goes into a header as it is, so it must not hold a user's text.
pub fn download(
    file_name: &str,
    columns: &[&str],
    rows: impl IntoIterator<Item = impl Serialize>,
) -> anyhow::Result<Response> {
    let mut builder = csv::WriterBuilder::new();
    builder.has_headers(false).terminator(csv::Terminator::CRLF);
    let mut file = builder.from_writer(Vec::from(BYTE_ORDER_MARK));
    file.write_record(columns)?;
    for row in rows {
        file.serialize(row)?;
    }
    let disposition = format!("attachment; filename=\"{file_name}\"");
    let headers = [(CONTENT_TYPE, "text/csv; charset=utf-8"), (CONTENT_DISPOSITION, &disposition)];
    Ok((headers, file.into_inner()?).into_response())
}
