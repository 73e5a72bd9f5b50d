//! A school: the longest roster, and 30 classes that log in at once from one address.

use std::time::Instant;

use futures_util::future::join_all;

use crate::{
    report::Report,
    support::{Class, Site},
    work::chosen_database,
};

fn roster(pupils: usize) -> String {
    (1..=pupils).map(|number| format!("{number:03}\t학생{number}\t010-0000-0000\r\n")).collect()
}

pub async fn school(report: &mut Report) {
    let mut site = Site::on(chosen_database().await, &[]);
    site.run().await;
    let admin = site.admin().await;
    let started = Instant::now();
    let largest = Class::create(&admin, "Everyone", &roster(500)).await;
    report.at_most("Pasting 500 pupils", started.elapsed().as_secs_f64(), " s", 2.0, None);
    assert_eq!(largest.pupil_ids().await.len(), 500);

    let mut codes = Vec::new();
    for number in 0..30 {
        let class = Class::create(&admin, &format!("Class {number}"), &roster(28)).await;
        class.tournament(&[]).await;
        codes.extend(class.print_slips().await);
    }
    let tablets: Vec<_> = codes.iter().map(|_| site.visitor()).collect();
    let started = Instant::now();
    let arrivals = codes.iter().zip(&tablets).enumerate().map(async |(index, (code, tablet))| {
        let mistyped =
            index % 2 == 0 && tablet.post("/slip", &[("code", "22222")]).await.status != 422;
        let page = tablet.get(&format!("/slip/{code}")).await;
        if mistyped || page.status != 200 {
            return false;
        }
        let form = [("form_id", &*page.field("form_id")), ("code", code), ("join", "on")];
        let answer = tablet.post("/slip", &form).await;
        answer.status == 303 && tablet.follow(&answer).await.body.contains("id=\"situation\"")
    });
    let refused = join_all(arrivals).await.iter().filter(|is_in| !**is_in).count();
    report.note(
        "840 pupils, until all are in their tournaments",
        started.elapsed().as_secs_f64(),
        " s",
    );
    report.at_most(
        "Pupils who met a limit, with half mistyping once",
        refused as f64,
        "",
        0.0,
        None,
    );
    site.manage(&["check"]);
}
