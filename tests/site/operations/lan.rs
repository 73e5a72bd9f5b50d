//! `cardduel --lan`. Each site runs in a network namespace, whose only Wi-Fi is a pair of virtual
//! cables, so that no test is open to a real network.
#![cfg(target_os = "linux")]

use std::{fs, process::Output};

use qrcode::{QrCode, render::unicode::Dense1x2};

use crate::support::Site;

pub const WIFI: &str = "ip link add docker0 type veth peer name wlan0
    ip address add 172.17.0.1/16 dev docker0 && ip link set docker0 up
    ip address add 192.168.7.20/24 dev wlan0 && ip link set wlan0 up
    until [ $(ip link | grep -c 'state UP') = 2 ]; do sleep 0.1; done";

/// Runs a script in which `$0` is the binary.
pub fn in_own_network(site: &Site, script: &str) -> Output {
    let script = format!("PATH=$PATH:/usr/sbin\nip link set lo up\n{script}");
    let binary = site.binary();
    let shell = ["sh", "-ec", &script, binary.get_program().to_str().unwrap()];
    site.program("unshare").args(["--map-root-user", "--net"]).args(shell).output().unwrap()
}

#[test]
#[ignore = "needs Linux namespaces"]
fn it_serves_every_address_and_prints_the_wifis_with_its_code() {
    let site = Site::on(None, &[("PORT", "8000"), ("HOST", "laptop")]);
    fs::write(site.path(".env"), "HOST=127.0.0.1").unwrap();
    let script = r#"
        "$0" --lan >printed 2>log &
        trap 'kill $!' EXIT
        for address in 192.168.7.20 172.17.0.1 127.0.0.1; do
            curl -sf --noproxy '*' --retry 60 --retry-connrefused --retry-delay 1 $address:8000/readyz
        done"#;
    let output = in_own_network(&site, &format!("{WIFI}{script}"));
    assert_eq!(output.stdout, b"ready\n".repeat(3), "{}", String::from_utf8_lossy(&output.stderr));

    let printed = fs::read_to_string(site.path("printed")).unwrap();
    let code = QrCode::new("http://192.168.7.20:8000").unwrap().render::<Dense1x2>().build();
    for part in [&code, "or open http://192.168.7.20:8000\n", "network: http://172.17.0.1:8000\n"] {
        assert!(printed.contains(part), "{printed}");
    }
    assert!(printed.contains("http://192.168.7.20:8000/setup/"), "{printed}");
}

#[test]
#[ignore = "needs Linux namespaces"]
fn it_refuses_to_print_an_address_that_would_not_work() {
    let cases = [
        ("", ("PORT", "8000"), "on no network"),
        (WIFI, ("PUBLIC_URL", "https://duel.test"), "but PUBLIC_URL puts the site at"),
        (WIFI, ("DOMAIN", "duel.test"), "but DOMAIN puts the site at"),
        (WIFI, ("IN_CONTAINER", "on"), "from inside a container"),
    ];
    for (network, setting, reason) in cases {
        let site = Site::on(None, &[setting, ("ACME_DIRECTORY", "https://127.0.0.1/dir")]);
        let output = in_own_network(&site, &format!("{network}\n\"$0\" --lan"));
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert!(complaint.contains(reason) && output.stdout.is_empty(), "{complaint}");
    }
}
