use super::ROSTER;
use crate::support::{Class, Night, Site};

#[tokio::test]
async fn a_lesson_goes_from_one_tap_to_a_report_of_the_games_that_ended() {
    let (site, clock) = Site::start_with_clock(&[]).await;
    let (admin, [teacher]) = (site.admin().await, site.players(["teacher"]).await);
    let class = Class::create(&admin, "3-2", "007\t=1+Kim\n02\t이서연\n09\t박하늘").await;
    let class = class.taught_by(&teacher, "teacher").await;
    let (tournament, codes) = (class.tournament(&[]).await, class.print_slips().await);
    let night = Night { site, clock, tournament };
    let mut pupils = [(); 2].map(|()| night.site.visitor());
    for (pupil, code) in pupils.iter_mut().zip(&codes) {
        pupil.post("/slip", &[("code", code), ("join", "on")]).await.redirects_to(&night.path);
        pupil.identify().await;
    }
    let [one, other] = &pupils;
    assert_eq!(
        teacher.get(&format!("{}/host", night.path)).await.texts("[data-missing-pupil]"),
        ["09 박하늘"]
    );

    night.press("start").await;
    let game = night.next_game(3, &[one, other]).await;
    night.press("end").await;
    let first = if one.status(&game).await["turn"] == one.id { one } else { other };
    first.move_lowest(&game).await;
    let (report, moves) = (format!("{}/report", night.path), format!("{}/moves.csv", night.path));
    teacher.get(&report).await.says("No game has ended");
    assert_eq!(teacher.get(&moves).await.body.lines().count(), 1);

    let rounds = one.play_out(other, &game).await["rounds"].as_array().unwrap().len() as i64;
    night.until_phase(3, "FINISHED").await;
    let page = teacher.get(&report).await;
    assert_eq!(page.numbers("#rules", "data-low"), [rounds]);
    assert_eq!(page.numbers("#bluffs", "data-attacks"), [rounds]);
    assert_eq!(page.numbers("[data-card]", "data-plays").iter().sum::<i64>(), 2 * rounds);
    assert!(!page.body.contains("이서연"));
    let file = teacher.get(&moves).await.body;
    assert!(file.starts_with(
        "\u{FEFF}game,round,move,card,rule,points,bluff,player,name,number,real_name\r\n"
    ));
    for ending in [",'007,'=1+Kim", ",'02,이서연"] {
        assert_eq!(
            file.lines().filter(|line| line.ends_with(ending)).count() as i64,
            rounds,
            "{file}"
        );
    }
    night.site.manage(&["check"]);
}

#[tokio::test]
async fn only_a_teacher_of_both_opens_two_classes_to_each_other() {
    let site = Site::start().await;
    let (admin, [teacher, colleague]) =
        (site.admin().await, site.players(["teacher", "colleague"]).await);
    let class = Class::create(&admin, "3-2", ROSTER).await.taught_by(&teacher, "teacher").await;
    let other =
        Class::create(&admin, "3-3", "1 최유진").await.taught_by(&colleague, "colleague").await;
    let both = [("name", "Derby"), ("class", &*class.id), ("other_class", &other.id)];
    teacher.post("/tournaments", &both).await.is(404);
    teacher.post("/tournaments", &both[..1]).await.is(403);
    admin.post(&format!("{}/teachers", other.path), &[("username", "teacher")]).await.is(303);
    let derby = class.tournament(&both).await;

    let ([ours], [theirs]) = (class.pupils(&site).await, other.pupils(&site).await);
    for pupil in [&ours, &theirs] {
        assert!(pupil.get("/").await.has("#join-lesson"));
        derby.enter(pupil).await;
    }
    theirs.get(&format!("/players/{}", ours.id)).await.is(404);
    let controls = colleague.get(&format!("{}/host", derby.path)).await;
    assert!(!controls.says("최유진").body.contains("김민수"));
    site.visitor().post(&derby.door, &[("username", "stranger")]).await.is(404);
}
