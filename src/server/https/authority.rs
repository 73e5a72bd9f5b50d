//! Ordering a certificate from an ACME authority.

use std::{fs, path::Path, sync::Arc, time::Duration};

use anyhow::{Context, Result, anyhow, ensure};
use axum::{
    body::{Body, Bytes, to_bytes},
    http::{HeaderValue, Request, Response, header::RETRY_AFTER},
};
use futures_util::future::BoxFuture;
use instant_acme::{
    Account, AuthorizationStatus, BodyWrapper, BytesResponse, ChallengeType, HttpClient,
    Identifier, NewOrder, Order, OrderStatus, RetryPolicy,
};
use jiff::fmt::rfc2822;
use tokio::sync::watch;

use super::{certificate::Certificates, store::Store};
use crate::{
    clock::{DAY, Time},
    config::Https,
};

const REQUEST_TIME: Duration = Duration::from_secs(30);
const POLLING: RetryPolicy = RetryPolicy::new().backoff(1.5).timeout(Duration::from_secs(120));
/// No rate limit of Let's Encrypt lasts longer.
const LONGEST_WAIT: i64 = 7 * DAY;

/// Marks an error that came before the order itself.
#[derive(Debug, thiserror::Error)]
#[error("cannot open an account")]
pub struct NoAccount;

pub struct Authority {
    directory: String,
    client: Client,
}

impl Authority {
    pub fn new(settings: &Https) -> Result<Self> {
        let mut builder = reqwest::Client::builder().timeout(REQUEST_TIME);
        if let Some(path) = &settings.authority_root {
            let roots = read_roots(path).context("cannot use the file in ACME_ROOT_CERTIFICATE")?;
            builder = builder.tls_certs_only(roots);
        }
        let http = builder.build().context(
            "DOMAIN needs the system's root certificates. Install the package ca-certificates",
        )?;
        let client = Client { http, retry_after: Arc::default() };
        Ok(Self { directory: settings.directory.to_string(), client })
    }

    /// Returns a new private key and its certificates, as PEM.
    pub async fn order(
        &self,
        domain: &str,
        store: &Store,
        certificates: &Certificates,
    ) -> Result<String> {
        let (key, der) = store.account_key()?;
        // For a key that it knows, the authority returns the account that it has.
        let (account, _) = Account::builder_with_http(Box::new(self.client.clone()))
            .create_from_key((key, der.into()), self.directory.clone())
            .await
            .context(NoAccount)?;
        let mut order =
            account.new_order(&NewOrder::new(&[Identifier::Dns(domain.into())])).await?;

        let mut authorizations = order.authorizations();
        while let Some(mut authorization) = authorizations.next().await.transpose()? {
            if authorization.status == AuthorizationStatus::Pending {
                let mut challenge = authorization
                    .challenge(ChallengeType::TlsAlpn01)
                    .context("the authority does not offer the TLS-ALPN-01 challenge")?;
                let digest = challenge.key_authorization().digest().as_ref().to_vec();
                certificates.answer_challenge(domain, &digest)?;
                challenge.set_ready().await?;
            }
        }
        if order.poll_ready(&POLLING).await? != OrderStatus::Ready {
            return Err(why_invalid(&mut order).await?);
        }
        let private_key = order.finalize().await?;
        Ok(private_key + &order.poll_certificate(&POLLING).await?)
    }

    /// When to come back, if the authority's last answer said so.
    pub fn retry_after(&self, now: Time) -> Option<Time> {
        parse_retry_after(self.client.retry_after.send_replace(None)?.to_str().ok()?, now)
    }
}

fn read_roots(path: &Path) -> Result<Vec<reqwest::Certificate>> {
    let roots = reqwest::Certificate::from_pem_bundle(&fs::read(path)?)?;
    ensure!(!roots.is_empty(), "it holds no certificate in PEM form");
    Ok(roots)
}

/// Some authorities give the reason only with the challenge that failed.
async fn why_invalid(order: &mut Order) -> Result<anyhow::Error> {
    let mut authorizations = order.authorizations();
    while let Some(mut authorization) = authorizations.next().await.transpose()? {
        let challenges = &authorization.refresh().await?.challenges;
        if let Some(problem) = challenges.iter().find_map(|challenge| challenge.error.clone()) {
            return Ok(instant_acme::Error::Api(problem).into());
        }
    }
    Ok(anyhow!("the authority refused the order, and gave no reason"))
}

/// The header holds either seconds or a date.
fn parse_retry_after(header: &str, now: Time) -> Option<Time> {
    let time = match header.parse() {
        Ok(seconds) => now.plus(seconds),
        Err(_) => Time(rfc2822::parse(header).ok()?.timestamp().as_second()),
    };
    Some(time.min(now.plus(LONGEST_WAIT)))
}

/// Notes each answer's `Retry-After`, which `instant_acme` leaves out of its errors.
#[derive(Clone)]
struct Client {
    http: reqwest::Client,
    retry_after: Arc<watch::Sender<Option<HeaderValue>>>,
}

impl HttpClient for Client {
    fn request(
        &self,
        request: Request<BodyWrapper<Bytes>>,
    ) -> BoxFuture<'static, Result<BytesResponse, instant_acme::Error>> {
        let Self { http, retry_after } = self.clone();
        let send = async move {
            let (parts, body) = request.into_parts();
            let body = to_bytes(Body::new(body), usize::MAX).await?;
            let response = http.execute(Request::from_parts(parts, body).try_into()?).await?;
            retry_after.send_replace(response.headers().get(RETRY_AFTER).cloned());
            Ok(Response::<reqwest::Body>::from(response).into())
        };
        Box::pin(async { send.await.map_err(instant_acme::Error::Other) })
    }
}

#[cfg(test)]
mod tests {
    use tokio::{
        io::{AsyncReadExt, AsyncWriteExt},
        net::TcpListener,
    };

    use super::*;

    #[tokio::test]
    async fn a_refusal_says_when_to_come_back() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let directory = format!("http://{}", listener.local_addr().unwrap());
        let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        let authority =
            Authority { directory, client: Client { http, retry_after: Arc::default() } };
        let cases = [
            ("7200", Some(8200)),
            ("Fri, 02 Jan 1970 00:00:00 GMT", Some(DAY)),
            ("99999999999", Some(1000 + LONGEST_WAIT)),
            ("soon", None),
        ];
        for (header, expected) in cases {
            let refuse = async {
                let (mut stream, _) = listener.accept().await.unwrap();
                assert!(stream.read(&mut [0; 1024]).await.unwrap() > 0);
                let answer = "HTTP/1.1 429 Too Many Requests\r\nConnection: close\r\nRetry-After:";
                stream.write_all(format!("{answer} {header}\r\n\r\n").as_bytes()).await.unwrap();
            };
            let request = Request::get(&authority.directory).body(BodyWrapper::default()).unwrap();
            tokio::join!(authority.client.request(request), refuse).0.unwrap();
            assert_eq!(authority.retry_after(Time(1000)), expected.map(Time));
        }
    }
}
