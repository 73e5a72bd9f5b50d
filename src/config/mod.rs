//! The settings, read once at start.

mod database;
mod https;
mod lan;
mod public_url;
mod social;
mod source;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use anyhow::{Result, ensure};
pub use database::Database;
pub use https::Https;
use ipnet::IpNet;
pub use public_url::PublicUrl;
pub use social::{Keys, Provider, Social};
use source::{Source, port};
use tracing_subscriber::filter::Targets;

use crate::clock::{Calendar, Clock, DAY};

pub struct Config {
    /// Where plain HTTP is served.
    pub listen: SocketAddr,
    /// Whether the site is for the Wi-Fi that its machine is on.
    pub is_on_lan: bool,
    /// The machine's name, if a shell has put it in `HOST`.
    pub ignored_host: Option<String>,
    /// Present when `DOMAIN` is set.
    pub https: Option<Https>,
    /// Whether the site has a network and a filesystem of its own, as the image does.
    pub in_container: bool,
    /// Whether the data may be lost with the container.
    pub throwaway: bool,
    pub database: Database,
    pub public_url: PublicUrl,
    /// If not, the links that a player sees use the address that this player came by.
    pub public_url_is_set: bool,
    pub rate_limits: bool,
    /// Only a debug build can have this.
    pub cheap_hashes: bool,
    pub trusted_proxies: Vec<IpNet>,
    calendar: Calendar,
    /// Seconds that a game may wait.
    pub game_lifetime: i64,
    /// How many daily backups to keep.
    pub backups_kept: usize,
    pub log_json: bool,
    pub log_filter: Targets,
    pub metrics_listen: Option<SocketAddr>,
    pub social: Social,
    /// What looks like a mistake, but need not stop the start.
    pub warnings: Vec<String>,
}

impl Config {
    /// Reads the environment and `.env`.
    pub fn load() -> Result<Self> {
        Self::load_with(Source::load()?, None)
    }

    fn load_with(mut source: Source, lan_address: Option<Ipv4Addr>) -> Result<Self> {
        let ignored_host = source.ignore_in_environment("HOST", is_machine_name);
        Ok(Self { ignored_host, ..Self::read(&source, lan_address)? })
    }

