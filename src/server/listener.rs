//! Reserving ports and accepting connections, within the system's limit on open files.

use std::{io, net::SocketAddr, time::Duration};

use anyhow::{Result, anyhow, ensure};
use axum::http::HeaderMap;
use tokio::{
    net::{TcpListener, TcpSocket, TcpStream},
    time::sleep,
};

use crate::web::{App, ClientAddress, Peer, Pool};

const CONNECTIONS: u64 = 20_000;
const FEW_CONNECTIONS: u64 = 1_000;
/// For the database, the log and calls to the login providers.
const RESERVED_FILES: u64 = 64;

/// A port that was free, and takes no connections yet.
pub struct Port(TcpSocket, SocketAddr);

impl Port {
    pub fn reserve(address: SocketAddr) -> Result<Self> {
        let bind = || {
            let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
            socket.set_reuseaddr(cfg!(unix))?;
            socket.bind(address).map(|()| Self(socket, address))
        };
        bind().map_err(|error| cannot_listen(address, error))
    }

    pub fn listen(self) -> Result<TcpListener> {
        let Self(socket, address) = self;
        // After a restart, every open page comes back at once.
        socket.listen(4096).map_err(|error| cannot_listen(address, error))
    }
}

fn cannot_listen(address: SocketAddr, error: io::Error) -> anyhow::Error {
    let advice = match error.kind() {
        io::ErrorKind::PermissionDenied => {
            "A port below 1024 needs a permission. Use the systemd unit, or run \
             `sudo setcap cap_net_bind_service=+ep` on this program's file"
        }
        io::ErrorKind::AddrNotAvailable => "Is HOST an address of this machine?",
        _ => "Is the port in use?",
    };
    anyhow!(error).context(format!("cannot listen on {address}. {advice}"))
}

/// Gives each connection a task of its own, in which `serve` answers it. A connection holds one
/// of the `places` while it is open.
pub async fn accept<Serving: Future<Output = ()> + Send>(
    app: App,
    listener: TcpListener,
    places: Pool,
    serve: impl FnOnce(App, TcpStream, Peer) -> Serving + Clone + Send + 'static,
) {
    while let Some(accepted) = app.shutdown.run_until_cancelled(listener.accept()).await {
        match accepted {
            Ok((stream, peer)) => {
                let holder = ClientAddress::for_pools(peer.ip(), &HeaderMap::new(), &app.config);
                // With no place for it, closing the connection is the quickest refusal.
                let Some(place) = places.take_for(holder) else { continue };
                let (tasks, app, serve) = (&app.tasks, app.clone(), serve.clone());
                tasks.spawn(async move {
                    serve(app, stream, Peer(peer.ip())).await;
                    drop(place);
                });
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

/// How many connections fit in the limit on open files, beside those that the database needs.
pub fn connection_limit() -> Result<usize> {
    let files = raise_open_file_limit();
    let connections = files.saturating_sub(RESERVED_FILES).min(CONNECTIONS);
    let advice = "Raise the limit with `ulimit -n`, or with LimitNOFILE under systemd";
    ensure!(
        files >= 2 * RESERVED_FILES,
        "the system allows only {files} open files, and the site needs {}. {advice}",
        2 * RESERVED_FILES
    );
    if connections < FEW_CONNECTIONS {
        tracing::warn!(
            "{files} open files leave room for only {connections} connections. {advice}"
        );
    }
    Ok(connections as usize)
}

/// Raises the limit as far as the system allows, and returns it.
#[cfg(unix)]
fn raise_open_file_limit() -> u64 {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    /// macOS starts at 256 and reports no maximum, but some versions refuse more than this.
    const MACOS_OPEN_FILES: Option<u64> = Some(10_240);

    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let raise_to = |current| setrlimit(Resource::Nofile, Rlimit { current, maximum });
    if raise_to(maximum).is_err() && current.is_some() && current < MACOS_OPEN_FILES {
        raise_to(MACOS_OPEN_FILES).ok();
    }
    getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX)
}

#[cfg(not(unix))]
fn raise_open_file_limit() -> u64 {
    u64::MAX
}
