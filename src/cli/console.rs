//! Printing text and QR codes so that every system's console shows them.

use std::io::{self, IsTerminal, Write};

use anstream::AutoStream;
use anyhow::Result;
use qrcode::{Color, EcLevel, QrCode, render::unicode::Dense1x2};

/// Scanners expect dark on light, whatever the terminal's own colours are.
const BLACK_ON_WHITE: &str = "\x1b[30;107m";
const ON_BLACK: &str = "\x1b[40m";
const OWN_COLOURS: &str = "\x1b[0m";
/// The light border of a code that is drawn with spaces, in modules.
const MARGIN: usize = 2;

/// The site keeps serving if nobody reads its output.
pub fn print(text: &str) {
    // On Windows, this turns the console's colours on.
    writeln!(AutoStream::always(io::stdout()), "{text}").ok();
}

pub fn qr_code(address: &str) -> Result<String> {
    let is_terminal = io::stdout().is_terminal();
    // The fonts of a Korean console on Windows have no half blocks.
    if cfg!(windows) && is_terminal {
        return draw_with_spaces(address);
    }
    let (start, end) = if is_terminal { (BLACK_ON_WHITE, OWN_COLOURS) } else { ("", "") };
    let code = QrCode::new(address).map_err(anyhow::Error::msg)?;
    let picture = code.render::<Dense1x2>().build();
    Ok(picture.lines().map(|line| format!("{start}{line}{end}\n")).collect())
}

/// Each module takes two spaces and a whole line, so the code is made as small as it can be.
fn draw_with_spaces(address: &str) -> Result<String> {
    let code =
        QrCode::with_error_correction_level(address, EcLevel::L).map_err(anyhow::Error::msg)?;
    let (width, side) = (code.width(), "  ".repeat(MARGIN));
    let (colours, blank) = (code.to_colors(), vec![Color::Light; width * MARGIN]);
    let draw_row = |row: &[Color]| {
        let modules = row.iter().flat_map(|colour| [colour.select(ON_BLACK, BLACK_ON_WHITE), "  "]);
        let modules: String = modules.collect();
        format!("{BLACK_ON_WHITE}{side}{modules}{BLACK_ON_WHITE}{side}{OWN_COLOURS}\n")
    };
    Ok([&blank[..], &colours, &blank].concat().chunks(width).map(draw_row).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_of_spaces_has_the_codes_modules_and_fits_a_console_of_30_lines() {
        let address = "http://192.168.100.107:8000";
        let picture = draw_with_spaces(address).unwrap().replace(&format!("{ON_BLACK}  "), "##");
        let picture = picture.replace(BLACK_ON_WHITE, "").replace(OWN_COLOURS, "");
        let code = QrCode::with_error_correction_level(address, EcLevel::L).unwrap();
        let modules = code.render().dark_color("##").light_color("  ").quiet_zone(false).build();
        let (blank, rows) = (format!("{:58}\n", "").repeat(2), modules.lines());
        let rows: String = rows.map(|row| format!("    {row}    \n")).collect();
        assert_eq!(picture, format!("{blank}{rows}{blank}"));
        assert_eq!(picture.lines().count(), 29);
    }
}
