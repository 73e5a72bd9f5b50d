//! Accepting connections. `axum::serve` would let a client take for ever over its headers.

use std::{net::SocketAddr, pin::pin, sync::Arc, time::Duration};

use anyhow::{Context, Result, ensure};
use axum::http::{HeaderValue, Request};
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    net::{TcpListener, TcpSocket, TcpStream},
    sync::Semaphore,
    time::sleep,
};
use tokio_io_timeout::TimeoutWriter;
use tower::ServiceExt;
use tower_http::normalize_path::NormalizePath;

use super::router::Routers;
use crate::web::{App, Peer};

/// Also how long a kept-alive connection may sit idle.
const HEADER_TIME: Duration = Duration::from_secs(10);
/// Longer than a proxy keeps an idle connection, which is 90 seconds for cloudflared. If the site
/// closed it first, a request that the proxy was sending at that moment would fail.
const PROXY_HEADER_TIME: Duration = Duration::from_secs(180);
const HEADER_BYTES: usize = 32 * 1024;
const STALLED_WRITE: Duration = Duration::from_secs(30);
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
        bind().with_context(|| cannot_listen(address))
    }

    pub fn listen(self) -> Result<TcpListener> {
        let Self(socket, address) = self;
        // After a restart, every open page comes back at once.
        socket.listen(4096).with_context(|| cannot_listen(address))
    }
}

fn cannot_listen(address: SocketAddr) -> String {
    format!("cannot listen on {address}. Is the port in use?")
}

pub async fn accept(app: App, listener: TcpListener, routers: Routers, connections: usize) {
    let room = Arc::new(Semaphore::new(connections));
    while let Some(accepted) = app.shutdown.run_until_cancelled(listener.accept()).await {
        match accepted {
            Ok((stream, peer)) => {
                // With no room, closing the connection is the quickest refusal.
                let Ok(place) = Arc::clone(&room).try_acquire_owned() else { continue };
                let (tasks, app, routers) = (&app.tasks, app.clone(), routers.clone());
                tasks.spawn(async move {
                    serve_connection(app, stream, Peer(peer.ip()), routers).await;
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

async fn serve_connection(app: App, stream: TcpStream, peer: Peer, routers: Routers) {
    let proxies = &app.config.trusted_proxies;
    let is_proxy = proxies.iter().any(|proxy| proxy.contains(&peer.0.to_canonical()));
    stream.set_nodelay(true).ok();
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(STALLED_WRITE));
    let service = service_fn(move |mut request: Request<Incoming>| {
        if request.uri().query().is_some_and(|query| query.contains("wait=")) {
            release_read_buffer(&mut request);
        }
        request.extensions_mut().insert(peer);
        NormalizePath::trim_trailing_slash(routers.for_method(request.method())).oneshot(request)
    });
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(if is_proxy { PROXY_HEADER_TIME } else { HEADER_TIME })
            .max_header_size(HEADER_BYTES)
            .max_buf_size(HEADER_BYTES)
            .serve_connection(TokioIo::new(Box::pin(stream)), service)
    );
    // An error here is a client that left or spoke nonsense, which needs no log line.
    if app.shutdown.child_token().run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        connection.await.ok();
    }
}

/// Copies a long poll's address and headers out of its connection's read buffer. Otherwise it would
/// hold on to that buffer while the connection allocates a second. `docs/performance.md` says how
/// much memory this saves.
fn release_read_buffer(request: &mut Request<Incoming>) {
    if let Ok(uri) = request.uri().to_string().parse() {
        *request.uri_mut() = uri;
    }
    for value in request.headers_mut().values_mut() {
        if let Ok(copy) = HeaderValue::from_bytes(value.as_bytes()) {
            *value = copy;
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

    let Rlimit { maximum, .. } = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum }).ok();
    getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX)
}

#[cfg(not(unix))]
fn raise_open_file_limit() -> u64 {
    u64::MAX
}
