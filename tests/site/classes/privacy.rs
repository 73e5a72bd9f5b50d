//! Every route, walked by everyone who must not learn of a class's pupils or their real names.

use super::ROSTER;
use crate::{
    roles,
    support::{Class, Client, Night, Page, Site, Tournament},
};

const REAL_NAMES: [&str; 3] = ["김민수", "이서연", "박하늘"];

/// What stands for each part of a route. The first that fits is taken.
type Parts = Vec<(&'static str, String)>;

/// The last answer of each route, after its redirects.
async fn walk(walker: &Client, parts: &Parts, form: &[(&str, &str)]) -> Vec<(String, Page)> {
    let ends_login =
        |route: &str| route.starts_with("/accounts/logout") || route == "/accounts/delete";
    let mut pages = Vec::new();
    for (method, route) in
        roles::all_routes().filter(|(_, route)| !ends_login(route) && !route.starts_with("/static"))
    {
        let path =
            parts.iter().fold(route.to_owned(), |path, (part, value)| path.replace(part, value));
        let path = path.replace(['{', '}'], "");
        let query =
            url::form_urlencoded::Serializer::new(String::new()).extend_pairs(form).finish();
        let mut answers = vec![match method {
            "GET" => walker.get(&path).await,
            _ => walker.post(&path, form).await,
        }];
        if method == "GET" {
            answers.push(walker.get(&format!("{path}?{query}")).await);
        }
        for mut page in answers {
            while page.status == 303 && page.location().starts_with('/') {
                page = walker.follow(&page).await;
            }
            pages.push((format!("{method} {path}"), page));
        }
    }
    pages
}

#[tokio::test]
async fn no_route_shows_a_real_name_or_a_pupil_where_none_belongs() {
    let (site, clock) = Site::start_with_clock(&[("RATE_LIMITS", "off")]).await;
    let (admin, [member, host, colleague]) =
        (site.admin().await, site.players(["member", "hana", "colleague"]).await);
    admin.end(&format!("/admin/players/{}", host.id), "grant-host").await.is(303);
    admin.post("/admin/seasons", &[("name", "Spring")]).await.is(303);
    let class = Class::create(&admin, "3-2", ROSTER).await;
    let other =
        Class::create(&admin, "3-3", "1 최유진").await.taught_by(&colleague, "colleague").await;
    let ([one, two, classmate], [outsider]) =
        (class.pupils(&site).await, other.pupils(&site).await);

    // The pupils leave every trace that a player can.
    let (duel, bluff) = (one.duel(&two).await, one.lose_to(&two).await);
    member.duel(&host).await;
    let night = Night { tournament: class.tournament(&[]).await, site, clock };
    night.enter(&one).await;
    night.enter(&two).await;
    night.play_one_round(&[&one, &two]).await;
    night.until_phase(3, "FINISHED").await;
    admin.post("/admin/seasons", &[("name", "Autumn")]).await.is(303);
    one.duel(&two).await;
    let open = class.tournament(&[]).await;
    open.enter(&one).await;
    Tournament::create(&host, &[]).await.enter(&member).await;
    night.clock.advance(6);

    let mut nicknames = Vec::new();
    for pupil in [&one, &two] {
        nicknames.push(pupil.get(&format!("/players/{}", pupil.id)).await.texts("h1").concat());
    }
    let fingerprint =
        hex::encode(night.site.db.bytes("SELECT fingerprint FROM duels WHERE match_id = 1").await);
    let (id, search) = (one.id.to_string(), nicknames[0].split(' ').next().unwrap());
    let mut form = vec![
        ("q", search),
        ("opponent", &id),
        ("class", &class.id),
        ("pupil", &id),
        ("player", &id),
    ];
    form.extend([("name", "Mine"), ("tournament", "1"), ("page", &night.path), ("to", &other.id)]);
    let parts_with = |tournament: &Tournament| -> Parts {
        vec![
            ("/classes/{id}", class.path.clone()),
            ("/tournaments/{id}", tournament.path.clone()),
            ("/join/{code}", tournament.door.clone()),
            ("/games/{id}", duel.clone()),
            ("/bluff/{id}", bluff.clone()),
            ("/results/{id}/{token}", format!("/results/1/{fingerprint:.32}")),
            ("/seasons/{id}", "/seasons/1".into()),
            ("{game}", "bluff".into()),
            ("{table}", "casino".into()),
            ("{file}", "all-time.csv".into()),
            ("{id}", id.clone()),
            ("{player}", id.clone()),
        ]
    };
    let shows_pupil = |page: &Page| nicknames.iter().any(|nickname| page.body.contains(nickname));

    let walkers = [
        ("visitor", &night.site.visitor()),
        ("member", &member),
        ("host", &host),
        ("teacher", &colleague),
        ("pupil", &outsider),
    ];
    for (role, walker) in walkers {
        for tournament in [&night.tournament, &open] {
            for (route, page) in walk(walker, &parts_with(tournament), &form).await {
                assert!(!shows_pupil(&page), "a {role} sees a pupil at {route}");
                assert!(
                    !REAL_NAMES.iter().any(|name| page.body.contains(name)),
                    "a {role} at {route}"
                );
                assert!(
                    role != "pupil" || !page.body.contains(">member<"),
                    "a pupil sees a member at {route}"
                );
            }
        }
    }
    let pages = walk(&classmate, &parts_with(&night), &form).await;
    assert!(pages.iter().filter(|(_, page)| shows_pupil(page)).count() > 10);
    for (route, page) in pages {
        let names = if route.ends_with("/export") { &REAL_NAMES[..2] } else { &REAL_NAMES };
        assert!(!names.iter().any(|name| page.body.contains(name)), "a classmate at {route}");
        assert!(!page.body.contains(">member<") && !page.has("#sharing"), "{route}");
        assert!(!route.contains("/blackjack") || page.status == 404, "{route}");
    }
    for path in ["screen", "report", "results.csv"]
        .map(|page| format!("{}/{page}", night.path))
        .into_iter()
        .chain(["/admin/log".into()])
    {
        assert!(!admin.get(&path).await.is(200).body.contains(REAL_NAMES[0]), "{path}");
    }
    one.try_attack("link").await.is(422);
    one.try_attack(&member.id.to_string()).await.is(422);
    one.get(&member.make_link().await.1).await.is(403);
    night.site.manage(&["check"]);
}
