//! HTTPS without a proxy, for a site that has `DOMAIN` set.
//!
//! The certificate comes from an ACME authority. The authority checks the domain on port 443
//! itself (TLS-ALPN-01), so a certificate also proves that players can reach the site.
//!
//! `instant_acme` speaks the protocol. The schedule is ours, because it must keep its pauses across
//! restarts, obey `Retry-After`, and tell the operator how to mend each refusal.

mod advice;
mod attempts;
mod authority;
mod certificate;
mod redirect;
mod renewal;
mod store;

use std::sync::Arc;

use anyhow::Result;
use axum::Router;
use tokio::{net::TcpStream, time::timeout};
use tokio_rustls::{
    TlsAcceptor,
    rustls::{ServerConfig, crypto::aws_lc_rs},
};

use self::{
    certificate::{ACME_PROTOCOL, Certificates},
    renewal::Renewal,
};
use super::{
    connection::{self, HEADER_TIME},
    listener::{self, Port},
};
use crate::{
    config::Https,
    web::{App, Peer, Pool},
};

const HTTP2: &[u8] = b"h2";
const HTTP1: &[u8] = b"http/1.1";

pub struct Server {
    port: Port,
    certificates: Arc<Certificates>,
    renewal: Renewal,
}

impl Server {
    /// Reserves the port and reads the stored certificate. It does not call the authority yet.
    pub fn prepare(settings: &Https) -> Result<Self> {
        let port = Port::reserve(settings.listen)?;
        let certificates = Arc::<Certificates>::default();
        let renewal = Renewal::new(settings, Arc::clone(&certificates))?;
        Ok(Self { port, certificates, renewal })
    }

    /// Serves the site, and keeps its certificate fresh. Returns the router for plain HTTP.
    pub fn start(self, app: &App, places: Pool, router: Router) -> Result<Router> {
        let mut config = ServerConfig::builder_with_provider(aws_lc_rs::default_provider().into())
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_cert_resolver(self.certificates.clone());
        config.alpn_protocols = [HTTP2, HTTP1, ACME_PROTOCOL].map(Vec::from).into();
        let acceptor = TlsAcceptor::from(Arc::new(config));

        let serve = move |app, stream, peer| serve_tls(app, stream, peer, acceptor, router);
        app.tasks.spawn(listener::accept(app.clone(), self.port.listen()?, places, serve));
        let renewing = self.renewal.run(app.clock.clone());
        app.tasks.spawn(app.shutdown.clone().run_until_cancelled_owned(renewing));
        Ok(redirect::router(app, self.certificates))
    }
}

async fn serve_tls(app: App, stream: TcpStream, peer: Peer, acceptor: TlsAcceptor, router: Router) {
    let handshake = timeout(HEADER_TIME, acceptor.accept(connection::prepare(stream)));
    let Some(Ok(Ok(stream))) = app.shutdown.run_until_cancelled(handshake).await else { return };
    match stream.get_ref().1.alpn_protocol() {
        // The handshake was all that the authority came for.
        Some(ACME_PROTOCOL) => {}
        Some(HTTP2) => connection::serve_http2(app, stream, peer, router).await,
        _ => connection::serve_http1(app, stream, peer, router).await,
    }
}
