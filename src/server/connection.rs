//! Serving one connection. `axum::serve` would let a client take for ever over its headers.

use std::{
    convert::Infallible,
    pin::{Pin, pin},
    sync::Arc,
    time::Duration,
};

use axum::{
    Router,
    http::{Request, Uri, header::HOST},
    response::Response,
};
use hyper::{
    body::Incoming,
    server::conn::{http1, http2},
    service::service_fn,
};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
    sync::Notify,
    time::timeout,
};
use tokio_io_timeout::TimeoutWriter;
use tower::ServiceExt;
use tower_http::normalize_path::NormalizePath;

use crate::web::{App, Peer};

/// Also how long a kept-alive connection may sit idle.
pub const HEADER_TIME: Duration = Duration::from_secs(10);
/// Longer than a proxy keeps an idle connection, which is 90 seconds for cloudflared. If the site
/// closed it first, a request that the proxy was sending at that moment would fail.
const PROXY_HEADER_TIME: Duration = Duration::from_secs(180);
const HEADER_BYTES: u16 = 32 * 1024;
const STALLED_WRITE: Duration = Duration::from_secs(30);
/// How long an HTTP/2 connection may go without a new request. It is longer than a poll.
const HTTP2_IDLE_TIME: Duration = Duration::from_secs(40);
const HTTP2_STREAMS: u32 = 100;

pub type Socket = Pin<Box<TimeoutWriter<TcpStream>>>;

/// Makes the connection send without delay, and give up on a client that stops reading.
pub fn prepare(stream: TcpStream) -> Socket {
    stream.set_nodelay(true).ok();
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(STALLED_WRITE));
    Box::pin(stream)
}

pub async fn serve_http1(
    app: App,
    stream: impl AsyncRead + AsyncWrite + Unpin,
    peer: Peer,
    router: Router,
) {
    let is_proxy = app.config.is_trusted_proxy(peer.0);
    let service = service_fn(move |request| answer(&router, peer, request));
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(if is_proxy { PROXY_HEADER_TIME } else { HEADER_TIME })
            .max_header_size(HEADER_BYTES.into())
            .max_buf_size(HEADER_BYTES.into())
            .serve_connection(TokioIo::new(stream), service)
    );
    // An error here is a client that left or spoke nonsense, which needs no log line.
    if app.shutdown.child_token().run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        connection.await.ok();
    }
}

pub async fn serve_http2(
    app: App,
    stream: impl AsyncRead + AsyncWrite + Unpin,
    peer: Peer,
    router: Router,
) {
    let requested = Arc::new(Notify::new());
    let service = service_fn(|mut request: Request<Incoming>| {
        requested.notify_one();
        move_authority_to_host(&mut request);
        answer(&router, peer, request)
    });
    let mut connection = pin!(
        http2::Builder::new(TokioExecutor::new())
            .max_header_list_size(HEADER_BYTES.into())
            .max_concurrent_streams(HTTP2_STREAMS)
            .serve_connection(TokioIo::new(stream), service)
    );
    // hyper has no timeout for a silent HTTP/2 client.
    let idle = async { while timeout(HTTP2_IDLE_TIME, requested.notified()).await.is_ok() {} };
    tokio::select! {
        _ = connection.as_mut() => return,
        () = idle => {}
        () = app.shutdown.cancelled() => {}
    }
    connection.as_mut().graceful_shutdown();
    timeout(STALLED_WRITE, connection).await.ok();
}

fn answer(
    router: &Router,
    peer: Peer,
    mut request: Request<Incoming>,
) -> impl Future<Output = Result<Response, Infallible>> + use<> {
    request.extensions_mut().insert(peer);
    NormalizePath::trim_trailing_slash(router.clone()).oneshot(request)
}

/// HTTP/2 names the host in the request's address. This gives such a request the shape of
/// HTTP/1.1, so that no other code has to know of both.
fn move_authority_to_host(request: &mut Request<Incoming>) {
    let address = std::mem::take(request.uri_mut()).into_parts();
    *request.uri_mut() = address.path_and_query.map(Uri::from).unwrap_or_default();
    if let Some(Ok(host)) = address.authority.map(|host| host.as_str().parse()) {
        request.headers_mut().insert(HOST, host);
    }
}
