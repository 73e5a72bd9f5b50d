//! Coming and going: leaving, a shared tablet, a removal and its undoing, and a seat on another phone.

use crate::support::{DAY, Form, MINUTE, Night, resign_after_a_move};

#[tokio::test]
async fn a_player_can_leave_the_lobby_and_come_back_but_not_leave_the_play() {
    let night = Night::new(&[]).await;
    let [mina, jun] = night.guests(["mina", "jun"]).await;
    mina.follow(&mina.end(&night.path, "leave").await).await.says("You have left");
    assert_eq!(jun.status(&night.path).await["me"]["rank"], 1);
    night.enter(&mina).await;
    assert_eq!(mina.status(&night.path).await["me"]["rank"], 2);
    night.press("start").await;
    mina.follow(&mina.end(&night.path, "leave").await).await.says("no longer leave");
    night.site.manage(&["check"]);
}

#[tokio::test]
async fn a_browser_that_holds_a_guest_asks_whether_it_is_still_them() {
    let night = Night::new(&[]).await;
    let [tablet] = night.guests(["mina"]).await;
    let question = tablet.get(&night.door).await;
    let other = question.says("Still mina?").attribute("main a[href*=new]", "href");
    let action = tablet.get(&other).await.attribute("main form", "action");
    tablet.post(&action, &[("username", "jun"), ("avatar", "owl")]).await.redirects_to(&night.path);
    let page = tablet.get(&night.path).await;
    assert_eq!(page.texts(".who .name"), ["jun"]);
    assert!(page.has(".who [src*=owl]") && page.has(".arrivals [src*=tiger]"));
}

#[tokio::test]
async fn a_removed_player_shows_nowhere_and_is_readmitted_with_their_results() {
    let night = Night::new(&[]).await;
    let [rude, jun] = night.guests(["rudolph", "jun"]).await;
    night.press("start").await;
    let first = night.next_game(3, &[&rude, &jun]).await;
    resign_after_a_move(&[&rude, &jun], &first, &jun).await;
    let second = night.next_game(4, &[&rude, &jun]).await;
    night.press(&format!("players/{}/remove", rude.id)).await;
    jun.get(&second).await.says("The host has removed your opponent");
    for (viewer, path) in
        [(&jun, &first), (&jun, &night.path), (&night.host, &format!("{}/host", night.path))]
    {
        assert!(!viewer.get(path).await.is(200).body.contains("rudolph"), "{path}");
    }
    rude.get("/").await.redirects_to("/join");

    night.guests(["Rudolph"]).await;
    let readmit = format!("players/{}/readmit", rude.id);
    night.press(&readmit).await.says("is back");
    night.press(&readmit).await.says("already in");
    assert_eq!(rude.status(&night.path).await["me"]["points"], 2);
    assert_ne!(rude.get(&night.path).await.texts(".who .name"), ["rudolph"]);
    night.site.manage(&["check"]);
}

#[tokio::test]
async fn a_seat_link_moves_a_guest_once() {
    let night = Night::new(&[]).await;
    let [old_phone] = night.guests(["mina"]).await;
    let action = format!("{}/players/{}/seat-link", night.path, old_phone.id);
    let form = Form::on(&night.host, &format!("{}/host", night.path), &action, &[]).await;
    let link = form.send().await.shared_link();
    assert_eq!(form.send().await.shared_link(), link);
    night.host.post(&link, &[]).await.is(403).says("for a guest");

    let new_phone = night.site.visitor();
    new_phone.get(&link).await.says("mina");
    new_phone.post(&link, &[]).await.redirects_to(&night.path);
    assert_eq!((new_phone.me().await, old_phone.me().await), (Some(old_phone.id), None));
    old_phone.post(&link, &[]).await.is(404).says("has been used");
    night.host.follow(&form.send().await).await.says("has been used");

    let late = night.host.post(&action, &[]).await.shared_link();
    night.clock.advance(31 * MINUTE);
    old_phone.get(&late).await.is(404);
    assert_ne!(form.send().await.shared_link(), link);
    old_phone.get(&link).await.is(404);
    let orphan = night.host.post(&action, &[]).await.shared_link();
    night.site.manage(&["admin", "revoke", "boss"]);
    old_phone.get(&orphan).await.is(404);
    assert!(!night.site.log().contains(link.trim_start_matches("/seats/")));
}

#[tokio::test]
async fn a_guests_login_lasts_until_a_far_off_start() {
    let night = Night::new(&[]).await;
    let [mina] = night.guests(["mina"]).await;
    let start = jiff::Timestamp::from_second(night.clock.now().0 + i64::from(90 * DAY)).unwrap();
    let start = start.strftime("%Y-%m-%dT%H:%M").to_string();
    night.host.post(&format!("{}/edit", night.path), &[("starts_at", &start)]).await.is(303);
    let [jun] = night.guests(["jun"]).await;
    night.clock.advance(89 * DAY);
    for guest in [mina, jun] {
        guest.get(&night.path).await.is(200);
    }
}
