//! A final whose audience guesses while its host holds and continues it.

use std::{cell::RefCell, time::Duration};

use futures_util::future::join_all;

use crate::support::{Client, Cluster, Tournament, eventually, resign_after_a_move};

const FANS: usize = 12;
const PAUSE: Duration = Duration::from_millis(15);
const LOGGED: &str =
    "SELECT count(*) FROM admin_actions WHERE action IN ('HOLD_TOURNAMENT', 'CONTINUE_TOURNAMENT')";

/// Its finalists never move, so the first round stays open to guesses.
pub struct Final {
    tournament: Tournament,
    finalists: [Client; 2],
    fans: Vec<Client>,
    /// How often the host had held or continued it when the site last started.
    switched: i64,
}

#[derive(Default)]
pub struct Seen {
    /// The rule of each fan who has guessed.
    pub guesses: Vec<&'static str>,
    pub switches: usize,
}

impl Final {
    pub async fn begin(site: &Cluster, host: &Client) -> Self {
        let tournament = Tournament::create(host, &[("final", "2")]).await;
        let guest = async |name: &str| site.balance(tournament.guest(site, name).await);
        let (finalists, mut fans) = ([guest("one").await, guest("two").await], Vec::new());
        for number in 1..=FANS {
            let fan = guest(&format!("fan{number}")).await;
            fan.end(&tournament.path, "pause").await.is(303);
            fans.push(fan);
        }
        tournament.press("start").await;
        let [one, two] = &finalists;
        let both_play = async || {
            join_all([one, two].map(|player| tournament.game_of(player)))
                .await
                .iter()
                .all(Option::is_some)
        };
        eventually("the finalists meet in the arena", both_play).await;
        tournament.press("end").await;
        resign_after_a_move(&[one, two], &tournament.game_of(one).await.unwrap(), two).await;
        let is_dealt = async || both_play().await && tournament.state().await["status"] == "FINAL";
        eventually("the final is dealt", is_dealt).await;
        Self { tournament, finalists, fans, switched: 0 }
    }

    /// Each fan changes their guess once, since after a second change either rule could be right.
    pub async fn guess(&self, seen: &RefCell<Seen>) -> reqwest::Result<()> {
        let path = &self.tournament.path;
        for fan in &self.fans {
            let page = fan.try_get(path).await?;
            let rule = if page.has("#guess-HIGH[aria-pressed=true]") { "LOW" } else { "HIGH" };
            let form = [("rule", rule), ("round", &*page.field("round"))];
            fan.try_post(&format!("{path}/guess"), &form).await?.redirects_to(path);
            seen.borrow_mut().guesses.push(rule);
            tokio::time::sleep(PAUSE).await;
        }
        Ok(())
    }

    pub async fn hold_and_continue(&self, seen: &RefCell<Seen>) -> reqwest::Result<()> {
        let Tournament { host, path, .. } = &self.tournament;
        for verb in ["hold", "continue"].into_iter().cycle().skip(self.switched as usize % 2) {
            host.try_post(&format!("{path}/{verb}"), &[]).await?.is(303);
            seen.borrow_mut().switches += 1;
            tokio::time::sleep(PAUSE).await;
        }
        Ok(())
    }

    pub async fn verify(&mut self, site: &Cluster, seen: Seen) {
        let path = &self.tournament.path;
        for (fan, rule) in self.fans.iter().zip(seen.guesses) {
            assert!(fan.get(path).await.has(&format!("#guess-{rule}[aria-pressed=true]")));
        }
        // One more may have been stored without its answer getting out.
        let (answered, stored) =
            (self.switched + seen.switches as i64, site.db.number(LOGGED).await);
        assert!((answered..=answered + 1).contains(&stored), "{stored} switches of {answered}");
        self.switched = stored;
        // A finalist's request also keeps the room from being held for its silence.
        let status = self.finalists[0].status(path).await;
        assert_eq!(status["held"], stored % 2 == 1, "{status}");
        assert!(status["my_game"].is_string(), "{status}");
    }
}
