//! `cardduel rehearse`: simulated guests who join a tournament and play it, as phones would.

use std::{sync::LazyLock, time::Duration};

use anyhow::{Context, Result, bail};
use futures_util::future::try_join_all;
use rand::seq::IndexedRandom;
use regex::bytes::Regex;
use reqwest::{
    Client, RequestBuilder, Response, StatusCode,
    header::{ACCEPT_LANGUAGE, COOKIE, LOCATION, SET_COOKIE},
    redirect::Policy,
};
use serde::Deserialize;
use tokio::time::sleep;
use url::Url;

use crate::{cards::Rule, config::Config};

const NAMES: [&str; 10] =
    ["호떡", "Mango", "붕어빵", "Waffle", "약과", "Peach", "만두", "Cocoa", "김밥", "Bagel"];
const ARRIVAL_GAP: Duration = Duration::from_millis(150);
const RETRY_PAUSE: Duration = Duration::from_secs(1);
/// How many times in a row a player tries again, which is long enough for a restart.
const RETRIES: u32 = 120;

#[derive(clap::Args)]
pub struct Args {
    /// The six-digit code of a tournament that lets guests join
    code: String,
    /// How many simulated players join
    #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u32).range(1..=1000))]
    players: u32,
    /// The longest that a player thinks about a move, in seconds
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u64).range(..=120))]
    think: u64,
    /// The site's address. The default is PUBLIC_URL, or else this machine
    #[arg(long)]
    url: Option<Url>,
}

pub async fn run(config: Config, args: Args) -> Result<()> {
    let site = args.url.map_or_else(|| Url::parse(config.public_url.origin()), Ok)?;
    let mut http = Client::builder().redirect(Policy::none()).timeout(Duration::from_secs(40));
    if site.scheme() == "http" {
        // A bare container has no certificates to load.
        http = http.no_proxy().tls_certs_only([]);
    }
    let (http, code) = (http.build()?, args.code.replace(' ', ""));
    let play = async |number: u32| {
        sleep(ARRIVAL_GAP * (number - 1)).await;
        let mut phone =
            Phone { http: &http, site: &site, cookies: String::new(), think: args.think };
        let tournament = phone.join(&code, number).await?;
        if number == args.players {
            println!("{number} simulated players have joined {}.", site.join(&tournament)?);
            println!("They play once you start the tournament. Ctrl+C stops them.");
            println!("The tournament now gives no trophies.");
        }
        phone.play(&tournament).await
    };
    try_join_all((1..=args.players).map(play)).await?;
    println!("The tournament is over.");
    Ok(())
}

struct Phone<'a> {
    http: &'a Client,
    site: &'a Url,
    cookies: String,
    think: u64,
}

#[derive(Deserialize)]
struct TournamentStatus {
    status: String,
    version: i64,
    my_game: Option<String>,
}

#[derive(Deserialize)]
struct News {
    news: i64,
}

