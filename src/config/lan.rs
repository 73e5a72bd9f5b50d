//! This machine's addresses on its networks.

use std::net::{IpAddr, Ipv4Addr};

/// How the names of interfaces start, in lower case, on Linux, macOS and Windows.
const WIRELESS: [&str; 3] = ["wl", "wi-fi", "en0"];
const VIRTUAL: [&str; 15] = [
    "br-",
    "bridge",
    "cni",
    "docker",
    "lxc",
    "lxd",
    "podman",
    "tailscale",
    "tun",
    "utun",
    "veth",
    "virbr",
    "virtualbox",
    "vm",
    "wg",
];

/// The likeliest for a phone comes first. They change when a laptop joins another network.
pub fn addresses() -> Vec<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let working = interfaces.iter().filter(|interface| interface.is_oper_up());
    rank(working.map(|interface| (interface.name.as_str(), interface.ip())))
}

fn rank<'a>(interfaces: impl Iterator<Item = (&'a str, IpAddr)>) -> Vec<Ipv4Addr> {
    let mut usable: Vec<_> = interfaces
        .filter_map(|(name, address)| match address {
            IpAddr::V4(address) if !address.is_loopback() => Some((name, address)),
            _ => None,
        })
        .collect();
    usable.sort_by_key(|(name, address)| {
        let is = |kind: &[&str]| kind.iter().any(|start| name.to_lowercase().starts_with(start));
        (is(&VIRTUAL), !is(&WIRELESS), !address.is_private())
    });
    usable.into_iter().map(|(_, address)| address).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wifi_comes_before_cables_and_both_before_virtual_networks() {
        let cases: [(&[(&str, &str)], _); 5] = [
            (&[("docker0", "172.17.0.1"), ("eth0", "10.0.0.5"), ("wlp2s0", "10.1.0.7")], Some(2)),
            (&[("vEthernet (WSL)", "172.20.0.1"), ("Wi-Fi", "192.168.0.7")], Some(1)),
            (&[("utun3", "10.8.0.2"), ("en5", "203.0.113.9")], Some(1)),
            (&[("eth0", "203.0.113.9"), ("eth1", "192.168.0.7")], Some(1)),
            (&[("lo", "127.0.0.1"), ("wlan0", "fd00::7")], None),
        ];
        for (interfaces, best) in cases {
            let parsed = interfaces.iter().map(|(name, address)| (*name, address.parse().unwrap()));
            let found = rank(parsed).first().map(Ipv4Addr::to_string);
            assert_eq!(found.as_deref(), best.map(|index: usize| interfaces[index].1));
        }
    }
}
