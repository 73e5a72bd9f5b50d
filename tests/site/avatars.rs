//! Choosing an avatar.

use std::collections::BTreeSet;

use crate::{
    audits::assert_each_is_found,
    support::{CLASSIC, Client, Site, Tournament},
};

async fn choose(player: &Client, avatar: &str) {
    player.post("/accounts/avatar", &[("avatar", avatar)]).await.redirects_to("/accounts/settings");
}

async fn picture_in_header(player: &Client) -> String {
    player.get("/").await.attribute(".purse .avatar", "src")
}

#[tokio::test]
async fn each_of_twelve_or_more_avatars_can_be_chosen_and_has_a_picture_of_its_own() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    let offered = mina.get("/accounts/settings").await.attributes("[name=avatar]", "value");
    let mut pictures = BTreeSet::new();
    for avatar in &offered {
        choose(&mina, avatar).await;
        let settings = mina.get("/accounts/settings").await;
        assert_eq!(&settings.attribute("[name=avatar][aria-pressed=true]", "value"), avatar);
        pictures.insert(mina.get(&picture_in_header(&mina).await).await.is(200).body.clone());
        site.manage(&["check"]);
    }
    assert!(offered.len() >= 12 && pictures.len() == offered.len(), "{offered:?}");
}

#[tokio::test]
async fn the_default_follows_the_id_and_a_refused_choice_leaves_it() {
    let site = Site::start().await;
    let players = site.players(["one", "two", "three", "four", "five"]).await;
    for (player, default) in players.iter().zip(["rabbit", "frog", "magpie", "dokkaebi", "tiger"]) {
        for typed in ["", "bot", "former", "../icon"] {
            player
                .post("/accounts/avatar", &[("avatar", typed)])
                .await
                .is(422)
                .says("no such avatar");
        }
        assert!(picture_in_header(player).await.ends_with(&format!("/{default}.svg")));
    }
}

#[tokio::test]
async fn others_see_the_chosen_avatar_on_every_screen() {
    let site = Site::start().await;
    let (admin, [mina]) = (site.admin().await, site.players(["mina"]).await);
    choose(&mina, "owl").await;
    let duel = mina.duel(&admin).await;
    let bluff = mina.deal_with(&admin).await;
    mina.play_out(&admin, &bluff).await;
    let (_, link) = mina.make_link().await;
    mina.sit(CLASSIC, "deal pass save").await;
    let tournament = Tournament::create(&admin, &[]).await;
    tournament.enter(&mina).await;

    let by_id = |prefix| format!("{prefix}/{}", mina.id);
    let made = [
        duel,
        bluff,
        link,
        by_id("/players"),
        by_id("/admin/players"),
        format!("{CLASSIC}/records"),
        format!("{}/screen", tournament.path),
    ];
    let fixed = "/ /games /games/attack /games/attack?q=mi /bluff/new?q=ina /rankings \
                 /rankings/week /rankings/bluff /admin/players /admin/players?q=ina";
    for path in made.iter().map(String::as_str).chain(fixed.split(' ')) {
        let page = admin.get(path).await;
        assert!(page.is(200).has("main .avatar[src$='/owl.svg']"), "{path}");
        assert!(!page.has("main .avatar[src$='/frog.svg']"), "{path}");
    }
    admin.end(&by_id("/players"), "block").await.is(303);
    assert!(admin.get("/accounts/settings").await.has(".line .avatar[src$='/owl.svg']"));
}

#[tokio::test]
async fn the_avatar_is_exported_checked_and_deleted() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    choose(&mina, " Owl ").await;
    assert_eq!(mina.get("/accounts/export").await.json()["account"]["avatar"], "owl");
    let unknown =
        ("UPDATE players SET avatar = 'dodo'", "avatars", "UPDATE players SET avatar = 'owl'");
    assert_each_is_found(&site, &[unknown]).await;

    mina.post("/accounts/delete", &[]).await.is(303);
    assert_eq!(site.db.number("SELECT count(avatar) FROM players").await, 0);
    let kept = ("UPDATE players SET avatar = 'owl'", "avatars", "UPDATE players SET avatar = NULL");
    assert_each_is_found(&site, &[kept]).await;
}
