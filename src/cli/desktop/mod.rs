//! A start by double click: it serves the Wi-Fi from the user's own data folder, and opens a browser.

mod window;

use std::{
    env,
    fs::{self, File, TryLockError},
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpListener},
    ops::Range,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
pub use window::show_failure;

use super::logging;
use crate::{
    accounts::admins::setup_links,
    config::Config,
    db::{self, Db},
    server,
    web::{App, Message},
};

/// How the program's file is named in the downloads. A second download may get a number after it.
const PROGRAM: &str = "Card Duel";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const PORTS: Range<u16> = 8000..8100;
/// The window that serves the site holds a lock on this file.
const LOCK: &str = "window.lock";
/// While the site takes requests, this file has its version and its port.
const RUNNING: &str = "running";
/// A click in a Windows console stops every thread that writes to it, so the log is a file.
const LOG: &str = "cardduel.log";

pub fn is_this_program() -> bool {
    let name = env::current_exe().ok().and_then(|path| Some(path.file_name()?.to_owned()));
    name.is_some_and(|name| name.to_string_lossy().starts_with(PROGRAM))
}

/// The folder does not depend on where the program is, so a newer download finds it too.
pub fn enter_data_folder() -> Result<()> {
    let folder = dirs::data_local_dir().context("this user has no home folder")?.join("cardduel");
    let cannot_write = || window::in_both_languages(Message::new("window-no-folder"));
    db::make_folder(&folder, &folder).with_context(cannot_write)?;
    env::set_current_dir(&folder).with_context(cannot_write)
}

pub async fn run() -> Result<()> {
    window::show_starting();
    let folder = env::current_dir()?;
    let lock = File::create(LOCK).map_err(|error| db::unwritable(&folder, &error));
    let lock = lock.with_context(|| window::in_both_languages(Message::new("window-no-folder")))?;
    // Another window may be just starting the site, or just stopping it.
    loop {
        match lock.try_lock() {
            Ok(()) => return serve().await,
            Err(TryLockError::WouldBlock) => {}
            Err(TryLockError::Error(error)) => return Err(error.into()),
        }
        tokio::time::sleep(Duration::from_millis(200)).await;
        if let Some((version, port)) =
            fs::read_to_string(RUNNING).unwrap_or_default().split_once(' ')
        {
            return open_running_site(version, port.parse()?).await;
        }
    }
}

async fn serve() -> Result<()> {
    fs::remove_file(RUNNING).ok();
    let port = PORTS.into_iter().find(|port| is_free(*port)).unwrap_or(PORTS.start).to_string();
    // A tunnel on the same machine then needs no setting.
    let defaults = [("PORT", &*port), ("TRUSTED_PROXIES", "127.0.0.1"), ("LOG_LEVEL", "warn")];
    let config = Config::load_for_lan(&defaults)?;
    logging::start_in_file(&config, File::create(LOG)?)?;
    let stop = || {
        let (signal, closed) = (server::stop_signal()?, server::window_closed()?);
        Ok(async {
            tokio::select! { () = signal => {}, () = closed => {} }
            fs::remove_file(RUNNING).ok();
        })
    };
    let announce = async |app: &App| {
        if let Err(error) = open_new_site(app).await {
            window::show_error(&error);
        }
    };
    let clock = config.new_clock();
    server::serve_and_announce(config, clock, stop, announce).await
}

async fn open_new_site(app: &App) -> Result<()> {
    let port = app.config.listen.port();
    let page = first_page(&app.db, port).await?;
    fs::write(RUNNING, format!("{VERSION} {port}"))?;
    window::show_serving(&app.config, &page, &env::current_dir()?)?;
    // The window shows the address too, for a machine without a browser.
    open::that_detached(page).ok();
    Ok(())
}

async fn open_running_site(version: &str, port: u16) -> Result<()> {
    let other_version = || window::in_both_languages(Message::new("window-other-version"));
    ensure!(version == VERSION, other_version());
    let config = Config::load()?;
    let db = Db::open_existing(&config.database, config.new_clock()).await;
    let page = first_page(&db.with_context(other_version)?, port).await?;
    window::show_already_running(&page);
    open::that_detached(page).context("cannot open a browser")
}

/// It is on `localhost`, so the organiser stays logged in when the laptop changes networks.
async fn first_page(db: &Db, port: u16) -> Result<String> {
    let path =
        setup_links::issue(db).await?.map_or("/admin".into(), |token| format!("/setup/{token}"));
    Ok(format!("http://localhost:{port}{path}"))
}

/// Windows and macOS let the site have a port on which another program answers for `localhost`.
fn is_free(port: u16) -> bool {
    let addresses: [IpAddr; 3] =
        [Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into(), Ipv4Addr::UNSPECIFIED.into()];
    addresses.into_iter().all(|address| match TcpListener::bind((address, port)) {
        Ok(_) => true,
        // IPv6 may be off.
        Err(error) => address.is_ipv6() && error.kind() != io::ErrorKind::AddrInUse,
    })
}
