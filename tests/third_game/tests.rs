//! The third game through HTTP. `TEST_DATABASE_URL` selects PostgreSQL.

use std::{collections::BTreeMap, net::TcpListener, time::Duration};

use reqwest::{Method, header, redirect::Policy};
use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, Connection, PgConnection};
use url::Url;

use crate::{
    clock::Clock,
    config::Config,
    db::{Db, Scope, Tx, execute, fetch_one},
    server::serve,
};

struct Browser {
    origin: String,
    cookies: BTreeMap<String, String>,
}

impl Browser {
    async fn sign_up(origin: &str, name: &str) -> Self {
        let mut browser = Self { origin: origin.into(), cookies: BTreeMap::new() };
        let password = "ivory and gold";
        let form = [("username", name), ("password", password), ("password_confirm", password)];
        browser.post("/accounts/signup", &form).await;
        browser
    }

    async fn send(
        &mut self,
        method: Method,
        path: &str,
        form: &[(&str, &str)],
    ) -> reqwest::Response {
        let client =
            reqwest::Client::builder().redirect(Policy::none()).no_proxy().build().unwrap();
        let cookies: Vec<_> =
            self.cookies.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let request = client.request(method, format!("{}{path}", self.origin)).form(form);
        let request = request
            .header(header::COOKIE, cookies.join("; "))
            .header(header::ACCEPT_LANGUAGE, "en");
        let response = request.send().await.unwrap();
        for cookie in response.headers().get_all(header::SET_COOKIE) {
            let pair = cookie.to_str().unwrap().split(';').next().unwrap();
            let (name, value) = pair.split_once('=').unwrap();
            self.cookies.insert(name.into(), value.into());
        }
        response
    }

    /// Gives the path that the form leads to.
    async fn post(&mut self, path: &str, form: &[(&str, &str)]) -> String {
        let response = self.send(Method::POST, path, form).await;
        assert_eq!(response.status(), 303, "{path}");
        response.headers()[header::LOCATION].to_str().unwrap().into()
    }

    async fn get(&mut self, path: &str) -> String {
        let response = self.send(Method::GET, path, &[]).await;
        assert_eq!(response.status(), 200, "{path}");
        response.text().await.unwrap()
    }

    async fn json(&mut self, path: &str) -> Value {
        serde_json::from_str(&self.get(path).await).unwrap()
    }

    /// Lets seconds pass on the site's clock until the JSON at `path` passes the check.
    async fn until(&mut self, clock: &Clock, path: &str, check: impl Fn(&Value) -> bool) -> Value {
        for _ in 0..100 {
            let found = self.json(path).await;
            if check(&found) {
                return found;
            }
            clock.advance(1);
            tokio::time::sleep(Duration::from_millis(30)).await;
        }
        panic!("{path} stays at {}", self.get(path).await);
    }
}

async fn on_postgres(server: &str, sql: String) {
    let mut conn = PgConnection::connect(server).await.unwrap();
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut conn).await.unwrap();
}

#[tokio::test]
async fn a_third_game_is_played_listed_exported_deleted_and_run_in_a_tournament() {
    let folder = tempfile::tempdir().unwrap();
    let server = std::env::var("TEST_DATABASE_URL").ok().filter(|url| !url.is_empty());
    let name = format!("cardduel_test_{:016x}", rand::random::<u64>());
    let mut url = format!("sqlite://{}", folder.path().join("site.db").display());
    if let Some(server) = &server {
        on_postgres(server, format!("CREATE DATABASE {name}")).await;
        let mut own = Url::parse(server).unwrap();
        own.set_path(&name);
        url = own.into();
    }
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let (origin, port) = (format!("http://{address}"), address.port().to_string());
    let settings = [("DATABASE_URL", &*url), ("PORT", &port), ("BACKUPS_KEPT", "0")];
    let config = Config::from_pairs(settings.map(|(k, v)| (k.into(), v.into()))).unwrap();
    let db = Db::open(&config.database, config.new_clock()).await.unwrap();
    write(&db, include_str!("table.sql")).await;

    let (clock, (stop, stopped)) = (config.new_clock(), tokio::sync::oneshot::channel::<()>());
    let visits = async {
        while tokio::net::TcpStream::connect(address).await.is_err() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        play(&origin, &clock, &db).await;
        drop(stop);
        Ok(())
    };
    tokio::try_join!(serve(config, clock.clone(), || Ok(stopped)), visits).unwrap();
    db.close().await;
    if let Some(server) = &server {
        on_postgres(server, format!("DROP DATABASE {name} WITH (FORCE)")).await;
    }
}

async fn write(db: &Db, sql: &'static str) {
    db.transaction(Scope::WholeSite, async |tx: &mut Tx| execute!(tx, sql)).await.unwrap();
}

async fn play(origin: &str, clock: &Clock, db: &Db) {
    let mut mina = Browser::sign_up(origin, "mina").await;
    let mut jun = Browser::sign_up(origin, "jun").await;
    let challenge = jun.post("/parity/new", &[("opponent", "1"), ("pick", "2")]).await;
    assert_eq!(mina.json("/games/news").await["waiting"], 1);
    mina.post(&challenge, &[("pick", "1")]).await;
    let list = mina.get("/games").await;
    assert!(list.contains(r#"data-parity="1""#) && list.contains("result loss"), "{list}");
    let withdrawn = jun.post("/parity/new", &[("opponent", "link"), ("pick", "1")]).await;
    jun.post(&format!("{withdrawn}/cancel"), &[]).await;
    assert_eq!(jun.json(&withdrawn).await["status"], "CANCELLED");
    jun.post("/parity/new", &[("opponent", "bot"), ("pick", "2")]).await;
    assert_eq!(jun.json("/accounts/export").await["parities"], json!([[1, 2], [2, 1], [3, 2]]));

    // The clock moves for both players of a live match that belongs to no tournament.
    let live = jun.post("/parity/live", &[("opponent", "1")]).await;
    mina.until(clock, &live, |state| state["my_turn"] == true).await;
    mina.until(clock, &live, |state| state["status"] == "FINISHED").await;

    write(db, "UPDATE players SET is_admin = TRUE WHERE id = 1").await;
    assert!(mina.get("/tournaments").await.contains(r#"name="game" value="parity""#));
    let form = [("name", "Odd night"), ("game", "parity"), ("move_seconds", "120"), ("final", "0")];
    let night = mina.post("/tournaments", &form).await;
    let status = format!("{night}/status");
    let door = format!("/join/{}", mina.json(&status).await["code"].as_str().unwrap());
    mina.post(&door, &[]).await;
    jun.post(&door, &[]).await;
    mina.post(&format!("{night}/start"), &[]).await;
    let paired = mina.until(clock, &status, |state| state["my_game"].is_string()).await;
    let game = paired["my_game"].as_str().unwrap();
    mina.post(&format!("{night}/end"), &[]).await;
    mina.post(game, &[("pick", "1")]).await;
    jun.post(game, &[("pick", "1")]).await;
    let end = mina.until(clock, &status, |state| state["status"] == "FINISHED").await;
    assert_eq!(end["standings"][0], json!({ "rank": 1, "player": 2, "points": 2, "games": 1 }));

    // Only the match against the bot is nobody else's history.
    jun.post("/accounts/delete", &[]).await;
    let sql = "SELECT count(*), count(*) FILTER (WHERE match_id = 3) FROM parities";
    let left: (i64, i64) = fetch_one!(&mut db.read().await.unwrap(), sql).unwrap();
    assert_eq!(left, (4, 0));
}
