//! The admin pages and commands.

use futures_util::future::join_all;

use crate::{
    social,
    support::{Client, Cluster, PASSWORD, Site},
};

pub async fn invite(admin: &Client, uses: &str) -> String {
    admin.post("/admin/signup", &[("signup", "invitation")]).await.is(303);
    admin
        .follow(&admin.post("/admin/invitations", &[("days", "3"), ("uses", uses)]).await)
        .await
        .shared_link()
}

#[tokio::test]
async fn only_the_operator_makes_admins_and_it_is_logged() {
    let site = Site::start().await;
    let [first] = site.players(["first"]).await;
    first.get("/admin").await.is(403);
    assert!(site.refusal(&["admin", "grant", "nobody"]).contains("no player named"));

    site.manage(&["admin", "grant", "first"]);
    site.manage(&["admin", "grant", "first"]);
    assert!(first.get("/").await.has("a[href='/admin']"));
    assert_eq!(first.get("/admin/log").await.texts(".records li p"), ["Made an admin: first"]);
    site.manage(&["admin", "revoke", "first"]);
    first.get("/admin").await.is(403);
}

#[tokio::test]
async fn totals_players_and_games_can_be_browsed() {
    let mut site = Site::prepare_migrated(&[]).await;
    site.manage(&["demo", "--players", "45", "--games", "50", "--password", PASSWORD]);
    site.run().await;
    let admin = site.admin().await;
    admin.try_attack("1").await;
    let overview = admin.get("/admin").await;
    let totals = overview.texts(".totals dd");
    assert_eq!([&*totals[0], &totals[2], &totals[3]], ["46", "50", "1"]);
    assert_eq!(overview.texts("[data-chart=games] rect").len(), 30);

    for (first, rows, count) in
        [("/admin/players?q=PLAY", ".board .name", 45), ("/admin/games", "[data-game] small", 51)]
    {
        let (mut seen, mut next) = (Vec::new(), Some(first.to_owned()));
        while let Some(path) = next {
            let page = admin.get(&path).await;
            seen.extend(page.texts(rows));
            next = page.attributes("[rel=next]", "href").pop();
        }
        assert!(seen.len() == count && seen.windows(2).all(|pair| pair[0] != pair[1]), "{seen:?}");
    }
    assert_eq!(admin.get("/admin/games?player=46").await.numbers("[data-game]", "data-game"), [56]);
}

#[tokio::test]
async fn a_suspension_ends_logins_and_games_until_it_is_lifted() {
    let (site, _fakes) = social::start(&[]).await;
    let [mina, jun] = site.players(["mina", "jun"]).await;
    let admin = site.admin().await;
    mina.link("naver", "1").await;
    let games = [mina.attack(&jun).await, jun.attack(&mina).await];
    admin.post("/admin/players/3/suspend", &[]).await.is(422);
    admin.post("/admin/players/1/suspend", &[]).await.redirects_to("/admin/players/1");

    assert_eq!(mina.me().await, None);
    for game in games {
        assert_eq!(jun.status(&game).await["status"], "CANCELLED");
    }
    site.visitor().log_in("mina", PASSWORD).await.is(403).says("suspended");
    site.visitor().log_in_with("naver", "1").await.is(403).says("suspended");
    jun.try_attack("1").await.is(422);

    admin.post("/admin/players/1", &[("username", "jun")]).await.is(422).says("taken");
    admin.post("/admin/players/1", &[("username", "polite")]).await.is(303);
    admin.post("/admin/players/1/restore", &[]).await.is(303);
    assert_eq!(mina.me().await, None);
    mina.log_in("polite", PASSWORD).await.is(303);
    let log = [
        "Suspension lifted: polite",
        "Renamed: polite",
        "Suspended: polite",
        "Made an admin: boss",
    ];
    assert_eq!(admin.get("/admin/log").await.texts(".records li p"), log);
}

#[tokio::test]
async fn a_reset_link_works_once_and_first_ends_logins_and_games() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    let admin = site.admin().await;
    let game = mina.attack(&admin).await;
    let replaced = site.manage(&["admin", "reset-link", "mina"]);
    let link = admin.post("/admin/players/1/reset-link", &[]).await.shared_link();
    let holder = site.visitor();
    holder.get(url::Url::parse(&replaced).unwrap().path()).await.is(404).says("Ask an admin");

    holder.get(&link).await.is(200).says("mina");
    holder.post(&link, &[("password", "short"), ("password_confirm", "short")]).await.is(422);
    assert_eq!(mina.status(&game).await["status"], "WAITING");

    let form = [("password", "ivory and gold"), ("password_confirm", "ivory and gold")];
    holder.post(&link, &form).await.redirects_to("/");
    assert_eq!((holder.me().await, mina.me().await), (Some(1), None));
    assert!(!holder.get(&game).await.says("cancelled").has("[data-number]"));
    site.visitor().post(&link, &form).await.is(404);
    assert!(!site.log().contains(link.rsplit('/').next().unwrap()));

    let late = admin.post("/admin/players/1/reset-link", &[]).await.shared_link();
    site.db.execute("UPDATE password_resets SET expires_at = expires_at - 86400").await;
    site.visitor().post(&late, &form).await.is(404);
}

