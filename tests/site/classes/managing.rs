use super::ROSTER;
use crate::support::{Class, PASSWORD, Site};

#[tokio::test]
async fn a_roster_is_previewed_and_then_adds_only_who_is_new() {
    let site = Site::start().await;
    let admin = site.admin().await;
    assert!(!admin.get("/").await.has("a[href='/classes']"));
    let class = Class::create(&admin, "3-2", ROSTER).await;
    let pasted = "1,김민수\n04,<b>Zed</b>";
    let preview = class.post("roster", &[("roster", pasted)]).await;
    assert_eq!(preview.is(200).attributes("[data-new]", "data-new"), ["false", "true"]);
    assert_eq!(class.pupil_ids().await.len(), 3);
    for _ in 0..2 {
        class
            .post("roster", &[("roster", pasted), ("confirm", "on")])
            .await
            .redirects_to(&class.path);
    }
    let page = admin.get(&class.path).await;
    assert_eq!(page.attributes("[data-pupil]", "data-number"), ["01", "02", "03", "04"]);
    assert_eq!(page.attributes("[data-pupil]", "data-real-name")[3], "<b>Zed</b>");
    assert_eq!(class.post("slips", &[]).await.texts("[data-slip] h2")[3], "04 <b>Zed</b>");

    let refused =
        class.post("roster", &[("roster", "5 최유진\n\n2 정도윤"), ("confirm", "on")]).await;
    assert_eq!(refused.is(422).says("line 3").texts("textarea"), ["5 최유진 2 정도윤"]);
    let full: String =
        (5..=501).map(|number| format!("{number}\t학생{number}\t남\t010-0000-0000\r\n")).collect();
    class.post("roster", &[("roster", &full), ("confirm", "on")]).await.is(422).says("500");
    assert_eq!(class.pupil_ids().await.len(), 4);
    site.manage(&["check"]);
}

#[tokio::test]
async fn pupils_move_only_between_classes_of_one_teacher() {
    let site = Site::start().await;
    let (admin, [teacher]) = (site.admin().await, site.players(["teacher"]).await);
    let class = Class::create(&admin, "3-2", ROSTER).await.taught_by(&teacher, "teacher").await;
    let other = Class::create(&admin, "3-3", "01 김민수").await;
    let [twin, mover, stayer] = class.pupils(&site).await;
    let move_one = async |id: i64| {
        class.post("move", &[("to", &other.id), (&format!("pupil-{id}"), "on")]).await
    };
    move_one(mover.id).await.is(404);
    other.post("teachers", &[("username", "teacher")]).await.is(303);
    move_one(twin.id).await.is(422).says("same number and name");
    move_one(mover.id).await.is(303);
    assert_eq!(class.pupil_ids().await, [twin.id, stayer.id]);
    mover.get("/rankings").await.redirects_to(&format!("{}/rankings", other.path));
    mover.get(&format!("/players/{}", stayer.id)).await.is(404);
}

#[tokio::test]
async fn a_member_who_joins_by_the_link_keeps_the_site_and_gains_the_class() {
    let site = Site::start().await;
    let (admin, [mina, jun]) = (site.admin().await, site.players(["mina", "jun"]).await);
    admin.post("/admin/seasons", &[("name", "Spring")]).await.is(303);
    let class = Class::create(&admin, "3-2", ROSTER).await;
    let ([pupil], link, board) =
        (class.pupils(&site).await, class.link().await, format!("{}/rankings", class.path));
    mina.post(&link, &[]).await.redirects_to(&board);
    pupil.duel(&mina).await;
    mina.lose_to(&pupil).await;
    let page = mina.get(&board).await;
    assert_eq!(page.numbers("[data-rank]", "data-player").len(), 4);
    assert_eq!(page.numbers("#me", "data-score"), [mina.score().await]);
    assert_eq!(
        pupil.get(&format!("{board}?board=bluff")).await.numbers("[data-rank]", "data-player"),
        [pupil.id, mina.id]
    );
    assert!(!page.body.contains("김민수"));
    // A teacher can log in as any pupil, so these games must win no season.
    assert!(!jun.get("/rankings/season").await.has("[data-rank]"));
    mina.duel(&jun).await;
    assert_eq!(mina.get("/accounts/export").await.json()["classes"][0]["name"], "3-2");

    class.post("link", &[]).await.is(303);
    jun.post(&link, &[]).await.is(404).says("Ask the teacher");
    mina.end(&format!("{}/members/{}", class.path, mina.id), "remove").await.is(303);
    mina.get(&board).await.is(404);
    site.manage(&["check"]);
}

#[tokio::test]
async fn a_released_pupil_sets_a_password_and_keeps_no_real_name() {
    let site = Site::start().await;
    let class = Class::create(&site.admin().await, "3-2", ROSTER).await;
    let [pupil, classmate] = class.pupils(&site).await;
    pupil.duel(&classmate).await;
    let account = &pupil.get("/accounts/export").await.json()["account"];
    assert_eq!((&account["pupil_number"], &account["real_name"]), (&"01".into(), &"김민수".into()));

    let link = class.post(&format!("pupils/{}/release", pupil.id), &[]).await.shared_link();
    assert_eq!(pupil.me().await, None);
    pupil.post(&link, &[("password", PASSWORD), ("password_confirm", PASSWORD)]).await.is(303);
    assert!(!pupil.get("/accounts/export").await.is(200).body.contains("김민수"));
    let listed = pupil.get("/rankings").await.numbers("[data-rank]", "data-player");
    assert!(listed.contains(&pupil.id) && !listed.contains(&classmate.id));
    site.manage(&["check"]);
}

#[tokio::test]
async fn an_archived_class_lets_nobody_in_and_an_erased_one_leaves_no_name() {
    let site = Site::start().await;
    let roster: String = (1..=25).map(|number| format!("{number} 학생{number}\n")).collect();
    let class = Class::create(&site.admin().await, "3-2", &roster).await;
    let [pupil, classmate] = class.pupils(&site).await;
    let (code, lesson) = (class.print_slips().await.remove(0), class.tournament(&[]).await);
    pupil.attack(&classmate).await;
    lesson.enter(&pupil).await;
    class.post("archive", &[]).await.is(303);
    assert_eq!((pupil.me().await, &lesson.state().await["status"]), (None, &"CANCELLED".into()));
    pupil.post("/slip", &[("code", &code)]).await.is(422);
    class.post("reopen", &[]).await.is(303);
    pupil.post("/slip", &[("code", &code)]).await.is(303);

    class.post("erase", &[("confirm", "3-3")]).await.is(422);
    class.post("erase", &[("confirm", "3-2")]).await.redirects_to("/classes");
    class.teacher.get(&class.path).await.is(404);
    assert_eq!(site.db.number("SELECT count(*) FROM roster").await, 0);
    assert_eq!(site.db.number("SELECT count(name) FROM players").await, 1);
    assert!(!site.visitor().get("/tournaments").await.has("[data-tournament]"));
    site.manage(&["check"]);
}