impl Phone<'_> {
    /// Returns the tournament's path.
    async fn join(&mut self, code: &str, number: u32) -> Result<String> {
        let snack = NAMES.iter().cycle().nth(number as usize).unwrap_or(&"Guest");
        // A name may be taken. Without one, a tournament with generated names picks it.
        for suffix in (number..).step_by(1000).take(5).map(Some).chain([None]) {
            let name = suffix.map_or(String::new(), |suffix| format!("{snack} {suffix}"));
            let form = [("username", name.as_str()), ("simulated", "on")];
            let request = self.http.post(self.site.join(&format!("/join/{code}"))?).form(&form);
            let answer = self.send(request).await.with_context(|| {
                format!("nothing answers at {}. Start the site, or give --url", self.site)
            })?;
            let location = answer.headers().get(LOCATION).and_then(|path| path.to_str().ok());
            match (answer.status(), location) {
                (StatusCode::UNPROCESSABLE_ENTITY, _) => {}
                (StatusCode::SEE_OTHER, Some(path)) if path.starts_with("/tournaments/") => {
                    let lines = answer.headers().get_all(SET_COOKIE).iter();
                    let pairs = lines.filter_map(|line| line.to_str().ok()?.split(';').next());
                    self.cookies = pairs.collect::<Vec<_>>().join("; ");
                    return Ok(path.into());
                }
                (StatusCode::SEE_OTHER, _) => bail!("this tournament does not let guests join"),
                (StatusCode::NOT_FOUND, _) => bail!("no open tournament has the code {code}"),
                (StatusCode::FORBIDDEN, _) => {
                    bail!("the tournament is full, closed or in its final")
                }
                (status, _) => bail!("the site answered {status}"),
            }
        }
        bail!("every name that was tried is taken")
    }

    /// Plays until the tournament is over, or the host removes this player.
    async fn play(&self, tournament: &str) -> Result<()> {
        let (mut version, mut failures) = (0, 0);
        loop {
            match self.play_next_game(tournament, version).await {
                Ok(Some(latest)) => (version, failures) = (latest, 0),
                Ok(None) => return Ok(()),
                Err(error) if failures == RETRIES => return Err(error),
                Err(_) => {
                    (version, failures) = (0, failures + 1);
                    sleep(RETRY_PAUSE).await;
                }
            }
        }
    }

    /// Returns the version to wait on next, unless there is no more to play.
    async fn play_next_game(&self, tournament: &str, version: i64) -> Result<Option<i64>> {
        let answer = self.get(&format!("{tournament}/status?since={version}&wait=20")).await?;
        if [StatusCode::UNAUTHORIZED, StatusCode::FORBIDDEN].contains(&answer.status()) {
            return Ok(None);
        }
        let status: TournamentStatus =
            serde_json::from_slice(&answer.error_for_status()?.bytes().await?)?;
        if let Some(game) = &status.my_game {
            self.play_game(game).await?;
            // The clock pauses a player who thinks for too long.
            self.send(self.http.post(self.site.join(&format!("{tournament}/resume"))?)).await?;
        } else if status.status == "FINAL" {
            self.guess(tournament).await?;
        }
        Ok((!["FINISHED", "CANCELLED"].contains(&&*status.status)).then_some(status.version))
    }

    /// The site refuses a guess that is late or a finalist's, which does no harm.
    async fn guess(&self, tournament: &str) -> Result<()> {
        let form = [("rule", random_rule())];
        let request = self.http.post(self.site.join(&format!("{tournament}/guess"))?).form(&form);
        self.send(request).await.map(drop)
    }

    async fn play_game(&self, game: &str) -> Result<()> {
        let mut since = -1;
        loop {
            let news = self.get(&format!("/games/news?since={since}&wait=20")).await?;
            since = serde_json::from_slice::<News>(&news.error_for_status()?.bytes().await?)?.news;
            let page = self.get(game).await?.error_for_status()?.bytes().await?;
            if find_all(&page, Field::Status) != ["PLAYING"] {
                return Ok(());
            }
            let pick = |field| find_all(&page, field).choose(&mut rand::rng()).cloned();
            let (Some(card), Some(action)) = (pick(Field::Card), pick(Field::Action)) else {
                continue;
            };
            let version = pick(Field::Version).unwrap_or_default();
            sleep(Duration::from_millis(rand::random_range(self.think * 250..=self.think * 1000)))
                .await;
            let form = [("card", &*card), ("rule", random_rule()), ("version", &version)];
            self.send(self.http.post(self.site.join(&action)?).form(&form)).await?;
        }
    }

    async fn get(&self, path: &str) -> Result<Response> {
        self.send(self.http.get(self.site.join(path)?)).await
    }

    async fn send(&self, request: RequestBuilder) -> Result<Response> {
        Ok(request.header(COOKIE, &self.cookies).header(ACCEPT_LANGUAGE, "en").send().await?)
    }
}

fn random_rule() -> &'static str {
    Rule::random(&mut rand::rng()).as_str()
}

/// What a player reads off the page of a game. Each is the number of its group in [`FIELDS`].
#[derive(Clone, Copy)]
enum Field {
    Status = 1,
    Version,
    Card,
    Action,
}

#[expect(clippy::expect_used, reason = "the pattern is a literal that the tests compile")]
static FIELDS: LazyLock<Regex> = LazyLock::new(|| {
    let patterns = [
        r#"data-status="([A-Z]+)""#,
        r#"data-version="([0-9]+)""#,
        r#"name="card" value="([0-9]+)""#,
        r#"action="(/[a-z]+/[0-9]+/(?:move|attack|counter))""#,
    ];
    Regex::new(&patterns.join("|")).expect("a valid pattern")
});

fn find_all(page: &[u8], field: Field) -> Vec<String> {
    let values = FIELDS.captures_iter(page).filter_map(|found| found.get(field as usize));
    values.map(|value| String::from_utf8_lossy(value.as_bytes()).into()).collect()
}
