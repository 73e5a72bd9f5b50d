//! The admin's first page: the checklist, totals, and a chart of games a day.

use std::net::IpAddr;

use askama::Template;
use axum::{extract::State, http::request::Parts, response::Response};

use super::{
    checklist::{Checklist, Phones},
    queries::{self, SiteTotals},
};
use crate::{
    accounts::Admin,
    clock::{DAY, Day},
    matches,
    rankings::totals,
    web::{App, Layout, Result, render},
};

const DAYS: i64 = 30;

#[derive(Template)]
#[template(path = "admin/overview.html")]
struct OverviewPage {
    layout: Layout,
    untrusted_proxy: Option<IpAddr>,
    checklist: Checklist,
    totals: SiteTotals,
    waiting: i64,
    /// Every day of the chart, oldest first.
    days: Vec<(Day, i64)>,
    most: i64,
}

pub async fn show(
    State(app): State<App>,
    _: Admin,
    layout: Layout,
    request: Parts,
) -> Result<Response> {
    let untrusted_proxy =
        app.untrusted_proxy.find_for_admin(&request.headers, &request.extensions, &app.config);
    let mut conn = app.db.read().await?;
    let checklist = Checklist::read(&app, &mut conn, &layout).await?;
    let now = app.clock.now();
    let first = app.clock.today().plus(1 - DAYS);
    let played = totals::games_a_day(&mut conn, first).await?;
    let totals = queries::site_totals(&mut conn, now.plus(-7 * DAY)).await?;
    let waiting = matches::queries::count_open(&mut conn, app.clock.site_now()).await?;
    let games_on =
        |day| played.iter().find(|(played, _)| *played == day).map_or(0, |(_, games)| *games);
    let days: Vec<_> = (0..DAYS).map(|n| first.plus(n)).map(|day| (day, games_on(day))).collect();
    let most = days.iter().map(|(_, games)| *games).fold(1, i64::max);
    render(&OverviewPage { layout, untrusted_proxy, checklist, totals, waiting, days, most })
}
