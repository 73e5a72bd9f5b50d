//! A test's own database, and direct access for what no page can do.

use std::{
    env,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
};

use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection, SqlSafeStr, SqliteConnection};
use url::Url;

use super::eventually;

pub struct Database {
    pub url: String,
    /// The server and the name of a PostgreSQL database to drop afterwards.
    created: Option<(String, String)>,
}

macro_rules! connected {
    ($url:expr, |$conn:ident| $body:expr) => {
        if $url.starts_with("sqlite") {
            let mut $conn = SqliteConnection::connect($url).await.unwrap();
            let result = $body;
            $conn.close().await.unwrap();
            result
        } else {
            let mut $conn = PgConnection::connect($url).await.unwrap();
            $body
        }
    };
}

impl Database {
    pub fn sqlite(folder: &Path) -> Self {
        Self::at(format!("sqlite://{}", folder.join("data/cardduel.db").display()))
    }

    pub fn at(url: String) -> Self {
        Self { url, created: None }
    }

    /// A new, empty database on the server in `TEST_DATABASE_URL`, if that is set.
    pub async fn postgres() -> Option<Self> {
        Self::postgres_from("template1").await
    }

    pub(super) async fn postgres_from(template: &str) -> Option<Self> {
        let server = postgres_server()?;
        let name = format!("cardduel_test_{:016x}", rand::random::<u64>());
        execute(&server, format!("CREATE DATABASE {name} TEMPLATE {template}")).await;
        Some(Self { url: on_server(&server, &name), created: Some((server, name)) })
    }

    pub fn is_postgres(&self) -> bool {
        !self.url.starts_with("sqlite")
    }

    pub async fn execute(&self, sql: impl Into<String>) {
        execute(&self.url, sql.into()).await;
    }

    pub async fn number(&self, sql: impl Into<String>) -> i64 {
        let sql = AssertSqlSafe(sql.into());
        connected!(&self.url, |conn| sqlx::query_scalar(sql).fetch_one(&mut conn).await.unwrap())
    }

    /// Prepares each statement without running it, and returns the database's errors.
    pub async fn complaints(&self, statements: &[String]) -> Vec<String> {
        let mut complaints = Vec::new();
        connected!(&self.url, |conn| for sql in statements {
            if let Err(error) = conn.prepare(AssertSqlSafe(sql.clone()).into_sql_str()).await {
                complaints.push(format!("{error} in {sql}"));
            }
        });
        complaints
    }

    pub async fn texts(&self, sql: &'static str) -> Vec<String> {
        connected!(&self.url, |conn| sqlx::query_scalar(sql).fetch_all(&mut conn).await.unwrap())
    }

    pub async fn bytes(&self, sql: impl Into<String>) -> Vec<u8> {
        let sql = AssertSqlSafe(sql.into());
        connected!(&self.url, |conn| sqlx::query_scalar(sql).fetch_one(&mut conn).await.unwrap())
    }
}

pub(super) fn postgres_server() -> Option<String> {
    env::var("TEST_DATABASE_URL").ok().filter(|url| !url.is_empty())
}

/// The address of another database on the same server.
pub(super) fn on_server(server: &str, name: &str) -> String {
    let mut url = Url::parse(server).unwrap();
    url.set_path(name);
    url.into()
}

/// Fails the test if PostgreSQL had to break a deadlock, even one that the site got over.
impl Drop for Database {
    fn drop(&mut self) {
        let Some((server, name)) = self.created.take() else { return };
        let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build();
        let dropping =
            thread::spawn(move || runtime().unwrap().block_on(drop_database(server, name)));
        let deadlocks = dropping.join();
        if !thread::panicking() {
            assert_eq!(deadlocks.unwrap(), 0, "PostgreSQL counted deadlocks");
        }
    }
}

/// Gives the number of deadlocks that the database has had.
async fn drop_database(server: String, name: String) -> i64 {
    let conn = tokio::sync::Mutex::new(PgConnection::connect(&server).await.unwrap());
    let number = async |sql: String| -> i64 {
        sqlx::query_scalar(AssertSqlSafe(sql)).fetch_one(&mut *conn.lock().await).await.unwrap()
    };
    // A connection has reported all of its statistics only once it has ended.
    let end_connections = format!(
        "SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE datname = '{name}'"
    );
    eventually("no connection is left", async || number(end_connections.clone()).await == 0).await;
    let deadlocks =
        number(format!("SELECT deadlocks FROM pg_stat_database WHERE datname = '{name}'")).await;
    let dropping = AssertSqlSafe(format!("DROP DATABASE {name} WITH (FORCE)"));
    conn.lock().await.execute(dropping).await.unwrap();
    deadlocks
}

/// A PostgreSQL server for one test, which may stop it or change its settings.
pub struct OwnPostgres {
    pub url: String,
    control: PathBuf,
    shell: Child,
}

impl OwnPostgres {
    pub fn start() -> Self {
        // The server lives until this shell's input closes.
        let mut shell = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/with-postgres"))
            .args(["sh", "-c", r#"echo "$TEST_DATABASE_URL"; echo "$TEST_POSTGRES_CTL"; cat"#])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(shell.stdout.take().unwrap()).lines().map(Result::unwrap);
        Self { url: lines.next().unwrap(), control: lines.next().unwrap().into(), shell }
    }

    /// `stop`, `start` or `restart`.
    pub fn control(&self, verb: &str) {
        assert!(Command::new(&self.control).arg(verb).status().unwrap().success());
    }

    pub fn data_folder(&self) -> PathBuf {
        self.control.with_file_name("data")
    }
}

impl Drop for OwnPostgres {
    fn drop(&mut self) {
        self.shell.wait().ok();
    }
}

async fn execute(url: &str, sql: String) {
    let sql = sqlx::raw_sql(AssertSqlSafe(sql));
    connected!(url, |conn| sql.execute(&mut conn).await.map(drop).unwrap());
}
