use super::ROSTER;
use crate::support::{Class, Form, MINUTE, PASSWORD, Page, Site};

#[tokio::test]
async fn a_slip_logs_in_however_it_is_typed_until_it_is_replaced() {
    let site = Site::start().await;
    let class = Class::create(&site.admin().await, "3-2", ROSTER).await;
    let (codes, ids, tablet) = (class.print_slips().await, class.pupil_ids().await, site.visitor());
    let scanned = tablet.get(&format!("/slip/{}", codes[0])).await;
    assert!(!scanned.is(200).body.contains("김민수") && tablet.me().await.is_none());
    let wide: String =
        codes[0].chars().map(|c| char::from_u32(c as u32 + 0xFEE0).unwrap()).collect();
    for typed in [codes[0].to_lowercase(), format!(" {} ", codes[0].replace('-', " ")), wide] {
        tablet.post("/slip", &[("code", &typed)]).await.redirects_to("/");
        assert_eq!(tablet.me().await, Some(ids[0]));
    }
    assert!(!site.log().contains(&codes[0]) && !site.log().contains("김민수"));

    let one = class.post("slips", &[("pupil", &ids[0].to_string())]).await;
    assert_eq!((one.numbers("[data-slip]", "data-pupil"), tablet.me().await), (vec![ids[0]], None));
    tablet.post("/slip", &[("code", &codes[0])]).await.is(422).says("ask your teacher");
    tablet.post("/slip", &[("code", "ㅁㅠㅊㅇㄷ")]).await.is(422).says("Switch the keyboard");
    tablet.post(&format!("/slip/{}", codes[1]), &[]).await.is(303);
    class.print_slips().await;
    tablet.get(&format!("/slip/{}", codes[1])).await.is(422).says("ask your teacher");
    assert_eq!(tablet.me().await, Some(ids[1]));
    class.post("logout", &[]).await.is(303);
    assert_eq!(tablet.me().await, None);
}

#[tokio::test]
async fn a_reload_prints_the_same_slips() {
    let site = Site::start().await;
    let class = Class::create(&site.admin().await, "3-2", ROSTER).await;
    for pupil in ["new", ""] {
        let form = Form::on(
            &class.teacher,
            &class.path,
            &format!("{}/slips", class.path),
            &[("pupil", pupil)],
        )
        .await;
        let first = form.send().await.attributes("[data-slip]", "data-slip");
        assert_eq!(first.len(), 3);
        assert_eq!(form.send().await.attributes("[data-slip]", "data-slip"), first);
    }
}

#[tokio::test]
async fn a_shared_device_forgets_a_pupil_after_two_hours_in_which_it_only_polled() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let codes = Class::create(&site.admin().await, "3-2", ROSTER).await.print_slips().await;
    let [idle, busy, own] = [(); 3].map(|()| site.visitor());
    let lasts = |page: &Page| {
        let mut cookies =
            page.headers.get_all("set-cookie").iter().map(|line| line.to_str().unwrap());
        cookies.find(|cookie| cookie.starts_with("login")).unwrap().contains("Max-Age")
    };
    // A second tap must not make a lasting login either.
    let form = Form::on(&idle, "/slip", "/slip", &[("code", &codes[0])]).await;
    let second_tap = idle.copied();
    assert!(!lasts(&form.send().await) && !lasts(&form.send_from(&second_tap).await));
    busy.post("/slip", &[("code", &codes[1])]).await.is(303);
    assert!(lasts(&own.post("/slip", &[("code", &codes[2]), ("own", "on")]).await));

    clock.advance(100 * MINUTE);
    idle.get("/games/news?page=/").await.is(200);
    assert!(!lasts(&busy.get("/").await));
    clock.advance(21 * MINUTE);
    assert_eq!(idle.me().await, None);
    assert!(busy.me().await.is_some() && own.me().await.is_some());
    assert!(busy.get("/games").await.has("header form[action='/accounts/logout']"));
    busy.post("/accounts/logout", &[]).await.redirects_to("/slip");
}

