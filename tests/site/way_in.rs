//! The links that lead into the site, and what a visitor carries until they are logged in.

use crate::{
    admin::invite,
    social,
    support::{PASSWORD, Page, Site},
};

#[track_caller]
fn assert_carries(page: &Page, token: &str) {
    assert_eq!([page.field("invitation"), page.field("next")], [token, "/games?q=a%20b+c"]);
}

#[tokio::test]
async fn the_invitation_and_next_survive_every_step() {
    let (site, _fakes) = social::start(&[]).await;
    let invitation = invite(&site.admin().await, "5").await;
    let token = invitation.rsplit('=').next().unwrap();
    let query = format!("?invitation={token}&next=%2Fgames%3Fq%3Da%2520b%2Bc");
    for start in ["/accounts/signup", "/accounts/login", "/auth/kakao"] {
        let (visitor, mut address) = (site.visitor(), format!("{start}{query}"));
        if start == "/auth/kakao" {
            address = visitor.come_through(&address, &[("id", "1")]).await.location().into();
        }
        let form = visitor.get(&address).await;
        let (action, next) = (form.attribute("main form", "action"), form.field("next"));
        let fields = [("username", "x"), ("invitation", token), ("next", &next)];
        let refused = visitor.post(&action, &fields).await;
        assert_carries(refused.is(422), token);

        // A reload and a change of language need none of the cookies that hold a copy.
        let forgetful = || {
            let browser = visitor.copied();
            browser.cookies.lock().unwrap().retain(|name, _| name.starts_with("flow-"));
            browser
        };
        assert_carries(&forgetful().get(&action).await, token);
        let switch = visitor.get(&refused.attribute("a[lang=ko]", "href")).await;
        assert_carries(&forgetful().follow(&switch).await, token);

        for detour in ["a.brand", ".foot a[href$=play]"] {
            let page = visitor.get(&refused.attribute(detour, "href")).await;
            let login = visitor.get(&page.attribute("header .button", "href")).await;
            assert_carries(&visitor.get(&login.attribute(".aside a", "href")).await, token);
        }
    }
}

#[tokio::test]
async fn the_landing_page_lets_an_invited_visitor_start() {
    let site = Site::start().await;
    let invitation = invite(&site.admin().await, "5").await;
    let visitor = site.visitor();
    visitor.get("/").await.says("takes an invitation");
    visitor.get(&invitation).await.is(200);
    let start = visitor.get("/").await.attribute("main .primary", "href");
    assert!(invitation.ends_with(&visitor.get(&start).await.field("invitation")));
}

#[tokio::test]
async fn a_login_forgets_where_the_visitor_was_heading() {
    let site = Site::start().await;
    site.players(["mina"]).await;
    let visitor = site.visitor();
    visitor.get("/accounts/login?next=/games").await;
    assert_eq!(visitor.get("/accounts/login").await.field("next"), "/games");
    visitor.log_in("mina", PASSWORD).await.is(303);
    visitor.post("/accounts/logout", &[]).await;
    assert_eq!(visitor.get("/accounts/login").await.field("next"), "/");
}

#[tokio::test]
async fn a_link_works_with_text_glued_to_it() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let (_, challenge) = admin.make_link().await;
    let reset = admin.post("/admin/players/1/reset-link", &[]).await.shared_link();
    let invitation = invite(&admin, "5").await;
    let message = "여기로 들어와".repeat(12);
    let glued = [
        "Note",
        "&utm_source=x",
        "Come and play Card Duel",
        " boss challenges you",
        "007 challenges you",
        "a/b 님의 도전장",
        "%0Ahttps://example.test/x",
        &message,
    ];
    for text in glued {
        for (link, words) in
            [(&challenge, "challenges you"), (&reset, "boss"), (&invitation, "Sign up")]
        {
            let visitor = site.visitor();
            let mut page = visitor.get(&format!("{link}{text}")).await;
            if page.status == 303 {
                page = visitor.follow(&page).await;
            }
            let token = link.rsplit(['/', '=']).next().unwrap();
            let onward = [("main form", "action"), ("main a.button", "href")]
                .map(|(selector, name)| page.is(200).says(words).attributes(selector, name));
            assert!(onward.concat()[0].contains(token), "{link}{text}");
        }
    }
}