    pub fn is_trusted_proxy(&self, peer: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|proxy| proxy.contains(&peer.to_canonical()))
    }

    /// Like [`Self::load`], for a site that listens on every address and is opened on the Wi-Fi.
    /// `defaults` take the place of the usual ones.
    pub fn load_for_lan(defaults: &[(&str, &str)]) -> Result<Self> {
        let address = lan::addresses().first().copied().unwrap_or(Ipv4Addr::LOCALHOST);
        let config = Self::load_with(Source::load()?.with_defaults(defaults), Some(address))?;
        let name = if config.https.is_some() { "DOMAIN" } else { "PUBLIC_URL" };
        ensure!(
            !config.public_url.is_https(),
            "--lan serves plain HTTP, but {name} puts the site at {}. Remove one of the two",
            config.public_url.origin()
        );
        Ok(config)
    }

    /// Where a site for the Wi-Fi can be opened at this moment, with the likeliest first.
    pub fn lan_origins(&self) -> Vec<String> {
        let addresses = if self.is_on_lan { lan::addresses() } else { Vec::new() };
        addresses.into_iter().map(|address| self.lan_origin(address.into())).collect()
    }

    pub fn lan_origin(&self, address: IpAddr) -> String {
        match self.listen.port() {
            80 => format!("http://{address}"),
            port => format!("http://{address}:{port}"),
        }
    }

    /// For tests: reads these names and values, and nothing else.
    pub fn from_pairs(pairs: impl IntoIterator<Item = (String, String)>) -> Result<Self> {
        Self::read(&Source::from_pairs(pairs), None)
    }

    /// A new clock in the site's time zone.
    pub fn new_clock(&self) -> Clock {
        Clock::new(self.calendar.clone())
    }

    fn read(source: &Source, lan_address: Option<Ipv4Addr>) -> Result<Self> {
        let domain = https::read_domain(source)?;
        let (default_host, default_port) =
            if domain.is_some() { ("0.0.0.0", "80") } else { ("127.0.0.1", "8000") };
        let host = source.or("HOST", default_host, "an IP address, such as 0.0.0.0", host);
        let host = if lan_address.is_some() { Ipv4Addr::UNSPECIFIED.into() } else { host? };
        let port = source.or("PORT", default_port, "a number from 1 to 65535", port)?;
        let listen = SocketAddr::new(host, port);
        let default_url = match (&domain, lan_address) {
            (Some(domain), _) => format!("https://{domain}"),
            (None, Some(address)) => format!("http://{address}:{port}"),
            (None, None) => format!("http://localhost:{port}"),
        };
        let database = source.or(
            "DATABASE_URL",
            "sqlite://data/cardduel.db",
            "sqlite://PATH or postgres://USER:PASSWORD@HOST/NAME",
            Database::parse,
        )?;
        let public_url_is_set = domain.is_some() || source.text("PUBLIC_URL")?.is_some();
        let mut warnings = Vec::new();
        let mut config = Self {
            listen,
            is_on_lan: lan_address.is_some(),
            ignored_host: None,
            https: Https::read(source, domain, listen, &database)?,
            in_container: source.or("IN_CONTAINER", "off", "on or off", switch)?,
            throwaway: source.or("THROWAWAY", "off", "on or off", switch)?,
            database,
            public_url: source.or(
                "PUBLIC_URL",
                &default_url,
                "the address that players open, with no path, such as https://duel.example.com",
                PublicUrl::parse,
            )?,
            public_url_is_set,
            rate_limits: source.or("RATE_LIMITS", "on", "on or off", switch)?,
            cheap_hashes: source.or("TEST_CHEAP_HASHES", "off", "on or off", switch)?
                && cfg!(debug_assertions),
            trusted_proxies: source.or(
                "TRUSTED_PROXIES",
                "",
                "addresses or ranges with commas between them, such as 127.0.0.1,172.16.0.0/12",
                networks,
            )?,
            calendar: source.or(
                "TIME_ZONE",
                "Asia/Seoul",
                "a zone's name, such as Asia/Seoul or UTC",
                Calendar::named,
            )?,
            game_lifetime: source.or(
                "GAME_EXPIRY_DAYS",
                "7",
                "a number from 1 to 365",
                |text| {
                    text.parse().ok().filter(|days| (1..=365).contains(days)).map(|d: i64| d * DAY)
                },
            )?,
            backups_kept: source
                .or("BACKUPS_KEPT", "7", "a number, or 0 for none", |text| text.parse().ok())?,
            log_json: source.or("LOG_FORMAT", "text", "text or json", |text| {
                either(text, &["json"], &["text"])
            })?,
            log_filter: source.or("LOG_LEVEL", "info", "error, warn, info or debug", log_filter)?,
            metrics_listen: source.optional(
                "METRICS_LISTEN",
                "an address and port, such as 127.0.0.1:9100",
                |text| text.parse().ok(),
            )?,
            social: Social::read(source, &mut warnings)?,
            warnings,
        };
        config.database.refuse_mistyped_path()?;
        config.check_https()?;
        let unknown =
            source.unknown_names().map(|name| format!(".env sets {name}, which is no setting"));
        config.warnings.extend(unknown);
        Ok(config)
    }

    /// Looks for settings that are left over from running behind a proxy.
    fn check_https(&mut self) -> Result<()> {
        let Some(https) = &self.https else { return Ok(()) };
        if self.listen.ip().is_loopback() {
            let warning = "HOST is a loopback address, so no other machine can reach DOMAIN";
            self.warnings.push(format!("{warning}. Remove HOST"));
        }
        if !self.trusted_proxies.is_empty() {
            let warning = "TRUSTED_PROXIES is set, but DOMAIN is for a site with no proxy";
            self.warnings.push(format!("{warning}. Behind one, set PUBLIC_URL in place of DOMAIN"));
        }
        https.refuse_other_address(&self.public_url)
    }
}

fn host(text: &str) -> Option<IpAddr> {
    if text.eq_ignore_ascii_case("localhost") {
        return Some(Ipv4Addr::LOCALHOST.into());
    }
    text.trim_matches(['[', ']']).parse().ok()
}

/// Shells such as tcsh export the machine's name as `HOST`, and conda its kind of system.
fn is_machine_name(text: &str) -> bool {
    host(text).is_none()
        && text.chars().any(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_' | '.'))
}

fn switch(text: &str) -> Option<bool> {
    either(text, &["on", "true", "yes", "1"], &["off", "false", "no", "0"])
}

fn either(text: &str, yes: &[&str], no: &[&str]) -> Option<bool> {
    let among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    (among(yes) || among(no)).then(|| among(yes))
}

fn networks(text: &str) -> Option<Vec<IpNet>> {
    text.split([',', ' '])
        .filter(|item| !item.is_empty())
        .map(|item| item.parse().ok().or_else(|| item.parse::<IpAddr>().ok().map(IpNet::from)))
        .collect()
}

/// The level applies to this program; libraries add only their errors, and SQL text at `debug`.
fn log_filter(text: &str) -> Option<Targets> {
    let level: tracing::Level = text.parse().ok()?;
    let sql = if level >= tracing::Level::DEBUG { level } else { tracing::Level::ERROR };
    let filter = Targets::new().with_default(tracing::Level::ERROR);
    Some(filter.with_target("cardduel", level).with_target("sqlx::query", sql))
}