#[tokio::test]
async fn a_pupil_gets_no_other_way_in_and_no_right() {
    let site = Site::start().await;
    let class = Class::create(&site.admin().await, "3-2", ROSTER).await;
    let [pupil] = class.pupils(&site).await;
    let passwords = [("password", PASSWORD), ("password_confirm", PASSWORD)];
    pupil.post("/accounts/password", &passwords).await.is(403).says("slip");
    pupil.post("/accounts/name", &[("username", "김민수")]).await.is(422);
    for verb in ["grant-admin", "grant-host", "reset-link"] {
        class.teacher.end(&format!("/admin/players/{}", pupil.id), verb).await.is(403);
    }
    let nickname = pupil.get(&format!("/players/{}", pupil.id)).await.texts("h1").concat();
    class.post("teachers", &[("username", &nickname)]).await.is(422);
    assert!(site.refusal(&["admin", "grant", &nickname]).contains("is a pupil"));
    site.manage(&["check"]);
}

#[tokio::test]
async fn wrong_codes_are_limited_above_what_a_school_mistypes() {
    let site = Site::start().await;
    let (tablet, mut tries) = (site.visitor(), 0);
    while tablet.post("/slip", &[("code", "22222-22222")]).await.status == 422 {
        tries += 1;
        assert!(tries < 1000);
    }
    assert!(tries >= 600, "{tries}");
}

#[tokio::test]
async fn a_restore_brings_back_no_slip_or_teacher_that_was_taken_away() {
    let mut site = Site::start().await;
    let (admin, [teacher]) = (site.admin().await, site.players(["teacher"]).await);
    let class = Class::create(&admin, "3-2", ROSTER).await.taught_by(&teacher, "teacher").await;
    let (old, ids) = (class.print_slips().await, class.pupil_ids().await);
    site.manage(&["backup", "before.db"]);
    let new = class
        .post("slips", &[("pupil", &ids[0].to_string())])
        .await
        .attribute("[data-slip]", "data-slip");
    class.post(&format!("pupils/{}/release", ids[1]), &[]).await.is(200);
    admin.end(&format!("{}/members/{}", class.path, teacher.id), "remove").await.is(303);

    site.restore(&["before.db"]).await;
    for (code, status) in [(&old[0], 422), (&new, 303), (&old[1], 422), (&old[2], 303)] {
        site.visitor().post("/slip", &[("code", code)]).await.is(status);
    }
    teacher.get(&class.path).await.is(404);

    site.lose_database().await;
    assert!(site.restore(&["before.db"]).await.contains("Slips that must be printed again: 3"));
    site.visitor().post("/slip", &[("code", &old[0])]).await.is(422);
}

#[tokio::test]
async fn reloading_the_printed_sheet_does_not_bring_back_a_replaced_slip() {
    let site = Site::start().await;
    let class = Class::create(&site.admin().await, "3-2", "김민수\n이서연").await;
    let form_id = class.teacher.get(&class.path).await.attribute("#paste [name=form_id]", "value");
    let print = async |form| class.post("slips", form).await.attributes("[data-slip]", "data-slip");
    let (whole_sheet, loser) = ([("form_id", &*form_id)], class.pupil_ids().await[0].to_string());
    let one_slip = [("pupil", &*loser)];
    let (sheet, replacement) = (print(&whole_sheet).await, print(&one_slip).await);

    assert_eq!(print(&whole_sheet).await, sheet[1..]);
    site.visitor().post("/slip", &[("code", &sheet[0])]).await.is(422);
    site.visitor().post("/slip", &[("code", &replacement[0])]).await.redirects_to("/");
}

#[tokio::test]
async fn a_reload_gives_new_codes_once_every_slip_of_its_sheet_is_replaced() {
    let site = Site::start().await;
    let class = Class::create(&site.admin().await, "3-2", "김민수").await;
    let form_id = class.teacher.get(&class.path).await.attribute("#paste [name=form_id]", "value");
    let print = async |form| class.post("slips", form).await.attribute("[data-slip]", "data-slip");
    let (reloaded, fresh) = ([("form_id", &*form_id)], [("pupil", "")]);
    let lost = print(&reloaded).await;
    print(&fresh).await;

    let latest = print(&reloaded).await;
    site.visitor().post("/slip", &[("code", &lost)]).await.is(422);
    site.visitor().post("/slip", &[("code", &latest)]).await.redirects_to("/");
}
