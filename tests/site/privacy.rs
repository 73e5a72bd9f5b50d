//! The privacy page.

use crate::support::Site;

#[tokio::test]
async fn every_page_links_to_it_and_anyone_can_read_it_in_both_languages() {
    let site = Site::start().await;
    let (admin, visitor) = (site.admin().await, site.visitor());
    assert!(visitor.get("/accounts/signup").await.has("main form a[href='/privacy']"));
    admin.post("/admin/site", &[("signup", "closed")]).await.is(303);
    for path in ["/", "/games", "/admin", "/blackjack/casino", "/nowhere"] {
        assert!(admin.get(path).await.has("footer a[href='/privacy']"), "{path}");
    }
    let page = visitor.get("/privacy").await;
    page.is(200)
        .says("bluff match")
        .says("ratings")
        .says("run for 30 days")
        .says("not given a contact");
    assert!(page.has("a[href='/accounts/export']") && page.has("a[href='/accounts/delete']"));
    visitor.with("accept-language", "ko").get("/privacy").await.says("보관 기간").says("만 14세");
}

#[tokio::test]
async fn the_contact_and_the_added_text_stay_text() {
    let site = Site::start().await;
    let (contact, text) = ("<a href=javascript:x>me</a>", "</textarea><i>{ $days }</i>\r\n둘째 줄");
    let admin = site.admin().await;
    admin.post("/admin/site", &[("contact", contact), ("privacy", text)]).await.is(303);
    let folded = text.replace("\r\n", " ");
    for language in ["en", "ko"] {
        let page = site.visitor().with("accept-language", language).get("/privacy").await;
        assert_eq!(page.texts("#contact, #added"), [contact, &folded]);
        assert!(page.body.contains("\n둘째 줄"));
    }
    assert_eq!(admin.get("/admin/site").await.texts("textarea"), [folded]);
}

#[tokio::test]
async fn it_names_the_backups_that_this_site_makes() {
    let site = Site::start_with(&[("BACKUPS_KEPT", "3")]).await;
    let text = site.visitor().get("/privacy").await.texts("main").concat();
    assert!(text.contains("keeps the latest 3"), "{text}");
}
