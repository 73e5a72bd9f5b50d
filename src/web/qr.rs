//! QR codes, as a path for an inline SVG.

use anyhow::anyhow;
use qrcode::{Color, EcLevel};

/// The blank border that scanners need, in modules.
const MARGIN: usize = 4;

pub struct QrCode {
    /// The width and height, in modules.
    pub size: usize,
    /// One horizontal stroke for each run of dark modules.
    pub path: String,
}

impl QrCode {
    pub fn new(text: &str) -> anyhow::Result<Self> {
        let code = qrcode::QrCode::with_error_correction_level(text, EcLevel::M)
            .map_err(|error| anyhow!("cannot draw a QR code: {error}"))?;
        let mut path = String::new();
        for (y, row) in code.to_colors().chunks(code.width()).enumerate() {
            path += &format!("M{MARGIN} {}.5", y + MARGIN);
            for run in row.chunk_by(|one, next| one == next) {
                path += &match run.first() {
                    Some(Color::Dark) => format!("h{}", run.len()),
                    _ => format!("m{} 0", run.len()),
                };
            }
        }
        Ok(Self { size: code.width() + 2 * MARGIN, path })
    }
}
