//! Blackjack in a player's export and deletion.

use super::{CASINO, CLASSIC};
use crate::support::Site;

#[tokio::test]
async fn no_export_or_admin_page_depends_on_the_shoe_or_the_hole_card() {
    let site = Site::start().await;
    let admin = site.admin().await;
    let mut seen = Vec::new();
    for stack in ["T 9 2 8 3 4", "T 9 2 K 7 5"] {
        site.stack(&admin, CASINO, 1000, stack).await;
        admin.sit(CASINO, "10").await;
        let export = admin.get("/accounts/export").await.json();
        assert_eq!(export["blackjack"]["casino"]["seat"]["balance"], 990);
        seen.push((export, admin.get("/admin/players/1").await.body));
    }
    assert_eq!(seen[0], seen[1]);
}

#[tokio::test]
async fn rounds_and_records_are_exported_and_then_deleted() {
    let site = Site::start().await;
    let [mina] = site.players(["mina"]).await;
    site.stack(&mina, CASINO, 1000, "T 9 T T").await;
    mina.sit(CASINO, "10 stand").await;
    mina.sit(CLASSIC, "deal pass save").await;
    let export = &mina.get("/accounts/export").await.json()["blackjack"];
    assert_eq!(export["casino"]["recent_rounds"][0]["net"], 10);
    assert_eq!(export["classic"]["records"][0]["balance"], 1000);

    mina.post("/accounts/delete", &[]).await.is(303);
    for table in ["seats", "rounds", "records"] {
        assert_eq!(site.db.number(format!("SELECT count(*) FROM blackjack_{table}")).await, 0);
    }
}
