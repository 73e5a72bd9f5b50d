//! `cardduel --lan`: finding this machine's address on the Wi-Fi, and showing it.

use std::{
    io::{self, IsTerminal, Write},
    net::{IpAddr, Ipv4Addr},
};

use anyhow::{Context, Result, ensure};
use qrcode::{QrCode, render::unicode::Dense1x2};

use crate::config::Config;

/// How the names of interfaces start, in lower case, on Linux, macOS and Windows.
const WIRELESS: [&str; 3] = ["wl", "wi-fi", "en0"];
const VIRTUAL: [&str; 14] = [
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
    "vm",
    "wg",
];
/// Scanners expect dark on light, whatever the terminal's own colours are.
const BLACK_ON_WHITE: &str = "\x1b[30;107m";
const OWN_COLOURS: &str = "\x1b[0m";

/// This machine's addresses on its networks, with the likeliest for a phone first.
pub struct Addresses {
    best: Ipv4Addr,
    others: Vec<Ipv4Addr>,
}

impl Addresses {
    pub fn find() -> Result<Self> {
        let interfaces = if_addrs::get_if_addrs().context("cannot list this machine's networks")?;
        let working = interfaces.iter().filter(|interface| interface.is_oper_up());
        Self::rank(working.map(|interface| (interface.name.as_str(), interface.ip())))
            .context("this machine is on no network. Join the Wi-Fi or a hotspot, and start again")
    }

    fn rank<'a>(interfaces: impl Iterator<Item = (&'a str, IpAddr)>) -> Option<Self> {
        let mut usable: Vec<_> = interfaces
            .filter_map(|(name, address)| match address {
                IpAddr::V4(address) if !address.is_loopback() => Some((name, address)),
                _ => None,
            })
            .collect();
        usable.sort_by_key(|(name, address)| {
            let is =
                |kind: &[&str]| kind.iter().any(|start| name.to_lowercase().starts_with(start));
            (is(&VIRTUAL), !is(&WIRELESS), !address.is_private())
        });
        let mut addresses = usable.into_iter().map(|(_, address)| address);
        Some(Self { best: addresses.next()?, others: addresses.collect() })
    }

    pub fn load_config(&self) -> Result<Config> {
        let mut config = Config::load_for_lan(self.best)?;
        ensure!(
            !config.in_container,
            "--lan cannot see the Wi-Fi from inside a container. Leave it out, and open the \
             host's address, since the image already listens on every address"
        );
        let (public, lan) = (config.public_url.origin(), origin(self.best, &config));
        if public != lan {
            let warning = format!("links that players share will lead to PUBLIC_URL, {public}");
            config.warnings.push(format!("{warning}. Remove it, if they should lead to {lan}"));
        }
        Ok(config)
    }

    /// The text that tells the organiser where to send the players.
    pub fn announcement(&self, config: &Config) -> Result<String> {
        let address = origin(self.best, config);
        let (start, end) =
            if io::stdout().is_terminal() { (BLACK_ON_WHITE, OWN_COLOURS) } else { ("", "") };
        let mut text = String::from("\n");
        let code = QrCode::new(&address).map_err(anyhow::Error::msg)?;
        for line in code.render::<Dense1x2>().build().lines() {
            text += &format!("{start}{line}{end}\n");
        }
        text += &format!("\nOn the same Wi-Fi, scan the code or open {address}\n");
        text += "같은 Wi-Fi에서 QR 코드를 찍거나 위 주소를 여세요.\n";
        for other in &self.others {
            text += &format!("On this machine's other network: {}\n", origin(*other, config));
        }
        Ok(text)
    }
}

/// The site keeps serving if nobody reads its output.
pub fn print(announcement: &str) {
    writeln!(io::stdout(), "{announcement}").ok();
}

fn origin(address: Ipv4Addr, config: &Config) -> String {
    match config.listen.port() {
        80 => format!("http://{address}"),
        port => format!("http://{address}:{port}"),
    }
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
            let found = Addresses::rank(parsed).map(|addresses| addresses.best.to_string());
            assert_eq!(found.as_deref(), best.map(|index: usize| interfaces[index].1));
        }
    }
}
