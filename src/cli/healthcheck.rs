//! `cardduel healthcheck`, for an image that has no shell and no curl.

use std::{
    io::{Read, Write},
    net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpStream},
    time::Duration,
};

use anyhow::{Context, Result, ensure};

use crate::config::Config;

const TIMEOUT: Duration = Duration::from_secs(8);

pub fn run(config: &Config) -> Result<()> {
    let mut address = config.listen;
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    let ask = || -> std::io::Result<String> {
        let mut stream = TcpStream::connect_timeout(&address, TIMEOUT)?;
        stream.set_read_timeout(Some(TIMEOUT))?;
        stream
            .write_all(b"GET /readyz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;
        std::io::read_to_string(stream.take(4096))
    };
    let answer = ask().with_context(|| format!("nothing answers at {address}"))?;
    ensure!(answer.starts_with("HTTP/1.1 200"), "the site is up, but not ready. See its log");
    Ok(())
}
