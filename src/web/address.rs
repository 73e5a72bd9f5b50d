//! Whose request this is, for rate limits.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::HeaderMap;
use ipnet::IpNet;

use crate::config::Config;

/// The other end of the connection, which the listener adds to each request.
#[derive(Clone, Copy)]
pub struct Peer(pub IpAddr);

/// The player's address. An IPv6 one is cut to its /64, all of which one household holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClientAddress(IpAddr);

impl ClientAddress {
    pub(super) fn new(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> Self {
        Self::of(find_client(peer, headers, proxies))
    }

    /// The address that gets only a share of each pool. A trusted proxy that names no client
    /// stands for everyone, so it has none.
    pub fn for_pools(peer: IpAddr, headers: &HeaderMap, config: &Config) -> Option<Self> {
        let client = find_client(peer, headers, &config.trusted_proxies);
        let is_proxy = client == peer.to_canonical() && config.is_trusted_proxy(peer);
        (config.rate_limits && !is_proxy).then(|| Self::of(client))
    }

    fn of(client: IpAddr) -> Self {
        Self(match client {
            IpAddr::V4(_) => client,
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        })
    }
}

/// Walks `X-Forwarded-For` from its end, for as long as each hop is a trusted proxy.
fn find_client(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").iter().rev();
    let mut hops = lines.flat_map(|line| line.to_str().unwrap_or_default().rsplit(','));
    let mut client = peer.to_canonical();
    while proxies.iter().any(|proxy| proxy.contains(&client))
        && let Some(hop) = hops.next().and_then(parse_hop)
    {
        client = hop.to_canonical();
    }
    client
}

/// Some proxies add the client's port, and put an IPv6 address in brackets.
fn parse_hop(hop: &str) -> Option<IpAddr> {
    let hop = hop.trim();
    let with_port = hop.parse::<SocketAddr>().map(|address| address.ip());
    with_port.or_else(|_| hop.trim_matches(['[', ']']).parse()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forwarded_addresses_count_only_from_trusted_proxies() {
        let cases = [
            ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
            ("10.0.0.1", "198.51.100.7", "198.51.100.7"),
            ("::ffff:10.0.0.1", "203.0.113.9, 198.51.100.7, 10.0.0.2", "198.51.100.7"),
            ("10.0.0.1", "198.51.100.7:51234", "198.51.100.7"),
            ("10.0.0.1", "198.51.100.7:51234, 10.0.0.2:443", "198.51.100.7"),
            ("10.0.0.1", "[2001:db8::7]:51234", "2001:db8::"),
            ("10.0.0.1", "[2001:db8::7]", "2001:db8::"),
            ("10.0.0.1", "nonsense", "10.0.0.1"),
            ("2001:db8::1:2:3:4", "", "2001:db8::"),
        ];
        for (peer, forwarded, client) in cases {
            let mut headers = HeaderMap::new();
            headers.insert("x-forwarded-for", forwarded.parse().unwrap());
            let proxies = ["10.0.0.0/8".parse().unwrap()];
            let found = ClientAddress::new(peer.parse().unwrap(), &headers, &proxies);
            assert_eq!(found.0.to_string(), client);
        }
    }
}
