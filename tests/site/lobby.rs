//! The club's recent results and its coming tournament, in the lobby.

use crate::support::{Client, Site, Tournament};

async fn recent(viewer: &Client) -> Vec<i64> {
    viewer.get("/").await.is(200).numbers("[data-result]", "data-result")
}

fn id_of(game: &str) -> i64 {
    game.rsplit('/').next().unwrap().parse().unwrap()
}

#[tokio::test]
async fn the_latest_five_games_between_members_are_shown_with_their_winners() {
    let site = Site::start().await;
    let [mina, jun, sora] = site.players(["mina", "jun", "sora"]).await;
    assert!(!sora.get("/").await.has("#recent h2"));
    let mut games = Vec::new();
    for _ in 0..6 {
        games.insert(0, mina.duel(&jun).await);
    }
    mina.try_attack("bot").await.is(303);
    jun.end(&mina.attack(&jun).await, "decline").await.is(303);
    mina.attack(&jun).await;

    games.truncate(5);
    assert_eq!(recent(&sora).await, games.iter().map(|game| id_of(game)).collect::<Vec<_>>());
    for (game, line) in games.iter().zip(sora.get("/").await.texts("[data-result] .game-text")) {
        let expected = match mina.status(game).await["winner"].as_i64() {
            None => "mina drew with jun",
            Some(winner) if winner == mina.id => "mina beat jun",
            Some(_) => "jun beat mina",
        };
        assert_eq!(line, expected);
    }
    assert!(!site.visitor().get("/").await.body.contains("mina"));
}

#[tokio::test]
async fn a_result_stays_out_of_its_own_players_lobby_until_they_have_revealed_it() {
    let site = Site::start().await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let duel = mina.duel(&jun).await;
    let bluff = mina.deal_with(&jun).await;
    mina.end(&bluff, "resign").await.is(303);
    assert_eq!(
        (recent(&mina).await, recent(&jun).await),
        (vec![id_of(&bluff)], vec![id_of(&duel)])
    );

    for (player, game) in [(&mina, &duel), (&jun, &bluff)] {
        player.get(game).await.is(200);
        assert_eq!(recent(player).await, [id_of(&bluff), id_of(&duel)]);
    }
}

#[tokio::test]
async fn games_of_blocked_suspended_and_deleted_players_are_left_out() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let [mina, jun, sora, gone] = site.players(["mina", "jun", "sora", "gone"]).await;
    let of_jun = [jun.duel(&admin).await, admin.duel(&jun).await];
    let of_sora = [sora.duel(&admin).await, admin.duel(&sora).await];
    let of_gone = [gone.duel(&admin).await, admin.duel(&gone).await];
    let shown = async |games: &[String; 2]| {
        let recent = recent(&mina).await;
        games.iter().filter(|game| recent.contains(&id_of(game))).count()
    };
    assert_eq!(shown(&of_gone).await, 2);
    gone.post("/accounts/delete", &[]).await.is(303);
    assert_eq!((shown(&of_gone).await, shown(&of_sora).await), (0, 2));
    admin.end(&format!("/admin/players/{}", sora.id), "suspend").await.is(303);
    assert_eq!(shown(&of_sora).await, 0);

    for (blocker, blocked) in [(&mina, &jun), (&jun, &mina)] {
        assert_eq!(shown(&of_jun).await, 2);
        let profile = format!("/players/{}", blocked.id);
        blocker.end(&profile, "block").await.is(303);
        assert_eq!(shown(&of_jun).await, 0);
        blocker.end(&profile, "unblock").await.is(303);
    }
}

#[tokio::test]
async fn a_coming_tournament_is_shown_until_it_is_over() {
    let site = Site::start().await;
    let (admin, [mina]) = (site.admin().await, site.players(["mina"]).await);
    let tournament = Tournament::create(&admin, &[]).await;
    assert_eq!(mina.get("/").await.attribute("[data-tournament] a", "href"), tournament.path);
    tournament.press("cancel").await.is(200);
    assert!(!mina.get("/").await.has("[data-tournament]"));
}

#[tokio::test]
async fn a_pinned_notice_stays_text_until_it_is_taken_down() {
    let site = Site::start().await;
    let (admin, [mina]) = (site.admin().await, site.players(["mina"]).await);
    admin.post("/admin/site", &[("notice", "<b>Friday</b>\r\nat 7")]).await.is(303);
    assert_eq!(mina.get("/").await.texts("#pinned"), ["<b>Friday</b> at 7"]);
    admin.post("/admin/site", &[("notice", &"가".repeat(201))]).await.is(422).says("200");
    admin.post("/admin/site", &[("notice", "")]).await.is(303);
    assert!(!mina.get("/").await.has("#pinned"));
}
