//! Names that look alike or hold emoji, and finding a player by part of a name.

use crate::support::{PASSWORD, Site};

#[tokio::test]
async fn emoji_are_accepted_and_their_invisible_parts_make_no_new_name() {
    let site = Site::start().await;
    let names = ["민수❤\u{FE0F}", "Sam👨\u{200D}💻"];
    site.players(names).await;
    let visitor = site.visitor();
    assert_eq!(visitor.get("/players/1").await.texts("h1"), [names[0]]);
    for twin in ["민수❤", "Sam👨💻"] {
        visitor.sign_up(twin).await.is(422).says("taken");
        site.visitor().log_in(twin, PASSWORD).await.is(303);
    }
    visitor.sign_up("Sam\u{200D}").await.is(422).says("invisible");
}

#[tokio::test]
async fn a_lookalike_is_refused_and_either_apostrophe_logs_in() {
    let site = Site::start().await;
    let [_, kim, other] = site.players(["O’Brien", "Kim", "other"]).await;
    for twin in ["O'Brien", "\u{41A}im"] {
        let page = site.visitor().sign_up(twin).await;
        assert_eq!(page.is(422).says("taken").body.contains("If it is yours"), twin.is_ascii());
        other.post("/accounts/name", &[("username", twin)]).await.is(422).says("taken");
    }
    site.visitor().sign_up("Pr\u{430}ctice bot").await.is(422).says("uses that name itself");
    for typed in ["O'Brien", "o’brien"] {
        site.visitor().log_in(typed, PASSWORD).await.is(303);
    }
    kim.post("/accounts/name", &[("username", "Lee")]).await.is(303);
    site.visitor().sign_up("\u{41A}im").await.is(303);
}

#[tokio::test]
async fn players_and_admins_find_a_name_by_any_part_with_prefixes_first() {
    let site = Site::start().await;
    let [renamed, deleted, ..] =
        site.players(["옛민수", "탈퇴민수", "김민수", "민수진", "김미희", "Kim Minsu"]).await;
    let admin = site.admin().await;
    renamed.post("/accounts/name", &[("username", "새이름")]).await.is(303);
    deleted.post("/accounts/delete", &[]).await.is(303);
    assert_eq!(site.db.number("SELECT count(*) FROM name_terms WHERE player_id = 2").await, 0);
    let cases: [(&str, &[&str]); 7] = [
        ("ㅇ", &["새이름"]),
        ("민수", &["민수진", "김민수"]),
        ("Minsu", &["Kim Minsu"]),
        ("ㄱㅁㅅ", &["김민수"]),
        ("김미", &["김미희", "김민수"]),
        ("김민ㅅ", &["김민수"]),
        ("이름", &["새이름"]),
    ];
    for (typed, found) in cases {
        for (page, names) in
            [("/games/attack", ".opponent .name"), ("/admin/players", ".board .name")]
        {
            assert_eq!(
                admin.get(&format!("{page}?q={typed}")).await.texts(names),
                found,
                "{page} {typed}"
            );
        }
    }
}

#[tokio::test]
async fn an_admin_pages_through_prefix_matches_and_then_the_rest() {
    let mut site = Site::prepare_migrated(&[]).await;
    site.manage(&["demo", "--players", "70", "--games", "0", "--password", PASSWORD]);
    site.run().await;
    site.players(["layer"]).await;
    let admin = site.admin().await;
    let (mut seen, mut next) = (Vec::new(), Some("/admin/players?q=layer".to_owned()));
    while let Some(path) = next {
        let page = admin.get(&path).await;
        seen.extend(page.texts(".board .name"));
        next = page.attributes("[rel=next]", "href").pop();
    }
    assert_eq!((seen.len(), &*seen[0]), (71, "layer"));
    assert!(seen.is_sorted_by(|one, next| one < next));
}

#[tokio::test]
async fn every_new_name_is_filtered_and_stored_ones_keep_working() {
    let site = Site::start().await;
    let ([outcast], admin) = (site.players(["outcast"]).await, site.admin().await);
    site.visitor().sign_up("병 신").await.is(422).says("not allowed");
    site.visitor().sign_up("Admin").await.is(422).says("not allowed").says("such as");
    admin.post("/admin/players/1", &[("username", "sh1t")]).await.is(422).says("not allowed");

    let long = "가".repeat(3000);
    admin.post("/admin/words", &[("blocked", &long)]).await.is(422).says("at most").says(&long);
    admin
        .post("/admin/words", &[("blocked", " Outcast\r\n\r\n왕따,"), ("allowed", "시벌")])
        .await
        .is(303);
    assert_eq!(admin.get("/admin/words").await.texts("textarea"), ["Outcast, 왕따", "시벌"]);
    outcast
        .post("/accounts/name", &[("username", "the 0utcast 왕1따")])
        .await
        .is(422)
        .says("not allowed");
    outcast.post("/accounts/name", &[("username", "outcast")]).await.is(303);
    site.visitor().log_in("outcast", PASSWORD).await.redirects_to("/");
    site.players(["시벌", "علی\u{200C}رضا"]).await;
}
