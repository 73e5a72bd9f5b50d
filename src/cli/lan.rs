//! `cardduel --lan`: serving the Wi-Fi, and showing its address.

use anyhow::{Context, Result, ensure};

use super::console;
use crate::config::Config;

/// Also gives the text that tells the organiser where to send the players.
pub fn load_config() -> Result<(Config, String)> {
    let mut config = Config::load_for_lan(&[])?;
    ensure!(
        !config.in_container,
        "--lan cannot see the Wi-Fi from inside a container. Leave it out, and open the \
         host's address, since the image already listens on every address"
    );
    let origins = config.lan_origins();
    let (lan, others) = origins
        .split_first()
        .context("this machine is on no network. Join the Wi-Fi or a hotspot, and start again")?;
    let public = config.public_url.origin();
    if public != lan {
        let warning = format!("links that players share will lead to PUBLIC_URL, {public}");
        config.warnings.push(format!("{warning}. Remove it, if they should lead to {lan}"));
    }
    let mut text = format!("\n{}", console::qr_code(lan)?);
    text += &format!("\nOn the same Wi-Fi, scan the code or open {lan}\n");
    text += "같은 Wi-Fi에서 QR 코드를 찍거나 위 주소를 여세요.\n";
    for other in others {
        text += &format!("On this machine's other network: {other}\n");
    }
    Ok((config, text))
}
