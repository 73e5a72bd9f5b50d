//! Noticing a proxy that is missing from `TRUSTED_PROXIES`, so that the operator can be told.

use std::{net::IpAddr, sync::OnceLock};

use axum::http::{Extensions, HeaderMap};

use super::address::Peer;
use crate::config::Config;

const FORWARDED_HEADERS: [&str; 3] = ["x-forwarded-for", "x-forwarded-proto", "x-forwarded-host"];

/// The first such proxy that this node has seen.
#[derive(Default)]
pub struct UntrustedProxy(OnceLock<IpAddr>);

impl UntrustedProxy {
    /// For any request. Anyone on the internet can send the headers, and must not get the site to
    /// recommend trusting them, so only a sender on a private network counts.
    pub fn note(&self, headers: &HeaderMap, extensions: &Extensions, config: &Config) {
        if self.0.get().is_none()
            && let Some(proxy) = sender(headers, extensions, config).filter(is_private)
        {
            self.remember(proxy);
        }
    }

    /// The proxy to tell an admin of. That of their own request counts wherever it is.
    pub fn find_for_admin(
        &self,
        headers: &HeaderMap,
        extensions: &Extensions,
        config: &Config,
    ) -> Option<IpAddr> {
        let own = sender(headers, extensions, config).inspect(|proxy| self.remember(*proxy));
        own.or(self.0.get().copied())
    }

    fn remember(&self, proxy: IpAddr) {
        if self.0.set(proxy).is_ok() {
            tracing::warn!(
                "{proxy} forwards requests but is not trusted, so all players behind it share one \
                 address's limits. If it is your proxy or tunnel, add {proxy} to TRUSTED_PROXIES"
            );
        }
    }
}

/// The sender of a request, if it acts as a proxy and is not trusted.
fn sender(headers: &HeaderMap, extensions: &Extensions, config: &Config) -> Option<IpAddr> {
    let Peer(peer) = extensions.get()?;
    let forwards = FORWARDED_HEADERS.iter().any(|name| headers.contains_key(*name));
    (forwards && !config.is_trusted_proxy(*peer)).then(|| peer.to_canonical())
}

fn is_private(address: &IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => {
            // Hosting services and Tailscale use 100.64.0.0/10.
            let is_shared = matches!(address.octets(), [100, 64..128, ..]);
            address.is_loopback() || address.is_private() || is_shared
        }
        IpAddr::V6(address) => address.is_loopback() || address.is_unique_local(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sender_on_the_internet_counts_only_in_an_admins_own_request() {
        let config = Config::from_pairs([]).unwrap();
        let (mut headers, mut extensions) = (HeaderMap::new(), Extensions::new());
        headers.insert("x-forwarded-for", "198.51.100.7".parse().unwrap());
        for (peer, is_noted) in [("192.0.2.1", false), ("100.64.0.2", true), ("172.17.0.1", true)] {
            let (proxy, peer) = (UntrustedProxy::default(), peer.parse().unwrap());
            extensions.insert(Peer(peer));
            proxy.note(&headers, &extensions, &config);
            let found = proxy.find_for_admin(&HeaderMap::new(), &extensions, &config);
            assert_eq!(found, is_noted.then_some(peer));
            assert_eq!(proxy.find_for_admin(&headers, &extensions, &config), Some(peer));
        }
    }
}
