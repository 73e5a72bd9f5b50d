//! CSV files that Excel opens correctly.

use axum::{
    http::header::{CONTENT_DISPOSITION, CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use serde::{Serialize, Serializer};

/// Without it, Excel reads the file in the system's code page and garbles Hangul.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// A cell with something that a user typed.
pub struct Text(pub String);

/// A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe comes first.
impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_formula = self.0.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        serializer.collect_str(&format_args!("{}{}", if is_formula { "'" } else { "" }, self.0))
    }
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
