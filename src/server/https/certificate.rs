//! The certificates that the HTTPS port shows.

use std::sync::Arc;

use anyhow::Result;
use rcgen::{CertificateParams, CustomExtension, KeyPair};
use tokio::sync::watch;
use tokio_rustls::rustls::{
    crypto::aws_lc_rs::{default_provider, sign::any_supported_type},
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    server::{ClientHello, ResolvesServerCert},
    sign::CertifiedKey,
};

use crate::clock::Time;

/// What an authority asks for in its handshake, when it comes to check the domain.
pub const ACME_PROTOCOL: &[u8] = b"acme-tls/1";

#[derive(Debug)]
pub struct Certificate {
    key: Arc<CertifiedKey>,
    issued: Time,
    pub expires: Time,
}

impl Certificate {
    /// Reads a private key and its chain of certificates.
    pub fn from_pem(pem: &[u8]) -> Result<Self> {
        let chain = CertificateDer::pem_slice_iter(pem).collect::<Result<_, _>>()?;
        let private_key = PrivateKeyDer::from_pem_slice(pem)?;
        let key = CertifiedKey::from_der(chain, private_key, &default_provider())?;
        let (_, parsed) = x509_parser::parse_x509_certificate(key.end_entity_cert()?)?;
        let validity = parsed.validity();
        let issued = Time(validity.not_before.timestamp());
        let expires = Time(validity.not_after.timestamp());
        Ok(Self { key: key.into(), issued, expires })
    }

    /// The last third of its life is left for renewals that fail.
    pub fn renewal_time(&self) -> Time {
        self.issued.plus((self.expires.0 - self.issued.0) * 2 / 3)
    }
}

#[derive(Debug, Default)]
pub struct Certificates {
    for_players: watch::Sender<Option<Certificate>>,
    for_authority: watch::Sender<Option<Arc<CertifiedKey>>>,
}

impl Certificates {
    /// New connections get this certificate from now on.
    pub fn install(&self, certificate: Certificate) {
        self.for_players.send_replace(Some(certificate));
    }

    pub fn is_installed(&self) -> bool {
        self.for_players.borrow().is_some()
    }

    pub fn expiry(&self) -> Option<Time> {
        self.for_players.borrow().as_ref().map(|certificate| certificate.expires)
    }

    pub fn renewal_time(&self) -> Option<Time> {
        self.for_players.borrow().as_ref().map(Certificate::renewal_time)
    }

    /// Makes the self-signed certificate that answers an authority's challenge (RFC 8737).
    pub fn answer_challenge(&self, domain: &str, digest: &[u8]) -> Result<()> {
        let mut params = CertificateParams::new([domain.to_owned()])?;
        params.custom_extensions.push(CustomExtension::new_acme_identifier(digest));
        let key_pair = KeyPair::generate()?;
        let chain = vec![params.self_signed(&key_pair)?.into()];
        let key = CertifiedKey::new(chain, any_supported_type(&key_pair.into())?);
        self.for_authority.send_replace(Some(key.into()));
        Ok(())
    }

    pub fn end_challenge(&self) {
        self.for_authority.send_replace(None);
    }
}

impl ResolvesServerCert for Certificates {
    fn resolve(&self, hello: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        if hello.alpn().is_some_and(|protocols| protocols.eq([ACME_PROTOCOL])) {
            return self.for_authority.borrow().clone();
        }
        self.for_players.borrow().as_ref().map(|certificate| Arc::clone(&certificate.key))
    }
}
