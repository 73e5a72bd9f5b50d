//! What push services ask of a sender beyond the standards, Apple's above all.

use super::{Club, HOUR, first_device, site_with_service};
use crate::support::{
    Client,
    push_service::{Alert, Reply, Subscription},
};

async fn test_alert(player: &Client, phone: &Subscription) -> Alert {
    player.end(&first_device(player).await, "test").await.is(303);
    phone.take_one()
}

#[tokio::test]
async fn the_contact_is_the_current_public_address_and_never_a_local_one() {
    let (mut site, service) = site_with_service().await;
    let [mina] = site.players(["mina"]).await;
    let cases = [
        ("localhost:8000", "mailto:admin@example.com"),
        ("127.0.0.1:8000", "mailto:admin@example.com"),
        ("laptop.local", "mailto:admin@example.com"),
        ("laptop", "mailto:admin@example.com"),
        ("tunnel.test", "https://tunnel.test"),
    ];
    for (host, contact) in cases {
        let phone = service.turn_on(&mina.with("host", host)).await;
        assert_eq!(test_alert(&mina, &phone).await.contact, contact, "{host}");
        mina.end(&first_device(&mina).await, "remove").await.is(303);
    }

    let phone = service.turn_on(&mina.with("host", "tunnel.test")).await;
    site.settings.insert("PUBLIC_URL".into(), "http://duel.test".into());
    site.run().await;
    assert_eq!(test_alert(&mina, &phone).await.contact, "https://duel.test");
}

#[tokio::test]
async fn all_devices_at_a_service_share_one_token() {
    let (site, service) = site_with_service().await;
    let mut tokens = Vec::new();
    for player in site.players(["mina", "jun"]).await {
        tokens.push(test_alert(&player, &service.turn_on(&player).await).await.authorization);
    }
    assert_eq!(tokens[0], tokens[1]);
}

#[tokio::test]
async fn a_token_serves_for_an_hour_and_is_replaced_before_it_expires() {
    let Club { mina, phone, clock, .. } = &Club::new().await;
    let first = test_alert(mina, phone).await.authorization;
    clock.advance(HOUR);
    assert_eq!(test_alert(mina, phone).await.authorization, first);
    clock.advance(10 * HOUR);
    assert_ne!(test_alert(mina, phone).await.authorization, first);
}

#[tokio::test]
async fn the_log_has_the_reason_for_a_refusal_but_not_the_subscription() {
    let (site, service) = site_with_service().await;
    let [mina] = site.players(["mina"]).await;
    let phone = service.turn_on(&mina).await;
    let body =
        format!("{{\"reason\":\"BadJwtToken\"}}\n{} {}", phone.endpoint, "x".repeat(100_000));
    phone.reply_with(Reply::WithBody(403, body));
    test_alert(&mina, &phone).await;
    let log = site.log();
    let line = log.lines().find(|line| line.contains("did not take an alert")).unwrap();
    assert!(line.contains("BadJwtToken") && line.contains("xxx") && line.len() < 1000, "{line}");
    assert!(!log.contains(phone.endpoint.rsplit('/').next().unwrap()), "{line}");
}
