//! The site's address as one player knows it, for the links and QR codes that they pass on.
//!
//! The request chooses it, so it is only ever shown to the request's sender. Provider callbacks
//! and all that is stored use `PUBLIC_URL` instead. A sender can mislead only itself, so the
//! forwarded headers count here even from a proxy that is not trusted.

use std::net::IpAddr;

use axum::http::{HeaderMap, HeaderValue, header::HOST, uri::Authority};
use url::{Host, Url};

use crate::config::Config;

/// A domain name with a port. The limit also keeps every link small enough for a QR code.
const LONGEST_HOST: usize = 259;

/// What the request says of its address. It is parsed only when a page shows a link.
pub struct SiteAddress {
    host: Option<HeaderValue>,
    https: bool,
}

impl SiteAddress {
    pub fn of(headers: &HeaderMap, config: &Config) -> Self {
        if config.public_url_is_set {
            return Self { host: None, https: false };
        }
        Self {
            host: Self::forwarded_host(headers).or_else(|| headers.get(HOST).cloned()),
            https: headers.get("x-forwarded-proto").and_then(first_in_list) == Some("https"),
        }
    }

    /// The `Host` that the player's browser sent, if a proxy has passed it on.
    pub fn forwarded_host(headers: &HeaderMap) -> Option<HeaderValue> {
        first_in_list(headers.get("x-forwarded-host")?)?.parse().ok()
    }

    /// `PUBLIC_URL` if that is set, and otherwise the origin that this player came by. A laptop that
    /// serves a Wi-Fi gets its address there in place of `localhost`.
    pub fn origin(&self, config: &Config) -> String {
        (self.seen_from_elsewhere(config))
            .or_else(|| {
                config.lan_origins().into_iter().next().filter(|_| !config.public_url_is_set)
            })
            .unwrap_or_else(|| self.requested_or_public(config))
    }

    /// The origin that this player came by, unless it works only on the site's own machine.
    pub fn seen_from_elsewhere(&self, config: &Config) -> Option<String> {
        Some(self.requested_or_public(config)).filter(|origin| !is_loopback(origin))
    }

    fn requested_or_public(&self, config: &Config) -> String {
        self.requested_origin().unwrap_or_else(|| config.public_url.origin().to_owned())
    }

    fn requested_origin(&self) -> Option<String> {
        let host = self.host.as_ref()?.to_str().ok()?;
        let host: Authority = host.parse().ok().filter(|_| host.len() <= LONGEST_HOST)?;
        let url = Url::parse(&format!("{}://{host}", if self.https { "https" } else { "http" }));
        Some(url.ok()?.origin().ascii_serialization())
    }
}

/// Each proxy in a chain adds to the list, so the first entry is the player's.
fn first_in_list(header: &HeaderValue) -> Option<&str> {
    header.to_str().ok()?.split(',').next().map(str::trim)
}

/// Whether this address leads every device to itself, so that it is useless to anyone else.
pub(super) fn is_loopback(address: &str) -> bool {
    let is_local = |ip: IpAddr| ip.is_loopback() || ip.is_unspecified();
    match Url::parse(address).ok().as_ref().and_then(Url::host) {
        Some(Host::Domain(name)) => {
            name.trim_end_matches('.').rsplit('.').next() == Some("localhost")
        }
        Some(Host::Ipv4(ip)) => is_local(ip.into()),
        Some(Host::Ipv6(ip)) => is_local(ip.to_canonical()),
        None => false,
    }
}
