//! The answers that carry a page, as `live.js` asks for them.

use std::cell::RefCell;

use serde_json::Value;

use crate::support::{Client, Page, Site, until_polls_are_open};

/// One tab of a browser, which remembers the pieces that it has been sent.
struct Tab<'a> {
    browser: &'a Client,
    name: &'static str,
    pieces: RefCell<Vec<(String, String)>>,
}

impl<'a> Tab<'a> {
    fn new(browser: &'a Client, name: &'static str) -> Self {
        Self { browser, name, pieces: RefCell::default() }
    }

    fn query(&self, since: &Value) -> String {
        let names: Vec<_> = self.pieces.borrow().iter().map(|(name, _)| name.clone()).collect();
        format!("tab={}&since={since}&known={}", self.name, names.join("."))
    }

    async fn poll(&self, page: &str, since: &Value, wait: u32) -> (Value, Page) {
        let address = format!("/games/news?{}&page={page}&wait={wait}", self.query(since));
        self.join(self.browser.get(&address).await)
    }

    async fn send(&self, action: &str, since: &Value, form: &[(&str, &str)]) -> (Value, Page) {
        self.join(self.browser.with("live", &self.query(since)).post(action, form).await)
    }

    /// The answer, and the page that its pieces make.
    fn join(&self, mut response: Page) -> (Value, Page) {
        let answer: Value = serde_json::from_str(&response.body).unwrap();
        let mut kept = self.pieces.borrow_mut();
        response.body.clear();
        for piece in answer["page"]["pieces"].as_array().unwrap() {
            let position = piece.as_u64().map_or(kept.len(), |position| position as usize);
            if piece.is_array() {
                kept.push(serde_json::from_value(piece.clone()).unwrap());
            }
            response.body += &kept[position].1;
        }
        (answer, response)
    }
}

async fn match_in_play(first: &Client, second: &Client) -> String {
    let game = second.challenge(first.id).await;
    first.end(&game, "accept").await.is(303);
    game
}

#[tokio::test]
async fn a_poll_carries_the_page_and_leaves_out_the_pieces_that_the_tab_has() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let (game, tab) = (match_in_play(&mina, &jun).await, Tab::new(&jun, "one"));
    let (first, page) = tab.poll(&game, &Value::Null, 0).await;
    assert_eq!(page.texts("#move"), jun.get(&game).await.texts("#move"));

    let card = mina.get(&game).await.cards().remove(0);
    let form = [("version", "1"), ("card", &card), ("rule", "LOW")];
    mina.post(&format!("{game}/move"), &form).await.is(303);
    let (second, page) = tab.poll(&game, &first["news"], 25).await;
    assert_eq!(page.attribute("#bluff", "data-version"), "2");
    assert_eq!(page.cards().len(), 5);
    assert!(!second.to_string().contains("stylesheet") && page.has("[rel=stylesheet]"));
}

#[tokio::test]
async fn a_move_is_answered_with_its_page_and_wakes_every_tab_but_its_own() {
    let mut site = Site::prepare_migrated(&[]).await;
    let metrics = site.run_with_metrics().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = match_in_play(&mina, &jun).await;
    let (own, other) = (Tab::new(&mina, "own"), Tab::new(&mina, "other"));
    let (before, page) = own.poll(&game, &Value::Null, 0).await;
    let (since, action) = (&before["news"], format!("{game}/move"));

    let moves = async {
        let (_, seen_by_other) = tokio::join!(
            async {
                until_polls_are_open(&metrics, 2).await;
                let form = [("version", "1"), ("card", &page.cards()[0]), ("rule", "LOW")];
                let (answer, page) = own.send(&action, since, &form).await;
                assert_eq!(answer["page"]["address"], *game);
                assert_eq!(page.is(200).attribute("#bluff", "data-version"), "2");
            },
            other.poll(&game, since, 25),
        );
        assert_eq!(seen_by_other.1.attribute("#bluff", "data-version"), "2");
        let card = jun.get(&game).await.cards().remove(0);
        jun.post(&action, &[("version", "2"), ("card", &card)]).await.is(303);
    };
    let ((), (_, page)) = tokio::join!(moves, own.poll(&game, since, 25));
    assert_eq!(page.attribute("#bluff", "data-version"), "3");
}

#[tokio::test]
async fn a_refusal_and_a_notice_arrive_in_the_answer_to_their_form() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let (game, tab) = (match_in_play(&mina, &jun).await, Tab::new(&mina, "one"));
    let action = format!("{game}/move");
    let (answer, page) = tab.send(&action, &Value::Null, &[("version", "1")]).await;
    assert!(page.is(422).has("#prompt .alert") && answer["page"]["address"] == "");

    let (_, page) = tab.send(&action, &Value::Null, &[("version", "7")]).await;
    page.is(200).says("older screen");
    assert!(!mina.get(&game).await.has(".notice"));
}

#[tokio::test]
async fn a_poll_draws_only_pages_of_this_site_that_its_player_may_open() {
    let site = Site::start().await;
    let [mina, jun, stranger] = site.players(["mina", "jun", "stranger"]).await;
    let (game, tab) = (match_in_play(&mina, &jun).await, Tab::new(&stranger, "one"));
    for (page, status, address) in
        [(&*game, 404, &*game), ("/admin", 403, "/admin"), ("//elsewhere.invalid/", 200, "/")]
    {
        let (answer, _) = tab.poll(page, &Value::Null, 0).await;
        assert_eq!(answer["page"]["status"], status, "{page}");
        assert_eq!(answer["page"]["address"], address);
    }
    stranger.get("/games/news?page=/accounts/export").await.is(404);
    site.visitor().get("/games/news?page=/").await.is(401);
}

#[tokio::test]
async fn a_result_stays_unseen_until_its_own_player_is_known_to_be_there() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let (game, tab) = (match_in_play(&mina, &jun).await, Tab::new(&mina, "one"));
    let unseen = async || mina.get("/games/news").await.json()["unseen"].clone();
    jun.end(&game, "resign").await.is(303);

    assert!(tab.poll(&game, &Value::Null, 25).await.1.has(".verdict"));
    let earlier_login = mina.get(&format!("/games/news?page={game}&me={}", jun.id)).await;
    assert!(earlier_login.json()["page"].is_null());
    assert_eq!(unseen().await, 1);
    tab.poll(&game, &Value::Null, 0).await;
    assert_eq!(unseen().await, 0);
}
