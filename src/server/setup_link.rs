//! Telling the operator how to make the first admin.

use std::io::{self, Write};

use crate::{accounts::admins::setup_links, web::App};

/// The link goes to standard output, so that no log level hides it and the log holds no token.
/// The site works without an admin, so a failure here does not stop the start.
pub async fn print(app: &App) {
    if let Err(error) = try_print(app).await {
        tracing::error!(%error, "cannot print a set-up link. Restart the site to get one");
    }
}

async fn try_print(app: &App) -> anyhow::Result<()> {
    let Some(token) = setup_links::issue(&app.db).await? else { return Ok(()) };
    let link = app.config.public_url.join(&format!("/setup/{token}"));
    let message = "This site has no admin yet. To set it up, open this link within a day, and show it to nobody:";
    let text = match app.config.log_json {
        // Docker and systemd collect both streams as one.
        true => serde_json::json!({ "message": message, "link": link }).to_string(),
        false => format!("\n{message}\n\n    {link}\n"),
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}
