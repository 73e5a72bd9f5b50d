//! Names on the big screen: the filter, generated names, and what the host does about the rest.

use std::collections::BTreeSet;

use crate::support::{DAY, Night, PASSWORD, Tournament, eventually};

#[tokio::test]
async fn a_rude_name_is_refused_with_others_to_tap() {
    let night = Night::new(&[]).await;
    let visitor = night.site.visitor();
    let mut offer = String::new();
    for typed in ["시1발", "f u c k", "진행자", "Host"] {
        let page = visitor.post(&night.door, &[("username", typed)]).await;
        assert_eq!(page.is(422).says("not allowed").field("username"), typed);
        offer = page.attributes("[name=offer]", "value").remove(0);
    }
    visitor.post(&night.door, &[("username", "Host"), ("offer", &offer)]).await.is(303);
    assert_eq!(visitor.get(&night.path).await.texts(".who .name"), [offer]);
}

#[tokio::test]
async fn with_generated_names_nobody_brings_a_typed_one() {
    let night = Night::new(&[("names", "generated")]).await;
    let visitor = night.site.visitor();
    let page = visitor.get(&night.door).await;
    assert!(!page.has("[name=username]:not([type=radio])"));
    visitor.post(&night.door, &[("username", "Jun is an outcast")]).await.is(422).says("Pick one");
    night.guest(&night.site, &page.attributes("[name=username]", "value")[0]).await;
    night.guest(&night.site, "").await;
    let earlier = Tournament::create(&night.host, &[]).await.guest(&night.site, "outcast").await;
    night.enter(&earlier).await;
    let screen = night.host.get(&format!("{}/screen", night.path)).await;
    assert!(!screen.body.contains("outcast"));
    assert_eq!(BTreeSet::from_iter(screen.attributes(".arrivals img", "src")).len(), 2);
    night.site.manage(&["check"]);
}

#[tokio::test]
async fn a_nickname_is_unique_in_its_tournament_and_is_no_members() {
    let night = Night::new(&[]).await;
    let [mina] = night.guests(["Mina"]).await;
    for taken in ["mina", "Min\u{430}", "boss", "b\u{43E}ss"] {
        night.site.visitor().post(&night.door, &[("username", taken)]).await.is(422).says("taken");
    }
    let namesake = Tournament::create(&night.host, &[]).await.guest(&night.site, "Mina").await;
    night.enter(&namesake).await;
    let names = night.host.get(&night.path).await.texts(".arrivals .name");
    assert!(names[0] != "Mina" && names[1] == "Mina", "{names:?}");

    night.site.players(["mina"]).await;
    mina.get("/accounts/settings").await.says("Mina 2");
    let password = [("password", PASSWORD), ("password_confirm", PASSWORD)];
    mina.post("/accounts/password", &password).await.redirects_to("/");
    for name in ["Mina", "Mina 2"] {
        night.site.visitor().log_in(name, PASSWORD).await.redirects_to("/");
    }
    night.site.manage(&["check"]);
}

#[tokio::test]
async fn the_host_hides_a_name_with_a_tap_and_it_stays_hidden() {
    let night = Night::new(&[]).await;
    let ([member], [guest]) =
        (night.site.players(["mean member"]).await, night.guests(["mean guest"]).await);
    night.enter(&member).await;
    let roster = night.host.get(&format!("{}/host", night.path)).await.texts(".roster .name");
    assert_eq!(roster, ["mean member", "mean guest"]);
    for player in [&member, &guest] {
        let hide = format!("players/{}/hide", player.id);
        night.press(&hide).await.says("is hidden");
        night.press(&hide).await.says("already hidden");
    }
    member.follow(&member.end(&night.path, "leave").await).await.says("ask them");
    member.post("/accounts/name", &[("username", "meaner")]).await.is(303);
    guest.post(&night.door, &[("username", "mean again")]).await.is(303);
    guest
        .post("/accounts/password", &[("password", PASSWORD), ("password_confirm", PASSWORD)])
        .await
        .is(303);
    guest.post("/accounts/name", &[("username", "mean at last")]).await.is(422).says("locked");
    night.press("start").await;
    let game = night.next_game(3, &[&member, &guest]).await;
    for path in [game, format!("{}/screen", night.path)] {
        assert!(!guest.get(&path).await.is(200).texts("main")[0].contains("mean"), "{path}");
    }
    night.press(&format!("players/{}/show", member.id)).await.says("meaner");
}

#[tokio::test]
async fn a_guests_name_can_be_changed_or_erased_in_old_results() {
    let night = Night::new(&[]).await;
    let [mina, jun] = night.guests(["mina", "jun"]).await;
    night.play_one_round(&[&mina, &jun]).await;
    night.until_phase(3, "FINISHED").await;
    let rename = async |player: i64, name: &str| {
        night
            .host
            .post(&format!("{}/players/{player}/rename", night.path), &[("username", name)])
            .await
            .is(303);
        night.host.get(&night.path).await.texts(".winners .name")
    };
    assert_eq!(rename(jun.id, "Junho").await, ["Junho", "mina"]);
    night.clock.advance(8 * DAY);
    eventually("the guests are erased", async || mina.me().await.is_none()).await;
    assert_eq!(rename(mina.id, "Minji").await, ["Junho", "Minji"]);
    assert!(!rename(mina.id, "").await.contains(&"Minji".into()));
    night.site.manage(&["check"]);
}
