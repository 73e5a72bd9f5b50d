//! Web Push, against a fake push service.

mod alerts;
mod delivery;
mod devices;
mod services;

use cardduel::internal::{Clock, Time};

use crate::support::{
    Client, MINUTE, Site, eventually,
    push_service::{PushService, Subscription},
};

const PAGE: &str = "/accounts/alerts";
const DEVICES: &str = "/accounts/alerts/devices";
const HOUR: u32 = 60 * MINUTE;
const EVERY_KIND: [(&str, &str); 5] = [
    ("challenges", "on"),
    ("turns", "on"),
    ("results", "on"),
    ("deadlines", "on"),
    ("tournaments", "on"),
];

/// A site on which it is noon, with two players. Mina has alerts on her phone.
struct Club {
    site: Site,
    clock: Clock,
    service: PushService,
    mina: Client,
    jun: Client,
    phone: Subscription,
    /// A third player's device. An alert to it shows that the sender has made a round.
    witness: Subscription,
}

impl Club {
    async fn new() -> Self {
        Self::on(Site::prepare_migrated(&[]).await).await
    }

    async fn on(mut site: Site) -> Self {
        let clock = site.new_clock();
        clock.set(Time("2027-03-05T12:00+09".parse::<jiff::Timestamp>().unwrap().as_second()));
        let service = PushService::start(&clock).await;
        site.settings.insert("TEST_PROVIDER_ORIGIN".into(), service.origin.clone());
        site.run_on(&clock).await;
        let [mina, jun, third] = site.players(["mina", "jun", "third"]).await;
        // Each further event about this unseen result is worth an alert.
        third.duel(&jun).await;
        let (phone, witness) = (service.turn_on(&mina).await, service.turn_on(&third).await);
        let club = Self { site, clock, service, mina, jun, phone, witness };
        club.pass(MINUTE).await;
        club
    }

    /// Lets at least this much time pass, and waits until the sender has dealt with what is due.
    async fn pass(&self, seconds: u32) {
        self.pass_with_claims(seconds, 0).await;
    }

    /// Like [`Self::pass`], while this many deliveries hang.
    async fn pass_with_claims(&self, seconds: u32, hanging: i64) {
        self.clock.advance(seconds);
        let sql = "INSERT INTO events (topic, number, kind, subject_id, created_at)
             SELECT topic, max(number) + 1, 'MATCH_ENDED', 1, 0 FROM events WHERE topic = 'player:3' GROUP BY topic;
             UPDATE push_devices SET alerted_at = NULL WHERE player_id = 3";
        // By the end of the second round, every delivery of the first has begun.
        for _ in 0..2 {
            self.site.db.execute(sql).await;
            self.clock.advance(5);
            self.witness.wait_for_one().await;
            eventually("the deliveries end", async || self.has_claims(hanging).await).await;
        }
    }

    async fn has_claims(&self, count: i64) -> bool {
        let sql = "SELECT count(*) FROM push_devices WHERE claimed_until > 0";
        self.site.db.number(sql).await == count
    }

    async fn has_phone(&self) -> bool {
        let sql =
            format!("SELECT count(*) FROM push_devices WHERE endpoint = '{}'", self.phone.endpoint);
        self.site.db.number(sql).await == 1
    }
}

/// A site in a process of its own, which has a log.
async fn site_with_service() -> (Site, PushService) {
    let mut site = Site::prepare_migrated(&[]).await;
    let service = PushService::start(&site.new_clock()).await;
    site.settings.insert("TEST_PROVIDER_ORIGIN".into(), service.origin.clone());
    site.run().await;
    (site, service)
}

/// The path below which the first of the player's devices is tested and removed.
async fn first_device(player: &Client) -> String {
    format!("{DEVICES}/{}", player.get(PAGE).await.attributes("[data-device]", "data-device")[0])
}
