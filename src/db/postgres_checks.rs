//! Finding out why a PostgreSQL server cannot be used, and saying what to do about it.

use std::io;

use anyhow::{Context, Result, ensure};
use sqlx::{
    Executor, PgConnection, Row,
    postgres::{PgConnectOptions, PgPoolOptions},
};
use tokio::time::timeout;

use super::ACQUIRE_TIMEOUT;

/// A busy pooler could by chance look like a direct connection if each were asked only once.
const POOLER_QUESTIONS: usize = 4;

/// What the TLS library calls each fault of a certificate that only a new one mends.
const CERTIFICATE_FAULTS: [(&str, &str); 4] = [
    ("UnsupportedCertVersion", "is of X.509 version 1, which no sslmode with TLS accepts"),
    ("CaUsedAsEndEntity", "is marked as an authority's (CA:TRUE), so it cannot be verified"),
    ("NotValidForName", "does not have the URL's host in its subjectAltName. A CN does not count"),
    ("Expired", "has expired, or this machine's clock is wrong"),
];
const NEW_CERTIFICATE: &str = "openssl req -x509 -nodes -newkey rsa:2048 -days 365 -subj /CN=HOST \
    -addext subjectAltName=DNS:HOST -addext basicConstraints=CA:FALSE \
    -keyout server.key -out server.crt";

/// Such a pooler would pass one connection's settings, such as `READ ONLY`, on to other clients,
/// and would lose wake-ups. This check therefore comes first, and sets and prepares nothing.
pub async fn refuse_transaction_pooler(options: &PgConnectOptions) -> Result<()> {
    // Unlike a single connection, a pool waits for a server that is still starting.
    let pool = PgPoolOptions::new().acquire_timeout(ACQUIRE_TIMEOUT).max_connections(2);
    let pool = pool.connect_lazy_with(options.clone());
    let mut first = pool.acquire().await.map_err(explain_refusal)?;
    let mut second = pool.acquire().await.map_err(explain_refusal)?;
    let checking = timeout(ACQUIRE_TIMEOUT, have_own_sessions(&mut first, &mut second));
    let is_direct = checking.await.context(
        "the server does not answer. If a pooler is in front, allow it 17 connections for each node",
    )??;
    drop((first, second));
    pool.close().await;
    ensure!(
        is_direct,
        "the URL leads to a pooler in transaction mode, such as PgBouncer, and the site needs \
         sessions of its own. Use the database's direct address, or the pooler's session mode"
    );
    Ok(())
}

/// A pooler either gives both connections the same server process, or changes the process of one.
async fn have_own_sessions(first: &mut PgConnection, second: &mut PgConnection) -> Result<bool> {
    let (first_id, second_id) = (process_id(first).await?, process_id(second).await?);
    let mut is_stable = true;
    // Asking one connection twice running shows up a pooler whose processes take turns.
    for _ in 0..POOLER_QUESTIONS {
        is_stable &= process_id(first).await? == first_id;
    }
    for _ in 0..POOLER_QUESTIONS {
        is_stable &= process_id(second).await? == second_id;
    }
    Ok(is_stable && first_id != second_id)
}

async fn process_id(conn: &mut PgConnection) -> sqlx::Result<i32> {
    conn.fetch_one(sqlx::raw_sql("SELECT pg_backend_pid()")).await?.try_get(0)
}

pub fn explain_refusal(error: sqlx::Error) -> anyhow::Error {
    let advice = match &error {
        // This is how the TLS library reports a certificate that it does not accept.
        sqlx::Error::Io(error) if error.kind() == io::ErrorKind::InvalidData => {
            certificate_advice(error)
        }
        sqlx::Error::Io(error) if error.kind() == io::ErrorKind::NotFound => {
            "a file that the URL names is missing. Check sslrootcert, or the path of the socket"
                .into()
        }
        sqlx::Error::Tls(_) => {
            "TLS cannot be set up. Check sslmode and sslrootcert in the URL".into()
        }
        _ => "the server does not let us in. Check that it runs, and the user and password".into(),
    };
    anyhow::Error::new(error).context(advice)
}

fn certificate_advice(error: &io::Error) -> String {
    // Some of these faults have no type that the library exports.
    let cause = format!("{error:?}");
    match CERTIFICATE_FAULTS.iter().find(|(name, _)| cause.contains(name)) {
        Some((_, fault)) => format!(
            "the server's certificate {fault}. To make one that works, run `{NEW_CERTIFICATE}` with \
             the URL's host for HOST, and IP: for DNS: if that is an address. Give both files to \
             the server, and set sslrootcert in the URL to a copy of server.crt"
        ),
        None => {
            "the server's certificate is not trusted. Add sslrootcert=PATH to the URL, with the \
                 path of the certificate that signed it. For a self-signed one, that is itself"
                .into()
        }
    }
}
