//! Guesses from many addresses are slowed, and guesses from a shared one shut nobody else out.

use crate::support::{PASSWORD, Site, Tournament};

#[tokio::test]
async fn guesses_from_many_addresses_slow_strangers_and_no_browser_that_has_logged_in() {
    let (site, clock) = Site::start_with_clock(&[("TRUSTED_PROXIES", "127.0.0.1")]).await;
    let [phone, _] = site.players(["mina", "jun"]).await;
    let tablet = site.visitor();
    for name in ["mina", "jun"] {
        tablet.log_in(name, PASSWORD).await.is(303);
    }
    let stranger =
        |number: u32| site.visitor().with("x-forwarded-for", &format!("192.0.2.{number}"));
    let same_again =
        [("old_password", PASSWORD), ("password", PASSWORD), ("password_confirm", PASSWORD)];
    phone.post("/accounts/password", &same_again).await.is(303);
    for name in ["mina", "nobody"] {
        let mut answered = 0;
        for guess in 0..100 {
            answered +=
                u32::from(stranger(guess % 20).log_in(name, "a wrong guess").await.status == 422);
        }
        assert!((20..30).contains(&answered), "{answered} guesses at {name}");
    }
    // Whoever guesses on the shared tablet slows only that.
    tablet.log_in("mina", PASSWORD).await.is(303);
    for _ in 0..6 {
        tablet.log_in("mina", "a wrong guess").await;
    }
    phone.log_in("mina", PASSWORD).await.is(303);
    stranger(99).log_in("jun", PASSWORD).await.is(303);
    clock.advance(60);
    stranger(99).log_in("mina", PASSWORD).await.is(303);
}

#[tokio::test]
async fn the_qr_code_works_while_its_address_is_refused_for_wrong_codes() {
    let (site, _clock) = Site::start_with_clock(&[]).await;
    let night = Tournament::create(&site.admin().await, &[]).await;
    let scanned = night.host.get(&format!("{}/host", night.path)).await.shared_link();
    let (pupil, wrong) = (
        site.visitor(),
        if night.door == "/join/111111" { "/join/222222" } else { "/join/111111" },
    );
    while pupil.get(wrong).await.status == 404 {}
    pupil.get(&format!("{}?key=0123456789ab", night.door)).await.is(429).says("Scan the QR code");

    let phone = site.visitor();
    let action = phone.get(&scanned).await.is(200).attribute("main form", "action");
    phone.post(&action, &[("username", "mina")]).await.redirects_to(&night.path);
}
