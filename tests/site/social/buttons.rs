//! The providers' buttons.

use std::fs;

use super::start;

#[tokio::test]
async fn inside_any_app_a_notice_replaces_googles_button() {
    let (site, _fakes) = start(&[]).await;
    for (agent, in_app) in [
        ("Mozilla/5.0 (iPhone) Mobile/15E148 Safari Line/14.2.0", true),
        ("Mozilla/5.0 (iPhone) Mobile/15E148 Instagram 320.0 (iPhone14,5; 한국어)", true),
        ("Mozilla/5.0 (iPhone) Mobile/15E148 [FBAN/FBIOS;FBDV/iPhone14,5]", true),
        ("Mozilla/5.0 (Linux; Android 14; SM-S911N; wv) Chrome/120.0 Mobile", true),
        ("Mozilla/5.0 (Linux; Android 14) NAVER(inapp; search; 2000; 12.3.0)", true),
        ("Mozilla/5.0 (Linux; Android 14) SamsungBrowser/25.0 Chrome/121.0 Mobile", false),
    ] {
        let page = site.visitor().with("user-agent", agent).get("/accounts/login").await;
        let shown = (page.has(".providers .notice"), page.has(".provider.google"));
        assert_eq!(shown, (in_app, !in_app), "{agent}");
    }
}

#[tokio::test]
async fn a_file_in_the_data_folder_replaces_a_drawn_symbol() {
    let (site, _fakes) = start(&[]).await;
    let visitor = site.visitor();
    let login = visitor.get("/accounts/login").await;
    let symbol = async |provider: &str| {
        let file = visitor.get(&login.attribute(&format!(".{provider} img"), "src")).await;
        (file.is(200).header("content-type").to_owned(), file.body)
    };
    let drawn = symbol("kakao").await;
    assert_eq!(drawn.1, include_str!("../../../static/images/providers/kakao.svg"));

    let folder = site.folder.path().join("data/provider-symbols");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("google.svg"), "<svg/>").unwrap();
    fs::write(folder.join("naver.png"), "pixels").unwrap();
    assert_eq!(symbol("google").await, ("image/svg+xml".into(), "<svg/>".into()));
    assert_eq!(symbol("naver").await, ("image/png".into(), "pixels".into()));
    assert_eq!(symbol("kakao").await, drawn);
}
