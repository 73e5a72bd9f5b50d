//! Accepting connections. `axum::serve` would let a client take for ever over its headers.

use std::{net::SocketAddr, pin::pin, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use axum::{Router, http::Request};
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

use crate::web::{App, Peer};

/// Also how long a kept-alive connection may sit idle.
const HEADER_TIME: Duration = Duration::from_secs(10);
const HEADER_BYTES: usize = 32 * 1024;
const STALLED_WRITE: Duration = Duration::from_secs(30);
const CONNECTIONS: u64 = 20_000;

pub async fn bind(address: SocketAddr) -> Result<TcpListener> {
    let listen = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        // After a restart, every open page comes back at once.
        socket.listen(4096)
    };
    listen().with_context(|| format!("cannot listen on {address}. Is the port in use?"))
}

pub async fn accept(app: App, listener: TcpListener, router: Router) {
    let room = Arc::new(Semaphore::new(connection_limit()));
    while let Some(accepted) = app.shutdown.run_until_cancelled(listener.accept()).await {
        match accepted {
            Ok((stream, peer)) => {
                // With no room, closing the connection is the quickest refusal.
                let Ok(place) = Arc::clone(&room).try_acquire_owned() else { continue };
                let (tasks, app, router) = (&app.tasks, app.clone(), router.clone());
                tasks.spawn(async move {
                    serve_connection(app, stream, Peer(peer.ip()), router).await;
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

async fn serve_connection(app: App, stream: TcpStream, peer: Peer, router: Router) {
    stream.set_nodelay(true).ok();
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(STALLED_WRITE));
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer);
        NormalizePath::trim_trailing_slash(router.clone()).oneshot(request)
    });
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEADER_TIME)
            .max_buf_size(HEADER_BYTES)
            .serve_connection(TokioIo::new(Box::pin(stream)), service)
    );
    // An error here is a client that left or spoke nonsense, which needs no log line.
    if app.shutdown.child_token().run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        connection.await.ok();
    }
}

/// Raises the limit on open files as far as allowed, and leaves some for the database.
#[cfg(unix)]
fn connection_limit() -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let Rlimit { maximum, .. } = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum }).ok();
    let files = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    files.saturating_sub(64).min(CONNECTIONS) as usize
}

#[cfg(not(unix))]
fn connection_limit() -> usize {
    CONNECTIONS as usize
}
