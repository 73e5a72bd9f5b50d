//! Totals, and a chart of games a day.

use askama::Template;
use axum::{extract::State, response::Response};

use super::guard::Admin;
use crate::{
    clock::{DAY, Day, Time},
    db::{fetch_all, fetch_one},
    web::{App, Layout, Result, render},
};

const DAYS: i64 = 30;

#[derive(sqlx::FromRow)]
struct Totals {
    players: i64,
    active: i64,
    scored: i64,
    waiting: i64,
}

#[derive(Template)]
#[template(path = "admin/overview.html")]
struct OverviewPage {
    layout: Layout,
    totals: Totals,
    /// Every day of the chart, oldest first.
    days: Vec<(Day, i64)>,
    most: i64,
}

pub async fn show(State(app): State<App>, _: Admin, layout: Layout) -> Result<Response> {
    let mut conn = app.db.read().await?;
    let now = Time::now();
    let totals = fetch_one!(
        &mut conn,
        "SELECT (SELECT CAST(coalesce(sum(players), 0) AS BIGINT) FROM score_counts WHERE board = 0) AS players,
                (SELECT count(*) FROM players WHERE standing = 'ACTIVE' AND active_at > $1) AS active,
                (SELECT CAST(coalesce(sum(games), 0) AS BIGINT) FROM daily_games) AS scored,
                (SELECT count(*) FROM games WHERE status = 'WAITING' AND expires_at > $2) AS waiting",
        now.plus(-7 * DAY),
        now,
    )?;
    let first = app.config.calendar.day(now).plus(1 - DAYS);
    let played: Vec<(Day, i64)> = fetch_all!(
        &mut conn,
        "SELECT day, games FROM daily_games WHERE day >= $1 ORDER BY day",
        first
    )?;
    let games_on =
        |day| played.iter().find(|(played, _)| *played == day).map_or(0, |(_, games)| *games);
    let days: Vec<_> = (0..DAYS).map(|n| first.plus(n)).map(|day| (day, games_on(day))).collect();
    let most = days.iter().map(|(_, games)| *games).fold(1, i64::max);
    render(&OverviewPage { layout, totals, days, most })
}
