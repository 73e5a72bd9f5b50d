//! Sharing a result or a board, and a challenge link that came too late.

use crate::support::{Client, Night, Page, Site};

/// The text that the page offers to share, and the path of its link.
fn shared(page: &Page) -> (String, String) {
    let [text, address] = ["data-share-text", "data-share-address"]
        .map(|name| page.attribute("#sharing > div", name));
    assert_eq!(page.texts("#sharing textarea"), [format!("{text} {address}")]);
    (text, url::Url::parse(&address).unwrap().path().into())
}

fn preview(page: &Page) -> [String; 2] {
    ["title", "description"]
        .map(|name| page.attribute(&format!("[property='og:{name}']"), "content"))
}

/// A bluff match that `winner` has won.
async fn resigned_match(winner: &Client, loser: &Client) -> String {
    loser.lose_to(winner).await
}

#[tokio::test]
async fn a_shared_duel_shows_its_result_and_nothing_of_its_receipt() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let game = mina.duel(&jun).await;
    let (page, status) = (jun.get(&game).await, jun.status(&game).await);
    let (text, link) = shared(&page);
    let (attack, counter) = (&status["attacker_card"], &status["defender_card"]);
    let (headline, cards) = match status["winner"].as_i64() {
        None => ("mina drew with jun", format!("{attack} vs {counter}")),
        Some(winner) if winner == mina.id => ("mina beat jun", format!("{attack} vs {counter}")),
        Some(_) => ("jun beat mina", format!("{counter} vs {attack}")),
    };
    assert_eq!(text, format!("One-card duel: {headline}. Who is next?"));

    let seen = site.visitor().get(&link).await;
    let [title, description] = preview(seen.is(200).says(&cards));
    assert!(title == headline && description.contains(&cards), "{title}: {description}");
    assert!(!seen.body.contains(&page.texts("[data-receipt=seed]")[0]));
    assert!(!site.log().contains(link.rsplit('/').next().unwrap()));

    // The other player has yet to look, and gets the reveal.
    let own = mina.follow(mina.get(&link).await.redirects_to(&game)).await;
    assert!(own.has(".reveal"));
    assert_eq!(shared(&own), (text, link));
}

#[tokio::test]
async fn a_shared_result_offers_to_challenge_its_winner_unless_they_are_blocked() {
    let site = Site::start().await;
    let [mina, jun, sora] = site.players(["mina", "jun", "sora"]).await;
    let (text, link) = shared(&jun.get(&resigned_match(&mina, &jun).await).await);
    assert!(text.contains("mina beat jun"), "{text}");
    let page = sora.get(&format!("{link}).")).await;
    page.is(200).says("By resignation").says("Challenge mina");
    assert_eq!(page.attribute("main .primary", "href"), format!("/bluff/new?opponent={}", mina.id));

    mina.end(&format!("/players/{}", sora.id), "block").await.is(303);
    assert_eq!(sora.get(&link).await.attribute("main .primary", "href"), "/games/attack");
    mina.post("/accounts/delete", &[]).await.is(303);
    assert!(!site.visitor().get(&link).await.is(200).says("A former player").body.contains("mina"));
}

#[tokio::test]
async fn only_the_link_of_a_finished_game_opens_it() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let other = shared(&mina.get(&mina.duel(&jun).await).await).1;
    let game = mina.attack(&jun).await;
    let waiting = mina.get(&game).await;
    assert!(!waiting.has("#sharing"));
    let path = game.replace("/games", "/results");
    let link = format!("{path}/{:.32}", waiting.texts("[data-pledge=hand-id]")[0]);
    site.visitor().get(&link).await.is(404);

    jun.counter(&game).await.is(303);
    site.visitor().get(&link).await.is(200);
    for token in [other.rsplit('/').next().unwrap(), "", "0", "%00"] {
        site.visitor().get(&format!("{path}/{token}")).await.is(404);
    }
}

#[tokio::test]
async fn a_tournament_game_that_was_forfeited_before_its_attack_has_no_shared_page() {
    let night = Night::new(&[("game", "duel")]).await;
    let [mina, jun] = night.guests(["mina", "jun"]).await;
    night.press("start").await;
    let game = night.next_game(3, &[&mina, &jun]).await;
    night.press(&format!("players/{}/remove", jun.id)).await;
    assert!(!mina.get(&game).await.says("Removed by the host").has("#sharing"));
    let link = format!("{}/{}", game.replace("/games", "/results"), "0".repeat(32));
    night.site.visitor().get(&link).await.is(404);
}

#[tokio::test]
async fn a_shared_board_tells_my_rank_and_previews_its_leaders() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["<i>mina", "jun"]).await;
    resigned_match(&mina, &jun).await;
    let (text, link) = shared(&jun.get("/rankings/bluff/me").await);
    assert_eq!(text, "I am #2 in the Card Duel rankings (Bluff match). Can you pass me?");
    assert_eq!(link, "/rankings/bluff");
    let leaders = ["Card Duel rankings: Bluff match", "#1 <i>mina · #2 jun"];
    assert_eq!(preview(&site.visitor().get(&link).await), leaders);
    assert!(shared(&jun.get("/rankings/week").await).0.starts_with("See who is at"));
}

#[tokio::test]
async fn a_closed_site_previews_no_name_and_a_member_gets_there_after_logging_in() {
    let site = Site::start().await;
    let (admin, [mina, jun]) = (site.admin().await, site.players(["mina", "jun"]).await);
    let result = shared(&mina.get(&resigned_match(&mina, &jun).await).await).1;
    for signup in ["invitation", "closed"] {
        admin.post("/admin/signup", &[("signup", signup)]).await.is(303);
        for link in [&result, "/rankings/bluff"] {
            let chat_app = site.visitor();
            let page = chat_app.follow(&chat_app.get(link).await).await;
            assert_eq!((&*preview(&page)[0], &*page.field("next")), ("Card Duel", link));
            assert!(!page.body.contains("mina") && !page.body.contains("jun"));
            admin.get(link).await.is(200).says("mina");
        }
    }
}

#[tokio::test]
async fn a_link_that_someone_else_took_offers_to_challenge_its_sender() {
    let site = Site::start().await;
    let [mina, jun, sora] = site.players(["mina", "jun", "sora"]).await;
    let (_, duel) = mina.make_link().await;
    let bluff = mina.get(&mina.challenge("link").await).await.shared_link();
    for (link, form) in [(&duel, "/games/attack"), (&bluff, "/bluff/new")] {
        jun.post(link, &[]).await.is(303);
        let offer = format!("{form}?opponent={}", mina.id);
        for page in [sora.get(link).await, sora.post(link, &[]).await] {
            assert_eq!(
                page.is(410).says("Challenge mina").attribute("main .primary", "href"),
                offer
            );
        }
        let chosen = sora.get(&offer).await.numbers("[name=opponent][checked]", "value");
        assert_eq!(chosen, [mina.id]);
        let page = site.visitor().get(link).await;
        assert_eq!(page.is(410).attribute("main .primary", "href"), offer);
        assert!(!page.body.contains("mina"));
    }
    mina.end(&format!("/players/{}", sora.id), "block").await.is(303);
    assert_eq!(sora.get(&duel).await.is(410).attribute("main .primary", "href"), "/games/attack");
}