#[tokio::test]
async fn an_invitation_admits_as_many_as_it_says_and_previews_are_free() {
    let site = Cluster::start().await;
    let admin = site.admin().await;
    admin
        .post("/admin/invitations", &[("days", "0"), ("uses", "many")])
        .await
        .is(422)
        .says("1 to 365");
    let link = invite(&admin, " 2 ").await;
    site.visitor().sign_up("gatecrasher").await.is(403).says("takes an invitation");
    site.visitor().get(&format!("{link}0")).await.is(403).says("does not exist");

    let answers = join_all((0..5).map(async |n| {
        let (visitor, name) = (site.visitor(), format!("guest{n}"));
        let token = link.rsplit('=').next().unwrap();
        visitor.get(&link).await;
        let form = [
            ("username", &*name),
            ("password", PASSWORD),
            ("password_confirm", PASSWORD),
            ("invitation", token),
        ];
        visitor.post("/accounts/signup", &form).await.status
    }));
    assert_eq!(answers.await.iter().filter(|status| **status == 303).count(), 2);
    site.visitor().get(&link).await.is(403).says("used up");

    let link = invite(&admin, "1,000").await;
    assert!(link.ends_with(&site.visitor().get(&link).await.field("invitation")));
    admin.post("/admin/invitations/2/revoke", &[]).await.is(303);
    site.visitor().get(&link).await.is(403).says("has revoked");
}

#[tokio::test]
async fn closed_doors_hold_for_social_logins_links_and_the_board() {
    let (site, _fakes) = social::start(&[]).await;
    let admin = site.admin().await;
    let invitation = invite(&admin, "5").await;
    let (_, challenge) = admin.make_link().await;
    let (guest, late) = (site.visitor(), site.visitor());
    guest.log_in_with("kakao", "1").await.is(403).says("takes an invitation");
    assert!(!guest.get(&challenge).await.says("for members").has("a[href*=signup]"));
    for path in ["/rankings", "/rankings/week", "/players/1"] {
        assert!(guest.get(path).await.location().starts_with("/accounts/login?next="));
    }

    let button = guest.get(&invitation).await.attribute(".kakao", "href");
    let form = guest.follow(&guest.come_through(&button, &[("id", "1")]).await).await;
    late.come_through(&button, &[("id", "2")]).await.is(303);
    let token = form.field("invitation");
    guest.post("/auth/kakao/name", &[("username", "guest"), ("invitation", &token)]).await.is(303);
    guest.get("/rankings").await.is(200);

    admin.post("/admin/signup", &[("signup", "closed")]).await.is(303);
    late.post("/auth/kakao/name", &[("username", "late"), ("invitation", &token)]).await.is(403);
    site.visitor().sign_up("late").await.is(403).says("no new players");
    site.visitor().log_in_with("kakao", "1").await.redirects_to("/");
    assert_eq!(site.db.number("SELECT uses FROM invitations").await, 1);
}

#[tokio::test]
async fn a_suspended_players_reset_link_changes_nothing() {
    let site = Site::start().await;
    site.players(["mina"]).await;
    let admin = site.admin().await;
    admin.post("/admin/players/1/suspend", &[]).await.is(303);
    let made = admin.post("/admin/players/1/reset-link", &[]).await;
    let link = made.says("only after you lift the suspension").shared_link();
    let form = [("password", "ivory and gold"), ("password_confirm", "ivory and gold")];
    site.visitor().get(&link).await.is(403).says("suspended");
    site.visitor().post(&link, &form).await.is(403).says("suspended");

    admin.post("/admin/players/1/restore", &[]).await.is(303);
    site.visitor().log_in("mina", PASSWORD).await.is(303);
    site.visitor().post(&link, &form).await.is(303);
}

#[tokio::test]
async fn the_operator_lifts_a_suspension_and_the_other_commands_say_how() {
    let site = Site::start().await;
    let [owner] = site.players(["the owner"]).await;
    site.admin().await.post("/admin/players/1/suspend", &[]).await.is(303);
    let warning =
        |verb| String::from_utf8(site.command(&["admin", verb, "the owner"]).stderr).unwrap();
    for verb in ["grant", "reset-link"] {
        assert!(warning(verb).contains("cardduel admin reinstate \"the owner\""), "{verb}");
    }
    assert!(site.manage(&["admin", "reinstate", "The Owner"]).contains("can log in again"));
    assert!(site.manage(&["admin", "reinstate", "the owner"]).contains("is not suspended"));
    assert!(!warning("grant").contains("suspended"));
    owner.log_in("the owner", PASSWORD).await.is(303);
    let log = owner.get("/admin/log").await.texts(".records li p");
    assert_eq!(log[..2], ["Suspension lifted: the owner", "Reset link made: the owner"]);
}

#[tokio::test]
async fn of_two_admins_who_suspend_each_other_at_once_one_remains() {
    let site = Cluster::start().await;
    let ([mina], boss) = (site.players(["mina"]).await, site.admin().await);
    site.manage(&["admin", "grant", "mina"]);
    tokio::join!(
        mina.post("/admin/players/2/suspend", &[]),
        boss.post("/admin/players/1/suspend", &[])
    );
    assert_eq!(site.db.number("SELECT count(*) FROM players WHERE status = 'ACTIVE'").await, 1);
}
