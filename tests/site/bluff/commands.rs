//! `cardduel bluff advise`, and the bluff match in `demo` and `check`.

use crate::support::{PASSWORD, Site};

fn advise<'a>(attacker: &'a str, defender: &'a str, lead: &'a str) -> [&'a str; 9] {
    ["bluff", "advise", "--attacker", attacker, "--defender", defender, "--lead", lead, "--json"]
}

#[test]
fn advice_needs_no_database_and_names_an_impossible_position() {
    let site = Site::on(None, &[]);
    for attacker in ["4,9", "9, 4", "４，９"] {
        assert_eq!(site.manage(&advise(attacker, "2,7", "-5")).trim(), r#"{"4":0.5,"9":1.0}"#);
    }
    let cases = [
        ("4,4", "2,7", "0", "a card appears twice"),
        ("4,9", "4,7", "0", "a card appears twice"),
        ("4,11", "2,7", "0", "11 is not a card"),
        ("4,9,1", "2,7", "0", "same number of cards"),
        ("4", "2", "0", "match is over"),
        ("1,2,3,4,5", "6,7,8,9,10", "3", "lead cannot be 3"),
        ("4,9", "2,7", "0", "lead cannot be 0"),
        ("4,9", "2,7", "-99999999999999999999", "lead cannot be"),
    ];
    for (attacker, defender, lead, why) in cases {
        let refusal = site.refusal(&advise(attacker, defender, lead));
        assert!(refusal.contains("impossible") && refusal.contains(why), "{refusal}");
    }
    assert!(site.refusal(&advise("four", "2,7", "0")).contains("not a whole number"));
    assert_eq!(std::fs::read_dir(site.folder.path()).unwrap().count(), 0);
}

#[tokio::test]
async fn the_demo_has_bluff_matches_and_check_finds_damage_to_them() {
    let mut site = Site::prepare_migrated(&[]).await;
    site.manage(&["demo", "--players", "4", "--games", "100", "--password", PASSWORD]);
    site.run().await;
    assert_eq!(site.visitor().get("/rankings/bluff").await.texts("[data-rank]").len(), 4);
    site.manage(&["check"]);

    let flip = "UPDATE bluff_rounds SET rule = CASE rule WHEN 'HIGH' THEN 'LOW' ELSE 'HIGH' END
                WHERE match_id = 1 AND number = 1";
    let swap =
        "UPDATE bluff_rounds SET attacker_card = defender_card, defender_card = attacker_card
                WHERE match_id = 1 AND number = 1";
    let cases = [
        (flip, flip, "result does not follow from their rounds"),
        (swap, swap, "from the other hand"),
        (
            "UPDATE bluff_habits SET bluffs = bluffs + 1",
            "UPDATE bluff_habits SET bluffs = bluffs - 1",
            "count of bluffs",
        ),
        (
            "UPDATE ratings SET score = score + 1",
            "UPDATE ratings SET score = score - 1",
            "ratings that are not the sum",
        ),
        (
            "UPDATE ratings SET wins = wins + 1, losses = losses - 1",
            "UPDATE ratings SET wins = wins - 1, losses = losses + 1",
            "rated record",
        ),
        (
            "UPDATE matches SET kind = 'BLUFF' WHERE id = 11",
            "UPDATE matches SET kind = 'DUEL' WHERE id = 11",
            "deal does not fit",
        ),
    ];
    for (damage, repair, fault) in cases {
        site.db.execute(damage).await;
        let refusal = site.refusal(&["check"]);
        assert!(refusal.contains(fault), "{refusal}");
        site.db.execute(repair).await;
    }
    site.manage(&["check"]);
}
