//! Many connections from one address. On Linux, all of 127.0.0.0/8 is this machine.

use futures_util::future::join_all;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpSocket, TcpStream},
};

use crate::support::Site;

const CROWDED_ADDRESS: &str = "127.0.0.2";

/// The site keeps 64 open files for itself.
async fn site_with_room_for(connections: usize, settings: &[(&str, &str)]) -> Site {
    let mut site = Site::prepare_migrated(settings).await;
    let mut limited = site.program("sh");
    limited.args(["-c", &format!(r#"ulimit -n {} && exec "$0""#, connections + 64)]);
    limited.arg(site.binary().get_program());
    site.run_as(limited).await;
    site
}

/// Opens this many connections from the one address, and keeps those that the site answers on.
async fn connect(site: &Site, count: usize) -> Vec<TcpStream> {
    let address = site.url.trim_start_matches("http://").parse().unwrap();
    let open_one = async |_| {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind(format!("{CROWDED_ADDRESS}:0").parse().unwrap()).unwrap();
        let mut stream = socket.connect(address).await.ok()?;
        stream.write_all(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n").await.ok()?;
        stream.read_u8().await.ok().map(|_| stream)
    };
    join_all((0..count).map(open_one)).await.into_iter().flatten().collect()
}

#[tokio::test]
async fn an_address_that_opens_every_connection_shuts_nobody_else_out() {
    let site = site_with_room_for(64, &[]).await;
    let held = connect(&site, 100).await;
    assert!((47..=48).contains(&held.len()), "{}", held.len());
    let [mina, jun] = site.players(["mina", "jun"]).await;
    assert_eq!(mina.status(&mina.duel(&jun).await).await["status"], "FINISHED");
}

#[tokio::test]
async fn a_trusted_proxy_or_a_benchmark_may_open_every_connection() {
    for setting in [("TRUSTED_PROXIES", CROWDED_ADDRESS), ("RATE_LIMITS", "off")] {
        let site = site_with_room_for(64, &[setting]).await;
        let held = connect(&site, 100).await;
        assert!((63..=64).contains(&held.len()), "{setting:?}: {}", held.len());
    }
}

#[tokio::test]
async fn a_hall_of_a_thousand_phones_behind_one_address_fits_with_two_connections_each() {
    let Rlimit { maximum, .. } = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum }).unwrap();
    let site = site_with_room_for(4096 - 64, &[]).await;
    assert_eq!(connect(&site, 2000).await.len(), 2000);
}
